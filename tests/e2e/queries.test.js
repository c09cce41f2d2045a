import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { Vector3 } from 'three';
import { PlanetClient } from '../../api/clients/js/index.js';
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
    const [hits, values] = JSON.parse(execFileSync('mono', [program, server]));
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
