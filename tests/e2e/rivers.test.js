import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readPng } from './support/readers.js';
import { assertNear, assertProblem, suite } from './support/suite.js';

function assertLines(features, widestStep = 90) {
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
        assert.ok(Math.abs(lon - line[i][0]) < widestStep && height <= line[i][2]),
      );
    if (properties.part === 0) return;
    const [lon, lat, height] = before.geometry.coordinates.at(-1);
    assert.equal(Math.abs(lon), 180);
    assert.deepEqual(line[0], [-lon, lat, height]);
  });
}

await suite('rivers', (daemon) => {
  const rivers = async (query) => (await daemon.json(`rivers.geojson?${query}`)).features;

  it('are GeoJSON lines that fall, largest first, split at the date line', async () => {
    const reply = await daemon.send('/v1/rivers.geojson?seed=1&count=100000');
    assert.equal(reply.headers['content-type'], 'application/geo+json');
    const { type, features } = JSON.parse(reply.body);
    assert.equal(type, 'FeatureCollection');
    assertLines(features);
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

  const wet = 'edition=2&seed=1&radius=6371000&ocean=0&moisture=1&temperature=20';

  it('lie in the water of edition 2, down to the brooks of a window', async () => {
    const planet = 'edition=2&seed=2&radius=6371000',
      great = await rivers(`${planet}&count=3`),
      [lon, lat] = great[0].geometry.coordinates.at(-3),
      streams = await rivers(`${planet}&lat=${lat}&lon=${lon}&size=12000`);
    assertNear(streams[0].properties.discharge / great[0].properties.discharge, 1, 0.05);
    assert.ok(streams.at(-1).properties.width < 3);
    for (const { properties } of streams)
      if (properties.mouth === 'river') assert.ok(properties.joins < properties.river);
    const points = [great[0], ...streams].flatMap(({ geometry }) =>
      geometry.coordinates.filter(([lon]) => Math.abs(lon) !== 180),
    );
    const samples = await daemon.sample(
      planet,
      points.map(([lon, lat]) => [lat, lon]),
    );
    samples.forEach((sample, i) => assert.ok(sample.water > 0, `dry at ${points[i]}`));
    const few = await rivers(`${planet}&lat=${lat}&lon=${lon}&size=12000&count=5`);
    assert.deepEqual(few, streams.slice(0, few.length));
    assert.equal(few.at(-1).properties.river, 4);
  });

  it('are split where a window holds the date line or a pole', async () => {
    assertLines(await rivers(`${wet}&lat=5&lon=180&size=15000`));
    assertLines(await rivers(`${wet}&lat=90&lon=0&size=15000`), 180);
  });

  it('refuse a window in edition 1, a part of one, and one too large', async () => {
    const refused = async (query, detail, parameter) =>
      assertProblem(await daemon.send(`/v1/rivers.geojson?${query}`), 400, detail, parameter);
    await refused('lat=1&lon=2&size=0.1', /Use edition 2/, 'lat');
    await refused('edition=2&lat=1&lon=2', /size is missing/, 'size');
    await refused('edition=2&size=1', /lat is missing/, 'lat');
    await refused('edition=2&lat=1&lon=2&size=5000', /at most the radius, which is 1/, 'size');
    assert.deepEqual(await rivers('edition=2&rivers=false&lat=1&lon=2&size=0.1'), []);
    assert.deepEqual(await rivers('edition=2&ocean=1&lat=1&lon=2&size=0.1'), []);
  });
});
