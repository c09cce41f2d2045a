import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { Vector3 } from 'three';
import { PlanetClient, tileAt, tilesIn } from '../../api/clients/js/index.js';
import { root, withDaemon } from './support/daemon.js';
import { EARTH, queryOf, randoms, upland } from './support/places.js';
import { assertNear, assertProblem, scratchFolder, suite } from './support/suite.js';

await suite('queries for a game server', (daemon) => {
  const server = `http://127.0.0.1:${daemon.port}`,
    planets = new PlanetClient(server, {}, { edition: 2 });

  it('cast rays that agree with sample within a centimetre', async () => {
    const random = randoms();
    for (const edition of [1, 2]) {
      const planet = { edition, seed: 3, radius: EARTH },
        { lat, lon } = await upland(daemon, planet);
      const [{ position }] = await daemon.sample(queryOf(planet), [[lat, lon]]);
      const up = new Vector3(...position).normalize(),
        origin = new Vector3(...position).addScaledVector(up, 300);
      const rays = Array.from({ length: 60 }, () => ({
        origin,
        direction: new Vector3(random(), random(), random()).subScalar(0.5),
        length: 10000,
      }));
      const hits = await planets.raycast(rays, planet),
        found = hits.filter(Boolean);
      assert.ok(found.length > 10 && found.length < 50);
      hits.forEach((hit, i) => {
        const { direction } = rays[i];
        if (hit)
          assertNear(
            direction
              .setLength(hit.distance)
              .add(origin)
              .distanceTo(new Vector3(...hit.position)),
            0,
            edition === 1 ? 0.05 : 0.01,
          );
      });
      const places = found.map((hit) => [hit.lat, hit.lon]);
      (await daemon.sample(queryOf(planet), places)).forEach(({ height, water }, i) => {
        assertNear(found[i].height, height + water, 0.01);
        assert.equal(found[i].water, water > 0);
      });
    }
  });

  it("give sample's values as columns, in the order asked for", async () => {
    const { biomes, koppen } = await planets.json('planet.json'),
      legends = { biome: biomes, koppen };
    const api = JSON.parse((await daemon.send('/openapi.json')).body);
    const { parameters } = api.paths['/v2/sample.bin'].get;
    const all = parameters.find(({ name }) => name === 'fields').schema.items.enum;
    const random = randoms(),
      points = Array.from({ length: 300 }, () => [180 * random() - 90, 360 * random() - 180]);
    for (const [params, fields] of [
      [{ radius: EARTH }, all.toReversed()],
      [{ spacing: 0.01 }, ['moisture', 'water']],
      [{ edition: 1 }, ['slope', 'color', 'height']],
      [{ preset: 'gas' }, ['biome']],
    ]) {
      const { samples } = await planets.json('sample', { ...params, points }),
        columns = await planets.sample(points, fields, params);
      const valuesOf = (sample, field) =>
        legends[field]
          ? legends[field].find(({ name }) => name === sample[field]).id
          : field === 'cover'
            ? Object.values(sample.cover)
            : (sample[field] ?? sample.cover[field]);
      for (const field of fields) {
        const expected = samples.flatMap((sample) => valuesOf(sample, field));
        assert.equal(columns[field].length, expected.length);
        expected.forEach((value, i) =>
          assertNear(columns[field][i], value, 1e-5 * Math.abs(value) + 1e-7, field),
        );
      }
    }
    const [{ height, water }] = await daemon.sample('', [[10, 20]]);
    for (const fields of ['water,height', 'Water, HEIGHT,', '["water","height"]']) {
      const bytes = await daemon.bytes(`sample.bin?${queryOf({ lat: 10, lon: 20, fields })}`);
      assert.equal(bytes.length, 8);
      [water, height].forEach((value, i) => assertNear(bytes.readFloatLE(4 * i), value, 1e-8));
    }
    assert.equal((await daemon.bytes('sample.bin?lat=10&lon=20')).length, 4);
    assert.deepEqual(await planets.sample([], ['normal']), { normal: new Float32Array() });
    assert.deepEqual(await planets.raycast([]), []);
  });

  it('give the C# client what the JavaScript one gets', async () => {
    const program = `${scratchFolder()}/print.exe`,
      sources = ['Planetd', 'PlanetQueries'].map((name) => `${root}/api/clients/csharp/${name}.cs`);
    sources.push(`${root}/tests/clients/PrintQueries.cs`);
    execFileSync('mcs', ['-warn:4', '-warnaserror', `-out:${program}`, ...sources]);
    const [hits, values, tiles] = JSON.parse(execFileSync('mono', [program, server]));
    const rays = [
      { origin: [2, 0.5, 1e-7], direction: [-1, 0, 0], length: Infinity },
      { origin: [2, 0, 0], direction: [-1, 0, 0], length: 0.5 },
      { origin: [0, 1, -1.5], direction: [0, -1, 1.5], length: 9 },
    ];
    const expected = await planets.raycast(rays, { seed: 3 });
    assert.deepEqual(expected.map(Boolean), [true, false, true]);
    assert.deepEqual(
      hits,
      expected.map((hit) => hit && Object.values(hit)),
    );
    const points = [
      [36.5, 90],
      [1, 0.5, 0],
    ];
    const columns = await planets.sample(points, ['normal', 'height', 'cover'], { seed: 3 });
    for (const [field, column] of Object.entries(columns))
      assert.deepEqual(Float32Array.from(values[field]), column);
    assert.deepEqual(
      tiles,
      Array.from({ length: 60 }, (_, i) =>
        tileAt([(i % 3) - 1, (i % 4) - 1.5, (i % 5) - 2], i % 21),
      ),
    );
  });

  it('take a point as a list, a vector or a place', async () => {
    const [first] = await daemon.sample('', [[10, 20]]),
      [x, y, z] = first.position;
    const { samples } = await planets.json('sample', {
      edition: 1,
      points: [first, { LAT: '10', lon: 20 }, { x, y, z }],
    });
    assert.deepEqual(samples.slice(0, 2), [first, first]);
    assertNear(samples[2].lat, 10, 1e-9);
    assertNear(samples[2].lon, 20, 1e-9);
  });

  it("take a planet's id, and a mesh's spacing", async () => {
    const { id } = await planets.json('planet.json', { preset: 'moon', radius: 5000 });
    const mesh = await planets.mesh(`${tileAt([10, 20], 6)}.bin`, { id, skirt: false });
    // These are too many for a URL.
    const points = Array.from({ length: 400 }, (_, i) =>
      new Vector3().fromArray(mesh.positions, 3 * i).add(new Vector3(...mesh.origin)),
    );
    const params = { id, spacing: mesh.spacing },
      { height } = await planets.sample(points, ['height'], params);
    points.forEach((point, i) => assertNear(height[i], point.length() - 5000, mesh.step));
    const ray = {
      origin: points[0].clone().setLength(9000),
      direction: points[0].clone().negate(),
    };
    assertNear((await planets.raycast([ray], params))[0].height, height[0], 0.01);
  });

  it('find the tile under a point', async () => {
    const random = randoms(),
      faces = new Set();
    for (let i = 0; i < 42; i++) {
      const point = [180 * random() - 90, 360 * random() - 180],
        tile = tileAt(point, 1 + (i % 20));
      const { positions, origin } = await planets.mesh(`${tile}.bin`, {
        preset: 'blank',
        radius: EARTH,
        resolution: 1,
        skirt: false,
      });
      const [{ position }] = await daemon.sample(`preset=blank&radius=${EARTH}`, [point]),
        offset = new Vector3(...position).sub(new Vector3(...origin));
      const corners = [0, 1, 2, 3].map((k) => new Vector3().fromArray(positions, 3 * k));
      assert.ok(offset.length() < Math.max(...corners.map((corner) => corner.length())), tile);
      assert.equal(tileAt(position, 1 + (i % 20)), tile);
      faces.add(tile.split('/')[1]);
    }
    assert.equal(faces.size, 6);
    assert.throws(() => tileAt([0, 0, 0], 3), /other than/);
    assert.throws(() => tileAt([0, 0], 21), /0 to 20/);
  });

  it("find the tiles that an edit has changed, round a cube's corner", async () => {
    const recipe = { preset: 'noise', radius: 1000 },
      strokes = [{ brush: 'mesa', lat: 33, lon: 47, size: 40, height: 0.05 }];
    const { id: since } = await planets.json('planet.json', recipe),
      { circles } = await planets.json('changes.json', { ...recipe, strokes, since });
    const listed = circles.flatMap((circle) => tilesIn(circle, 2, 8));
    let changed = 0;
    for (const tile of tilesIn({ lat: 0, lon: 0, size: 360 }, 2)) {
      const [before, after] = await Promise.all(
        [recipe, { ...recipe, strokes }].map((each) =>
          planets.mesh(`${tile}.bin`, { ...each, resolution: 8 }),
        ),
      );
      if (listed.includes(tile)) changed += !isDeepStrictEqual(before, after);
      else assert.deepEqual(after, before, tile);
    }
    assert.ok(changed >= 3 && listed.length < 16, `${changed} of ${listed}`);
    assert.equal(tilesIn({ lat: 5, lon: 9, size: 1e-3 }, 18)[0], tileAt([5, 9], 18));
  });

  it('refuse what is wrong or too much, and say where', async () => {
    const ray = { origin: [2, 0, 0], direction: [-1, 0, 0] };
    for (const [rays, detail, parameter] of [
      [undefined, /rays is missing/, 'rays'],
      [ray, /must be a list/, 'rays'],
      [[ray, [1, 2, 3]], /must be an object/, 'rays[1]'],
      [[{ origin: [2, 0, 0] }], /is missing/, 'rays[0].direction'],
      [[{ ...ray, origin: [1, 2] }], /\[x, y, z\]/, 'rays[0].origin'],
      [[{ ...ray, origin: [1, 2, 'far'] }], /"far"/, 'rays[0].origin'],
      [[{ ...ray, direction: [0, 0, 0] }], /points nowhere/, 'rays[0].direction'],
      [[{ ...ray, length: -1 }], /-1/, 'rays[0].length'],
      [[{ ...ray, lenght: 1 }], /Did you mean "length"/, 'rays[0]'],
    ])
      assertProblem(await daemon.send('/v1/raycast', { body: { rays } }), 400, detail, parameter);
    for (const [fields, detail] of [
      ['hieght', /Did you mean "height"/],
      ['water,water', /twice/],
      [[1], /must be names/],
      ['forest', /edition 2/],
    ]) {
      const reply = await daemon.send('/v1/sample.bin', { body: { lat: 0, lon: 0, fields } });
      assertProblem(reply, 400, detail, 'fields');
    }
    await withDaemon(['--max-points', '50'], async (own) => {
      const body = { rays: [ray, ray, ray] };
      assertProblem(await own.send('/v1/raycast', { body }), 422, /limit is 2 /, 'rays');
      const points = Array(51).fill([0, 0]);
      assertProblem(await own.send('/v1/sample.bin', { body: { points } }), 422, /limit is 50/);
    });
  });
});
