import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { openPage } from './support/browser.js';
import { EARTH } from './support/places.js';
import { assertValidGltf, glbJson, readPng } from './support/readers.js';
import {
  assertNear,
  assertProblem,
  notInShortRuns,
  scratchFolder,
  suite,
} from './support/suite.js';

const earth = `edition=2&seed=3&radius=${EARTH}`,
  file = path.join(scratchFolder(), 'shapes.geojson');

// GDAL's verdict on a collection, and its area in square degrees.
function survey(bytes, { where = '1', unites = true } = {}) {
  fs.writeFileSync(file, bytes);
  const sql = `SELECT SUM(ST_IsValid(geometry) != 1) AS invalid, SUM(ST_Area(geometry)) AS sum,
    SUM(ST_IsPolygonCCW(geometry) != 1) AS clockwise, ${unites ? 'ST_Area(ST_Union(geometry))' : 0} AS covered
    FROM shapes WHERE ${where}`;
  const { stdout, stderr } = spawnSync('ogrinfo', ['-q', '-dialect', 'sqlite', '-sql', sql, file], {
    encoding: 'utf8',
  });
  assert.equal(stderr, '');
  return Object.fromEntries(
    [...stdout.matchAll(/(\w+) \(\w+\) = (\S+)/g)].map(([, name, value]) => [name, Number(value)]),
  );
}

function assertCutAtTheDateLine({ features }) {
  for (const { geometry } of features)
    for (const ring of geometry.coordinates.flat(geometry.type === 'Polygon' ? 0 : 1)) {
      assert.deepEqual(ring[0], ring.at(-1));
      ring.forEach(([lon, lat], i) => {
        const step = Math.abs(lon - ring.at(i - 1)[0]);
        if (Math.abs(lon) > 180 || Math.abs(lat) > 90 || step > 90) assert.fail(`${lon}, ${lat}`);
      });
    }
}

await suite('the atlas and the board', (daemon) => {
  const propertiesOf = async (resource) =>
    (await daemon.json(resource)).features.map(({ properties }) => properties);

  const islands = [90, 0, -90].map((lat) => ({ lat, lon: 180, size: 25, height: 2 }));
  for (const [what, recipe] of Object.entries({
    'an earth': { seed: 3 },
    'islands on the poles and the date line': { preset: 'classic', ocean: 0.9, strokes: islands },
    'a scatter of specks': { preset: 'noise', frequency: 12, ocean: 0.5 },
    'a planet that is all land': { preset: 'moon' },
  }))
    it(
      `draw ${what} as polygons that GDAL finds valid`,
      recipe.frequency ? notInShortRuns : {},
      async () => {
        const body = { edition: 2, count: 20000, ...recipe },
          bytes = await daemon.bytes('atlas.geojson', { body });
        assertCutAtTheDateLine(JSON.parse(bytes));
        const all = survey(bytes, { unites: false }),
          { sum, covered } = survey(bytes, { where: "kind IN ('landmass', 'sea')" });
        assert.deepEqual([all.invalid, all.clockwise], [0, 0]);
        assertNear(sum, covered, 0.5, 'land and sea together');
        assert.ok(covered > (recipe.frequency ? 0.8 : 0.995) * 360 * 180, String(covered));
      },
    );

  it('name everything once, and join up by ids and colours', async () => {
    const atlas = await propertiesOf(`atlas.geojson?${earth}`),
      rivers = await propertiesOf(`rivers.geojson?${earth}&count=8`),
      { sites } = await daemon.json(`sites.json?${earth}&count=20`);
    const names = [...atlas, ...atlas.map(({ peak }) => peak), ...sites]
      .concat(rivers.filter(({ part }) => part === 0))
      .filter(Boolean)
      .map(({ name }) => name);
    assert.equal(new Set(names).size, names.length);
    assert.equal(new Set(atlas.map(({ id }) => id)).size, atlas.length);
    assert.deepEqual(
      await propertiesOf(`atlas.geojson?${earth}&count=7&geometry=point`),
      atlas.slice(0, 7),
    );
    assert.equal(atlas.find(({ river }) => river === 0).name, `${rivers[0].name} Basin`);

    const map = readPng(await daemon.bytes(`maps/basin.png?${earth}&width=720`));
    for (const { lat, lon, color } of atlas.filter(({ kind }) => kind === 'basin').slice(0, 20)) {
      const [x, y] = [2 * (lon + 180), Math.min(2 * (90 - lat), 359)].map(Math.floor);
      assert.deepEqual(map.at(x, y).slice(0, 3), color);
    }
    const { summary } = await daemon.json(`planet.json?${earth}`);
    assert.equal(summary.landmasses, atlas.filter(({ kind }) => kind === 'landmass').length);
    assert.ok(names.includes(summary.highest_peak.name));
    assert.ok(summary.habitable_share > 0.3 && summary.habitable_share < 0.95);
    assert.equal((await daemon.json(`planet.json?${earth}&summary=false`)).summary, undefined);
  });

  it('give the same cells as JSON, GeoJSON and glTF, with starts and sites on them', async () => {
    const board = `${earth}&grid=hex&count=642`,
      { cells } = await daemon.json(`cells.json?${board}`),
      glb = await daemon.bytes(`cells.glb?${board}`);
    const shapeless = structuredClone(cells);
    for (const cell of shapeless) for (const member of ['center', 'polygon']) delete cell[member];
    assert.deepEqual(await propertiesOf(`cells.geojson?${board}`), shapeless);
    await assertValidGltf(glb);
    assert.deepEqual(glbJson(glb).nodes.find(({ extras }) => extras).extras.cells, shapeless);

    const landmasses = await propertiesOf(`atlas.geojson?${earth}&kinds=landmass&geometry=point`);
    for (const { land, landmass } of cells)
      assert.equal(
        landmasses.some(({ id }) => id === landmass),
        land,
      );
    const worth = ({ fertility, land_share, resources, discharge }) =>
      fertility + 0.1 * land_share + 0.25 * (resources.length + (discharge > 0));
    const { starts, reach } = await daemon.json(`starts.json?${board}&players=3`);
    assert.deepEqual([starts.length, reach], [3, 1]);
    for (const { cell, score } of starts) {
      const sum = [cell, ...cells[cell].neighbors].reduce((all, id) => all + worth(cells[id]), 0);
      assertNear(score, sum, 0.01);
    }
    const { sites } = await daemon.json(`sites.json?${earth}&count=5&grid=hex&cells=642`);
    assert.ok(sites.some(({ cell }) => cell !== null));
    assert.ok(sites.every(({ cell }) => cell === null || cells[cell].land));
  });

  it('tile the map with valid cells, of any size', async () => {
    for (const board of [
      'count=4',
      'count=9',
      'count=500',
      'grid=hex&count=12',
      'grid=hex&count=362',
    ]) {
      const bytes = await daemon.bytes(`cells.geojson?preset=blank&${board}`),
        { invalid, clockwise, sum, covered } = survey(bytes);
      assertCutAtTheDateLine(JSON.parse(bytes));
      assert.deepEqual([invalid, clockwise], [0, 0]);
      for (const area of [sum, covered]) assertNear(area, 360 * 180, 0.01, board);
    }
  });

  it('say why there are no starts, and refuse what they cannot take', async () => {
    for (const [query, reason] of [
      ['ocean=1', /No cell has land/],
      ['count=42&players=64', /too few cells to start on: \d+, for 64/],
      ['count=1000&players=50', /degrees apart.*Lower players/],
    ]) {
      const reply = await daemon.json(`starts.json?edition=2&preset=toy&${query}`);
      assert.deepEqual(reply.starts, []);
      assert.match(reply.reason, reason);
    }
    for (const [target, detail, parameter] of [
      ['/v1/atlas.geojson', /edition 2/, 'edition'],
      ['/v1/starts.json', /edition 2/, 'edition'],
      ['/v1/maps/basin.png', /edition 2/, 'layer'],
      ['/v2/atlas.geojson?kinds=lakes', /landmass, sea, lake, range or basin/, 'kinds'],
      ['/v2/starts.json?players=65', /1 to 64/, 'players'],
      ['/v2/sites.json?grid=hex', /cells is missing/, 'cells'],
    ])
      assertProblem(await daemon.send(target), 400, detail, parameter);
  });

  it('add a layer of labels to a style', async () => {
    const hasLabels = async (labels) =>
      (await daemon.json(`style.json?${earth}&labels=${labels}`)).layers.some(
        ({ type }) => type === 'symbol',
      );
    assert.deepEqual([await hasLabels(true), await hasLabels(false)], [true, false]);
    const { layers, sources } = await daemon.json(`style.json?${earth}`),
      riversOf = (id) => sources[layers.find((layer) => layer.id === id).source].data;
    assert.equal(riversOf('river-lines'), riversOf('river-labels'));
  });

  it('label a MapLibre map with no font server', notInShortRuns, async () => {
    const [ocean] = await propertiesOf(`atlas.geojson?${earth}&kinds=sea&count=1`);
    const { page, errors, close } = await openPage('web-map', { width: 200, height: 120 });
    try {
      const inked = [];
      for (const labels of [true, false]) {
        const style = `http://127.0.0.1:${daemon.port}/v2/style.json?${earth}&layer=basin&width=128&labels=${labels}`;
        await page.evaluate(
          (words) => globalThis.showMapLibre(...words),
          [style, { center: [ocean.lon, ocean.lat], zoom: 3 }],
        );
        const { data } = readPng(await page.screenshot());
        inked.push(data.filter((value, i) => i % 4 === 2 && value > 200).length);
      }
      assert.deepEqual(errors, []);
      assert.ok(inked[0] > 100 && inked[1] === 0, String(inked));
    } finally {
      await close();
    }
  });
});
