import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readPng } from './support/readers.js';
import { assertNear, suite } from './support/suite.js';

await suite('rivers', (daemon) => {
  const rivers = async (query) => (await daemon.json(`rivers.geojson?${query}`)).features;

  it('are GeoJSON lines that fall, largest first, split at the date line', async () => {
    const reply = await daemon.send('/v1/rivers.geojson?seed=1&count=100000');
    assert.equal(reply.headers['content-type'], 'application/geo+json');
    const { type, features } = JSON.parse(reply.body);
    assert.equal(type, 'FeatureCollection');
    assert.ok(features.some(({ properties }) => properties.part > 0));
    features.forEach(({ geometry, properties }, index) => {
      const line = geometry.coordinates,
        before = features[index - 1];
      assert.equal(geometry.type, 'LineString');
      assert.ok(
        line.length >= 2 && properties.discharge <= (before?.properties.discharge ?? Infinity),
      );
      line
        .slice(1)
        .forEach(([lon, , height], i) =>
          assert.ok(Math.abs(lon - line[i][0]) < 90 && height <= line[i][2]),
        );
      if (properties.part === 0) return;
      const [lon, lat, height] = before.geometry.coordinates.at(-1);
      assert.equal(Math.abs(lon), 180);
      assert.deepEqual(line[0], [-lon, lat, height]);
    });
  });

  it('show in queries and in the water map', async () => {
    const [{ geometry }] = await rivers('seed=2&radius=6371000&count=1');
    const line = geometry.coordinates.slice(geometry.coordinates.length >> 1, -1);
    const samples = await daemon.sample(
      'seed=2&radius=6371000',
      line.map(([lon, lat]) => [lat, lon]),
    );
    samples.forEach((sample, i) => assertNear(sample.height + sample.water, line[i][2], 5));
    assert.ok(samples.some((sample) => sample.biome === 'river'));
    const map = readPng(await daemon.bytes('maps/water.png?seed=2&width=2048'));
    for (const [lon, lat] of line)
      assert.ok(
        map.at(Math.floor(((lon + 180) * 2048) / 360), Math.floor(((90 - lat) * 2048) / 360))[0] >
          20,
      );
  });

  it('are an empty list where there are none', async () => {
    assert.deepEqual(await rivers('rivers=false'), []);
    assert.deepEqual(await rivers('ocean=0'), []);
    assert.deepEqual(await rivers('ocean=1'), []);
  });
});
