import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import {
  EARTH,
  queryOf,
  randoms,
  recipeOf,
  upland,
  wetLand,
  windowPlace,
} from './support/places.js';
import { pixelLatLon, readPng, somePixels } from './support/readers.js';
import { assertNear, assertProblem, scratchFolder, suite } from './support/suite.js';

const earth = { edition: 2, seed: 3, radius: EARTH },
  folder = scratchFolder();

// Any warning fails.
function gdal(tool, words, input) {
  const env = { ...process.env, GDAL_DISABLE_READDIR_ON_OPEN: 'EMPTY_DIR', no_proxy: '*' };
  const { status, stdout, stderr } = spawnSync(tool, words, { input, env, encoding: 'utf8' });
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

const sphere = (radius) => `+proj=longlat +R=${radius}`;

const valuesAt = (file, radius, places) =>
  gdal(
    'gdallocationinfo',
    ['-valonly', '-l_srs', sphere(radius), file],
    places.map(([lat, lon]) => `${lon} ${lat}\n`).join(''),
  )
    .trim()
    .split('\n')
    .map(Number);

await suite('GeoTIFF in GDAL', (daemon) => {
  async function save(resource, name = 'map.tif') {
    const file = path.join(folder, name);
    fs.writeFileSync(file, await daemon.bytes(resource));
    return file;
  }

  it('finds the heights of point queries by latitude and longitude, in files and URLs', async () => {
    for (const map of [
      { ...earth, width: 400 },
      { edition: 1, preset: 'moon', radius: 1, width: 64 },
      { ...(await upland(daemon, earth)), size: 4000, width: 257 },
      { ...earth, edition: 1, radius: 3390000, lat: 90, lon: 40, size: 1e6, width: 50 },
      { ...earth, edition: 1, lat: -30, lon: 179, size: 3e5, east: 1, north: -2, width: 33 },
    ]) {
      const resource = `maps/height.tif?${queryOf(map)}`;
      const pixels = somePixels(map.width, map.size ? map.width : map.width / 2, 3 * map.width + 7);
      const places = pixels.map((xy) =>
        map.size ? windowPlace(map, ...xy) : pixelLatLon(...xy, map.width),
      );
      const spacing = await daemon.spacing(resource),
        samples = await daemon.sample(`${recipeOf(map)}&spacing=${spacing}`, places);
      for (const file of [
        await save(resource),
        `/vsicurl/http://127.0.0.1:${daemon.port}/v1/${resource}`,
      ]) {
        const info = JSON.parse(gdal('gdalinfo', ['-json', '-proj4', file]));
        assert.equal(info.bands[0].type, 'Float32');
        assert.match(info.coordinateSystem.proj4, map.size ? /proj=aeqd/ : /proj=longlat/);
        assert.ok(info.coordinateSystem.proj4.includes(`+R=${map.radius} `));
        const [left, pixel, , top] = info.geoTransform;
        if (map.size) {
          assertNear(left + pixel / 2, ((map.east ?? 0) - 0.5) * map.size, 1e-6);
          assertNear(top - pixel / 2, ((map.north ?? 0) + 0.5) * map.size, 1e-6);
        } else assert.deepEqual([left, top, pixel], [-180, 90, 360 / map.width]);
        const values = valuesAt(file, map.radius, places);
        samples.forEach(({ height }, i) => assertNear(values[i], height, 1e-8 * map.radius, file));
      }
    }
  });

  it('reads other layers as their PNGs, and temperature and rain in their units', async () => {
    const query = 'seed=3&width=300';
    for (const layer of ['relief', 'biome', 'blend', 'water']) {
      const file = await save(`maps/${layer}.tif?${query}`),
        copy = path.join(folder, 'copy.png');
      gdal('gdal_translate', ['-q', file, copy]);
      const expected = readPng(await daemon.bytes(`maps/${layer}.png?${query}`));
      assert.ok(readPng(fs.readFileSync(copy)).data.equals(expected.data), layer);
    }
    const place = pixelLatLon(70, 40, 300),
      resource = `maps/temperature.tif?${query}`;
    const [sample] = await daemon.sample(`seed=3&spacing=${await daemon.spacing(resource)}`, [
      place,
    ]);
    assertNear(valuesAt(await save(resource), 1, [place])[0], sample.temperature, 1e-3);
    const rain = `maps/rain.tif?${query}&edition=2&month=7`;
    const [july] = await daemon.sample(
      `seed=3&edition=2&month=7&spacing=${await daemon.spacing(rain)}`,
      [place],
    );
    assertNear(valuesAt(await save(rain), 1, [place])[0], july.rain, 0.01);
    assertProblem(await daemon.send('/v2/maps/height.tif?face=px'), 400, /cube faces/);
  });

  it('lays GeoJSON on a map as the manual says', async () => {
    const window = { ...(await wetLand(daemon, earth)), size: 2000 };
    const rivers = await save(`rivers.geojson?${queryOf(window)}`, 'rivers.geojson');
    const water = await save(`maps/water.tif?${queryOf({ ...window, width: 600 })}`);
    const packed = path.join(folder, 'rivers.gpkg'),
      moved = path.join(folder, 'moved.json');
    gdal('ogr2ogr', ['-a_srs', sphere(EARTH), packed, rivers]);
    gdal('ogr2ogr', ['-t_srs', gdal('gdalsrsinfo', ['-o', 'proj4', water]).trim(), moved, packed]);
    // The greatest streams come first, and the greatest of all may have few points here.
    const inside = [];
    for (const { geometry } of JSON.parse(fs.readFileSync(moved)).features)
      if (inside.length <= 20)
        inside.push(
          ...geometry.coordinates.filter(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) < 990),
        );
    const wet = gdal(
      'gdallocationinfo',
      ['-valonly', '-geoloc', water],
      inside.map(([x, y]) => `${x} ${y}\n`).join(''),
    );
    const share = wet.split('\n').filter((value) => value > 0).length / inside.length;
    assert.ok(inside.length > 20 && share > 0.8, `${share} of ${inside.length} points are wet`);
  });

  it('is served in ranges, like any reply', async () => {
    const random = randoms();
    for (const target of ['/v1/maps/height.tif?width=1024', '/v1/planet.json']) {
      const whole = await daemon.send(target),
        size = whole.body.length;
      const ask = (Range, more) =>
        daemon.send(target, { headers: { Range, 'Accept-Encoding': 'gzip', ...more } });
      assert.equal(whole.headers['accept-ranges'], 'bytes');
      const drawn = Array.from({ length: 8 }, () =>
        [random(), random()].map((share) => Math.floor(share * size)).sort((a, b) => a - b),
      );
      for (const [range, first, last] of [
        ...drawn.map(([first, last]) => [`bytes=${first}-${last}`, first, last]),
        ['bytes=0-0', 0, 0],
        ['Bytes=10-', 10, size - 1],
        ['bytes=-7', size - 7, size - 1],
        ['bytes=-99999999', 0, size - 1],
        [`bytes=5-${'9'.repeat(30)}`, 5, size - 1],
      ]) {
        const part = await ask(range, { 'If-Range': whole.headers.etag });
        assert.equal(part.status, 206, range);
        assert.equal(part.headers['content-range'], `bytes ${first}-${last}/${size}`);
        assert.ok(part.body.equals(whole.body.subarray(first, last + 1)), range);
      }
      for (const reply of [
        ...(await Promise.all(
          ['bytes=9-3', 'bytes=0-1,5-6', 'rows=1-2', 'bytes=-', 'bytes='].map((each) => ask(each)),
        )),
        await ask('bytes=0-1', { 'If-Range': '"other"' }),
        await daemon.send(target),
      ])
        assert.ok(reply.status === 200 && reply.body.equals(whole.body));
      assert.equal((await ask('bytes=0-1', { 'If-None-Match': whole.headers.etag })).status, 304);
      for (const range of [`bytes=${size}-`, 'bytes=-0']) {
        const refused = await ask(range);
        assertProblem(refused, 416, /holds none/);
        assert.equal(refused.headers['content-range'], `bytes */${size}`);
      }
    }
  });
});
