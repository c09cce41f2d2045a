import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Vector3 } from 'three';
import {
  cubeFaces,
  loadMeshes,
  pixelLatLon,
  readPng,
  somePixels,
  vectors,
} from './support/readers.js';
import { assertNear, suite } from './support/suite.js';

const layers = [
  'height',
  'color',
  'normal',
  'biome',
  'temperature',
  'moisture',
  'water',
  'blend',
  'clouds',
];

await suite('maps', (daemon) => {
  const map = async (layer, query) => readPng(await daemon.bytes(`maps/${layer}.png?${query}`));
  async function heightScale() {
    const [low, high] = (await daemon.json('planet.json')).height_range;
    return { metres: (value) => low + ((high - low) * value) / 65535, step: (high - low) / 65535 };
  }

  it('agree with point queries at pixel centres', async () => {
    const maps = Object.fromEntries(
      await Promise.all(layers.map(async (layer) => [layer, await map(layer, 'width=600')])),
    );
    const pixels = somePixels(600, 300, 97),
      { metres, step } = await heightScale();
    const samples = await daemon.sample(
      `spacing=${await daemon.spacing('maps/height.png?width=600')}`,
      pixels.map((xy) => pixelLatLon(...xy, 600)),
    );
    const { biomes } = await daemon.json('planet.json');
    assert.equal(maps.height.depth, 16);
    let lean = 0,
      miss = 0;
    samples.forEach((sample, i) => {
      const at = (layer) => maps[layer].at(...pixels[i]);
      assertNear(metres(at('height')[0]), sample.height, step);
      assert.deepEqual(at('color').slice(0, 3), sample.color);
      assert.deepEqual(
        at('biome').slice(0, 3),
        biomes.find((biome) => biome.name === sample.biome).color,
      );
      assertNear((at('temperature')[0] / 65535) * 500 - 250, sample.temperature, 0.01);
      assertNear(at('moisture')[0] / 255, sample.moisture, 0.003);
      assert.ok(sample.water === 0 || at('water')[0] > 0);
      assert.equal(
        at('blend').reduce((a, b) => a + b),
        255,
      );
      if (at('water')[0] > 0) return;
      const up = new Vector3(...sample.position).normalize(),
        east = new Vector3(0, 1, 0).cross(up).normalize();
      [east, up.clone().cross(east)].forEach((axis, channel) => {
        const expected = axis.dot(new Vector3(...sample.normal));
        lean += Math.abs(expected);
        miss += Math.abs((at('normal')[channel] - 128) / 127 - expected);
      });
    });
    assert.ok(miss < 0.35 * lean, `red is east and green north: ${miss} of ${lean}`);
  });

  it('give the same heights raw as in PNG', async () => {
    for (const query of ['width=700', 'width=129&projection=cube']) {
      const png = await map('height', query),
        raw = await daemon.bytes(`maps/height.r16?${query}`);
      assert.equal(raw.length, 2 * png.width * png.height);
      for (let i = 0; i < raw.length / 2; i++)
        assert.equal(raw.readUInt16LE(2 * i), png.data[4 * i]);
    }
  });

  it('orient cube faces as OpenGL does', async () => {
    const pixels = somePixels(32, 32, 7),
      { metres, step } = await heightScale();
    for (const [face, direction] of Object.entries(cubeFaces)) {
      const png = await map('height', `projection=cube&face=${face}&width=32&spacing=0.01`);
      const samples = await daemon.sample(
        'spacing=0.01',
        pixels.map((xy) => direction(...xy.map((i) => (i + 0.5) / 16 - 1))),
      );
      samples.forEach((sample, i) =>
        assertNear(metres(png.at(...pixels[i])[0]), sample.height, step, face),
      );
    }
  });

  for (const layer of layers)
    it(`share ${layer} along all 12 cube edges, and wrap it at the date line`, async () => {
      const strip = await map(layer, 'projection=cube&edges=true&width=33'),
        seen = new Map();
      Object.values(cubeFaces).forEach((direction, face) => {
        for (const [x, y] of somePixels(33, 33, 1)) {
          const place = `${direction(x / 16 - 1, y / 16 - 1)}`,
            value = strip.at(x, 33 * face + y);
          assert.deepEqual(value, seen.get(place) ?? value, place);
          seen.set(place, value);
        }
      });
      assert.equal(seen.size, 6 * 32 * 32 + 2);
      const flat = await map(layer, 'width=512');
      const change = (a, b) =>
        somePixels(1, 256, 1).reduce(
          (sum, [, y]) => sum + Math.abs(flat.at(a, y)[0] - flat.at(b, y)[0]),
          0,
        );
      assert.ok(
        change(511, 0) <= 1.5 * Math.max(...[1, 2, 3, 509, 510, 511].map((x) => change(x - 1, x))),
      );
    });

  it("put texels on a cube mesh's vertices", async () => {
    const strip = await map('height', 'projection=cube&edges=true&mapping=even&width=9'),
      { metres, step } = await heightScale();
    const [mesh] = await loadMeshes(
      await daemon.bytes('planet.glb?topology=cube&resolution=8&water=none'),
    );
    const positions = vectors(mesh, 'position'),
      even = (u) => u / Math.sqrt(1.75 - 0.75 * u * u);
    Object.values(cubeFaces).forEach((direction, face) => {
      for (const [x, y] of somePixels(9, 9, 1)) {
        const texel = new Vector3(...direction(even(x / 4 - 1), even(y / 4 - 1))).setLength(
          1 + metres(strip.at(x, 9 * face + y)[0]),
        );
        assert.ok(positions.some((position) => position.distanceTo(texel) < step + 2e-7));
      }
    });
  });

  it('obey the blend and cloud thresholds', async () => {
    const values = async (layer, query, channel) =>
      new Set((await map(layer, `width=64&${query}`)).data.filter((_, i) => i % 4 === channel));
    assert.deepEqual(
      await values('blend', 'sand_height=5&snow_height=6&rock_slope=90', 0),
      new Set([255]),
    );
    assert.deepEqual(await values('blend', 'snow_height=-5&rock_slope=90', 3), new Set([255]));
    assert.deepEqual(await values('clouds', 'cloud_min=1', 0), new Set([0]));
    assert.deepEqual(await values('clouds', 'cloud_min=0.4&cloud_max=0.4', 0), new Set([0, 255]));
  });

  it('drift clouds east by time x cloud_speed', async () => {
    const before = await map('clouds', 'width=360'),
      later = await map('clouds', 'width=360&time=5&cloud_speed=2');
    for (const [x, y] of somePixels(360, 180, 13))
      assertNear(later.at((x + 10) % 360, y)[0], before.at(x, y)[0], 1);
  });

  it('preview the same planet, anti-aliased on a transparent ground', async () => {
    const png = readPng(
      await daemon.bytes(
        'preview.png?preset=classic&lat=0&lon=90&clouds=false&atmosphere=false&amplitude=0',
      ),
    );
    const alphas = png.data.filter((_, i) => i % 4 === 3);
    assert.equal(alphas[0], 0);
    assert.ok(alphas.filter((alpha) => alpha > 0 && alpha < 255).length > 500);
    const radius = Math.sqrt(alphas.reduce((a, b) => a + b, 0) / 255 / Math.PI);
    const plane = (xy) => xy.map((i) => (i - 127.5) / radius);
    const pixels = somePixels(256, 256, 11).filter((xy) => Math.hypot(...plane(xy)) < 0.8);
    const points = pixels
      .map(plane)
      .map(([right, down]) => [-right, -down, -Math.sqrt(1 - right ** 2 - down ** 2)]);
    const samples = await daemon.sample('preset=classic&spacing=0.0086', points);
    const isBlue = ([red, , blue]) => blue > 1.25 * red;
    assert.ok(
      samples.filter((sample, i) => isBlue(sample.color) === isBlue(png.at(...pixels[i]))).length >
        0.95 * pixels.length,
    );
  });

  it('come with queries of 100,000 points, in order', async () => {
    const points = Array.from({ length: 100000 }, (_, i) => [(i % 180) - 89.5, i / 500 - 100]);
    const samples = await daemon.sample('', points);
    assert.equal(samples.length, 100000);
    assert.deepEqual(
      samples[77777],
      (await daemon.json(`sample?lat=${points[77777][0]}&lon=${points[77777][1]}`)).samples[0],
    );
    assert.deepEqual(Object.keys(samples[0]), [
      'lat',
      'lon',
      'height',
      'water',
      'position',
      'normal',
      'slope',
      'temperature',
      'moisture',
      'biome',
      'color',
    ]);
  });
});
