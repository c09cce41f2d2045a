import assert from 'node:assert/strict';
import { it } from 'node:test';
import { withDaemon } from './support/daemon.js';
import { coast, EARTH, heightRange, queryOf, sampleWindow, upland } from './support/places.js';
import { readPng, somePixels } from './support/readers.js';
import { assertNear, assertProblem, scratchFolder, suite } from './support/suite.js';

const earth = { edition: 2, seed: 3, radius: EARTH };
const covers = ['rock', 'scree', 'sand', 'soil', 'grass', 'forest', 'marsh', 'snow', 'road'];

await suite('local windows', (daemon) => {
  async function map(layer, window) {
    const reply = await daemon.send(`/v1/maps/${layer}.png?${queryOf(window)}`);
    assert.equal(reply.status, 200, String(reply.body));
    return Object.assign(readPng(reply.body), { reply });
  }

  it('hold the heights of point queries, anywhere and at any size', async () => {
    for (const window of [
      { ...(await upland(daemon, earth)), size: 4000 },
      { ...(await upland(daemon, earth)), size: 500, east: -3, north: 2 },
      { ...earth, lat: 90, lon: 30, size: 2e6 },
      { ...earth, edition: 1, lat: -90, lon: 0, size: 5000 },
      { ...earth, edition: 1, lat: -20, lon: 180, size: 3e5 },
      { edition: 2, preset: 'moon', radius: 1, lat: 5, lon: -179, size: 6.28 },
      { edition: 1, preset: 'toy', radius: 100, lat: 45, lon: 350, size: 30 },
    ]) {
      window.width = 131;
      const heights = await map('height', window),
        [low, high] = heightRange(heights.reply),
        step = (high - low) / 65535;
      const values = somePixels(131, 131, 1).map((xy) => heights.at(...xy)[0]);
      assert.deepEqual([Math.min(...values), Math.max(...values)], [0, 65535]);
      assert.equal(Number(heights.reply.headers['planet-spacing']), window.size / 130);
      const pixels = somePixels(131, 131, 130);
      (await sampleWindow(daemon, window, pixels)).forEach(({ height }, i) =>
        assertNear(low + step * heights.at(...pixels[i])[0], height, step, queryOf(window)),
      );
      const raw = await daemon.bytes(`maps/height.r16?${queryOf(window)}`);
      assert.deepEqual([...new Uint16Array(new Uint8Array(raw).buffer)], values);
    }
  });

  it('share their edges exactly with their neighbours, in every layer', async () => {
    const api = JSON.parse((await daemon.send('/openapi.json')).body);
    const { parameters } = api.paths['/v2/maps/{layer}.png'].get;
    const window = { ...(await upland(daemon, earth)), size: 1234.5, width: 24, low: 0, high: 5e3 };
    const line = (image, place) => Array.from({ length: 24 }, (_, i) => image.at(...place(i)));
    for (const layer of parameters.find(({ name }) => name === 'layer').schema.enum) {
      const [own, east, south] = await Promise.all(
        [{ east: 2 }, { east: 3 }, { east: 2, north: -1 }].map((offset) =>
          map(layer, { ...window, ...offset }),
        ),
      );
      assert.deepEqual(
        [line(own, (i) => [23, i]), line(own, (i) => [i, 23])],
        [line(east, (i) => [0, i]), line(south, (i) => [i, 0])],
        layer,
      );
    }
  });

  it('span low to high, and hold at those', async () => {
    const window = { ...(await upland(daemon, earth)), size: 8000, width: 64 };
    const own = await map('height', window),
      [lowest, highest] = heightRange(own.reply);
    const [low, high] = [0.25, 0.75].map((share) => lowest + share * (highest - lowest));
    const narrow = await map('height', { ...window, low, high });
    assert.deepEqual(heightRange(narrow.reply), [low, high]);
    for (const xy of somePixels(64, 64, 1)) {
      const expected = Math.max(0, Math.min(2 * own.at(...xy)[0] - 32767.5, 65535));
      assertNear(narrow.at(...xy)[0], expected, 1.6);
    }
    const whole = await map('height', { width: 8 });
    assert.deepEqual(heightRange(whole.reply), (await daemon.json('planet.json')).height_range);
    const level = await map('height', { preset: 'blank', amplitude: 0, lat: 0, lon: 0, size: 1 });
    assert.ok(heightRange(level.reply)[1] > heightRange(level.reply)[0]);
  });

  it('are right beyond the rows that a survey keeps', async () => {
    const window = { preset: 'noise', octaves: 1, lat: 9, lon: 9, size: 1, width: 4200 };
    const reply = await daemon.send(`/v1/maps/height.r16?${queryOf(window)}`),
      [low, high] = heightRange(reply);
    const spanned = await daemon.bytes(`maps/height.r16?${queryOf({ ...window, low, high })}`);
    assert.ok(reply.body.equals(spanned));
  });

  it('give the top of the water as surface', async () => {
    const window = { ...(await coast(daemon, earth)), size: 4e5, width: 96 };
    const surface = await map('surface', window);
    const pixels = somePixels(96, 96, 7),
      [low, high] = heightRange(surface.reply),
      step = (high - low) / 65535;
    const samples = await sampleWindow(daemon, window, pixels);
    assert.ok(samples.some(({ water }) => water > 0));
    samples.forEach(({ height, water }, i) =>
      assertNear(low + step * surface.at(...pixels[i])[0], height + water, step + 1e-3),
    );
  });

  it('shade relief from the north-west', async () => {
    const window = { ...(await upland(daemon, earth)), size: 8000, width: 96 };
    const [color, relief, normal] = await Promise.all(
      ['color', 'relief', 'normal'].map((layer) => map(layer, window)),
    );
    const facings = new Set();
    for (const xy of somePixels(96, 96, 1)) {
      const [east, north] = normal.at(...xy).map((value) => value - 128);
      const lighter = Math.sign(relief.at(...xy)[1] - color.at(...xy)[1]);
      if (Math.abs(north - east) < 12 || east * north > 0 || Math.hypot(east, north) > 70) continue;
      assert.equal(lighter, Math.sign(north - east));
      facings.add(lighter);
    }
    assert.equal(facings.size, 2);
  });

  it("have a grey map for each cover, or in edition 1 for each of the blend's channels", async () => {
    const window = { ...(await upland(daemon, earth)), size: 30000, width: 48 };
    const greys = await Promise.all(covers.map((cover) => map(cover, window)));
    const pixels = somePixels(48, 48, 5);
    (await sampleWindow(daemon, window, pixels)).forEach(({ cover }, i) => {
      const weights = greys.map((grey) => grey.at(...pixels[i])[0]);
      assert.equal(
        weights.reduce((sum, weight) => sum + weight),
        255,
      );
      covers.forEach((name, kind) => assertNear(weights[kind], 255 * cover[name], 1.01, name));
    });
    const [blend, ...channels] = await Promise.all(
      ['blend', 'sand', 'grass', 'rock', 'snow'].map((layer) => map(layer, { width: 200 })),
    );
    for (const xy of somePixels(200, 100, 1))
      assert.deepEqual(
        channels.map((grey) => grey.at(...xy)[0]),
        blend.at(...xy),
      );
    assertProblem(await daemon.send('/v1/maps/forest.png'), 400, /edition 2/);
  });

  it('keep their height range in the disk cache', async () => {
    const flags = ['--cache-dir', scratchFolder()],
      ask = (own) => own.send('/v1/maps/height.png?lat=1&lon=2&size=0.1&width=9');
    const [made, kept] = [await withDaemon(flags, ask), await withDaemon(flags, ask)];
    assert.match(kept.headers['cache-status'], /disk/);
    assert.deepEqual(heightRange(kept), heightRange(made));
  });

  it('refuse what cannot be drawn, and say why', async () => {
    for (const [query, detail, parameter] of [
      ['projection=local', /lat is missing/, 'lat'],
      ['lat=1&lon=2', /size is missing/, 'size'],
      ['east=1', /lat is missing/, 'lat'],
      ['lat=1&lon=2&size=4000', /radius is 1\. .*Earth's is 6371000/, 'size'],
      ['lat=1&lon=2&size=1&north=-3', /up to 2 either way/, 'north'],
      ['lat=1&lon=2&size=1&face=px', /needs projection=local/, 'lat'],
      ['lat=1&lon=2&size=1&edges=true', /a local map/, 'edges'],
      ['low=1', /high is missing/, 'high'],
      ['low=1&high=1', /must be below/, 'low'],
    ])
      assertProblem(await daemon.send(`/v2/maps/height.png?${query}`), 400, detail, parameter);
  });
});
