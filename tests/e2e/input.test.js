import assert from 'node:assert/strict';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { withDaemon } from './support/daemon.js';
import { assertProblem, suite } from './support/suite.js';

const json =
  '{"seed": 42, "preset": "classic", "resolution": 4, "frequency": 100, "atmosphere": true}';
const form = 'seed=42&preset=classic&resolution=4&frequency=100&atmosphere=true';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const spellings = {
  'another order and case': ['ATMOSPHERE=True&Frequency=100&resolution=4&preset=Classic&seed=42'],
  'numbers as typed': ['seed=42&preset=classic&resolution=%204.0%20&frequency=1e+2&atmosphere=1'],
  'defaults and blanks': [`${form}&cloud-min=0.28&topology=icosphere&warp=&&time=0&seed=42`],
  subdivisions: [form.replace('resolution=4', 'subdivisions=2')],
  JSON: ['', json, { 'Content-Type': 'application/json' }],
  'JSON under a form type': ['', json, { 'Content-Type': 'application/x-www-form-urlencoded' }],
  'quoted numbers and null': [
    'preset=classic',
    '{"seed":"42","resolution":"4","frequency":"1e2","atmosphere":"true","warp":null}',
  ],
  'a BOM and CRLF': ['', `\ufeff${json.replaceAll(', ', ',\r\n')}\r\n`],
  'UTF-16': ['', utf16(json)],
  'big-endian UTF-16': ['', utf16(json).swap16()],
  'gzipped UTF-16': ['', gzipSync(utf16(form))],
  'a form': ['', form],
  'a chunked body': ['', json, { 'Transfer-Encoding': 'chunked' }],
  'a gzip body': ['', gzipSync(json), { 'Content-Encoding': 'gzip' }],
  'a long body': ['', json + ' '.repeat(50000)],
  'a name repeated 600 times': [form + '&seed=42'.repeat(600)],
};

// Resource, status, detail, parameter, body.
const refusals = [
  ['planet.glb?octavs=3', 400, /Did you mean "octaves"/, 'octavs'],
  ['sample?lat=1&lng=2', 400, /Did you mean "lon"/, 'lng'],
  ['tiles/px/3/1/one.glb', 404, /^y: "one" is not a number. At level 3 it must be from 0 to 7.$/],
  ['planet.glb?width=3', 400, /does not take/, 'width'],
  ['planet.glb?ocean=0,5', 400, /"0,5" has a comma/, 'ocean'],
  ['planet.glb?radius=NaN', 400, /finite/, 'radius'],
  ['planet.glb?radius=1e999', 400, /finite/, 'radius'],
  ['planet.glb?octaves=99', 400, /"99".*from 1 to 32/, 'octaves'],
  ['planet.glb?resolution=2.5', 400, /whole/, 'resolution'],
  ['planet.glb?noise=simplx', 400, /Did you mean "simplex"/, 'noise'],
  ['planet.glb?seed=1&seed=2', 400, /twice/, 'seed'],
  ['planet.glb?seed=1', 400, /twice/, 'seed', '{"seed": 2}'],
  ...['%C0%80', '%ED%A0%80', '%F4%90%80%80', '%E5%9C', '%80'].map((bytes) => [
    `planet.glb?seed=${bytes}`,
    400,
    /UTF-8/,
    'seed',
  ]),
  ['planet.glb?noise=%C3%A9%C3x', 400, /"é\?x"/, 'noise'],
  ['planet.glb?seed=a%00b', 400, /NUL/, 'seed'],
  [`planet.glb?seed=${'x'.repeat(257)}`, 400, /256/, 'seed'],
  ['planet.glb?ocean=0.5&sea_level=0', 400, /one of them/, 'sea_level'],
  ['planet.glb?resolution=3&subdivisions=2', 400, /one of them/, 'subdivisions'],
  ['planet.glb?texture=64&shading=flat', 400, /cannot be combined/, 'shading'],
  ['planet.stl?clouds=true', 400, /cannot be combined/, 'clouds'],
  ['planet.bin?compression=meshopt', 400, /cannot be combined/, 'compression'],
  ['maps/height.png?edges=true', 400, /projection=cube/, 'edges'],
  ['maps/height.png?width=16386', 400, /16384/, 'width'],
  ['maps/hieght.png', 404, /Did you mean "height"/],
  ['planet.gbl', 404, /planet\.glb/],
  ['planet.json/', 404, /end in a slash/],
  [`p/${'A'.repeat(90)}/tiles/px/1/0/0.png`, 404, /at "\/v1\/p\/ID\/tiles\/px\/1\/0\/0.png"\. U/],
  ['p/AAAA/presets', 404, /takes no id/],
  ['planet.json?preset=moon&cloud_max=0.5', 400, /cloud_min \(1, the preset's\)/, 'cloud_max'],
  ['planet.json?palette=%23f00', 400, /list of colours/, 'palette'],
  ['preview.png?size=64', 400, /takes width/, 'size'],
  ['tiles/px/2/-1/0.glb', 404, /At level 2 it must be from 0 to 3\./, 'x'],
  ['patches/99999.glb', 404, /0 to 127/, 'index'],
  ['p/AAAA/planet.glb', 400, /id/, 'id'],
  ['sample?lat=10', 400, /lon is missing/, 'lon'],
  ['sample', 400, /points\[1\]\[0\]: 91/, 'points[1][0]', '{"points": [[0, 0], [91, 0]]}'],
  ['sample', 400, /91/, 'points[0].lat', '{"points": [{"lat": 91, "lon": 0}]}'],
  ['sample', 400, /must be \[lat, lon\]/, 'points[0]', '{"points": [{"x": 1, "y": 0}]}'],
  ['sample', 400, /no direction/, 'points[0]', '{"points": [[0, 0, 0]]}'],
  ['planet.glb', 400, /Quote it/, 'seed', '{"seed": 12345678901234567890}'],
  ['planet.glb', 400, /line 2, column 12/, null, '{\n "seed": 1,}'],
  ['planet.glb', 400, /line 1/, null, '{"seed": 1} x'],
  ['planet.glb', 400, /nested/, null, '['.repeat(5000)],
  ['planet.glb', 400, /UTF-16.* at byte 12\./, null, utf16('seed=\ud83cx')],
  ['planet.glb', 400, /UTF-16.* at byte 14\./, null, utf16('seed=a\udf0d').swap16()],
  ['planet.glb', 400, /UTF-16.* at byte 16\./, null, utf16('seed=ab\ud83c')],
  ['planet.glb', 400, /UTF-16.* at byte 18\./, null, utf16('seed=abcd').subarray(0, -1)],
  ['planet.glb', 400, /gzip/, null, gzipSync(json).subarray(0, 30)],
  ['planet.glb', 413, /--max-body-mb/, null, gzipSync(Buffer.alloc(40 << 20, ' '))],
  ['planet.glb?subdivisions=14', 422, /--max-vertices/, 'subdivisions'],
  ['planet.glb?resolution=1073741824', 422, /--max-vertices/, 'resolution'],
  ['maps/color.png?projection=cube&width=16384', 422, /--max-pixels/, 'width'],
  ['sample', 422, /--max-points/, 'points', { points: Array(250001).fill([0, 0]) }],
];

await suite('input', (daemon) => {
  for (const [name, [query, body, headers]] of Object.entries(spellings))
    it(`shares a cache entry when spelled with ${name}`, async () => {
      const expected = await daemon.bytes(`planet.glb?${form}`);
      const reply = await daemon.send(`/v1/planet.glb?${query}`, { body, headers });
      assert.equal(reply.headers['cache-status'], 'planetd; hit', reply.body.toString());
      assert.ok(reply.body.equals(expected));
    });

  for (const [resource, status, detail, parameter, body] of refusals)
    it(`is refused with ${status} ${detail} at ${resource.slice(0, 50)}`, async () => {
      assertProblem(await daemon.send(`/v1/${resource}`, { body }), status, detail, parameter);
      assert.equal((await daemon.send('/healthz')).status, 200);
    });

  it('keeps seeds as text, exactly', async () => {
    const seeds = [
      'Earth',
      'earth',
      '042',
      '18446744073709551615',
      '18446744073709551614',
      '地球 🌍',
      '"</script>\r\nX: \\',
    ];
    const meshes = new Set();
    for (const seed of seeds) {
      assert.equal(
        (await daemon.json(`planet.json?seed=${encodeURIComponent(seed)}`)).recipe.seed,
        seed,
      );
      assert.equal(
        (await daemon.json('planet.json', utf16(JSON.stringify({ seed })))).recipe.seed,
        seed,
      );
      meshes.add(
        (await daemon.bytes('planet.bin?resolution=4', { body: { seed } })).toString('hex'),
      );
    }
    assert.equal(meshes.size, seeds.length);
  });

  it('round-trips through ids and resolved recipes', async () => {
    const query = 'seed=x&sea_level=0.1&warp=0.30000000000000004&radius=6371000';
    const { id, recipe, links } = await daemon.json(`planet.json?${query}`);
    assert.equal((await daemon.json('planet.json', recipe)).id, id);
    assert.ok(
      (await daemon.bytes(`p/${id}/planet.bin?seed=x`)).equals(
        await daemon.bytes(`planet.bin?${query}`),
      ),
    );
    assertProblem(await daemon.send(`/v1/p/${id}/planet.bin?seed=y`), 400, /disagrees/, 'seed');
    const body = { strokes: [{ lat: 1, lon: 2 }] };
    assertProblem(
      await daemon.send(`/v1/p/${id}/planet.bin`, { body }),
      400,
      /POST them/,
      'strokes',
    );
    for (const link of Object.values(links))
      assert.equal((await daemon.send(`/v1/${link}`, { method: 'HEAD' })).status, 200, link);
  });
});

it('blames a limit on a parameter that the route takes, and that helps when lowered', () =>
  withDaemon(['--max-vertices', '1000', '--max-pixels', '1000'], async (daemon) => {
    const cells = (count) => `[{"type":"cells","count":${count}}]`;
    for (const [resource, parameter, over, under, advice = parameter] of [
      ['planet.glb?', 'resolution', 64, 4],
      ['planet.stl?', 'subdivisions', 6, 2],
      ['planet.glb?resolution=4&', 'texture', 64, 16],
      ['maps/height.r16?', 'width', 64, 16],
      ['preview.png?', 'width', 64, 16],
      ['cells.glb?', 'count', 1000, 12],
      ['cells.glb?count=12&', 'layers', cells(1000), cells(12), 'the count of the last cells'],
      ['tiles/px/0/0/0.bin?', 'resolution', 64, 4],
      ['tiles/px/0/0/0.glb?resolution=4&', 'texture', 64, 16],
      ['patches/0.glb?', 'rows', 1000, 4],
      ['patches/0.glb?', 'edge_rows', 1000, 4],
    ]) {
      const ask = (value) => daemon.send(`/v1/${resource}preset=blank&${parameter}=${value}`);
      assertProblem(await ask(over), 422, new RegExp(`Lower ${advice}`), parameter);
      assert.equal((await ask(under)).status, 200, resource);
    }
  }));
