import assert from 'node:assert/strict';
import { it } from 'node:test';
import { withDaemon } from './support/daemon.js';
import { readPng } from './support/readers.js';
import { assertProblem, notInShortRuns, suite } from './support/suite.js';

await suite('view.png', (daemon) => {
  const view = (query) => daemon.bytes(`view.png?${query}`);
  const earth = 'edition=2&seed=3&radius=6371000';

  it('is 16:9 unless a height is given', async () => {
    for (const [query, size] of [
      ['', [1024, 576]],
      ['width=16', [16, 9]],
      ['width=33&height=70', [33, 70]],
      ['width=4096&height=1', [4096, 1]],
    ]) {
      const { width, height } = readPng(await view(`preset=blank&${query}`));
      assert.deepEqual([width, height], size);
    }
  });

  it("takes its edition from the prefix, and an id's from the id", async () => {
    const second = (await daemon.send('/v2/view.png?width=64')).body;
    const { id } = await daemon.json('planet.json?edition=2');
    assert.deepEqual(await daemon.bytes(`p/${id}/view.png?width=64`), second);
    assert.notDeepEqual(await view('width=64'), second);
  });

  it('changes with every option', async () => {
    const seen = new Set();
    for (const option of [
      '',
      'lat=10&lon=20',
      'lat=10&lon=21',
      'lat=11&lon=20',
      'heading=200',
      'pitch=-40',
      'fov=30',
      'sun_azimuth=10',
      'sun_elevation=3',
      'altitude=1e6',
      'altitude=1e6&clouds=false',
      'altitude=1e6&time=20',
      'altitude=2&amplitude=0&ocean=0',
      'altitude=2&amplitude=0&ocean=0&trees=false',
    ]) {
      const query = `edition=2&preset=classic&radius=6371000&width=96&${option}`;
      const picture = (await view(query)).toString('base64');
      assert.ok(!seen.has(picture), option);
      seen.add(picture);
    }
  });

  it('stands at the poles, on the ground and in deep space', async () => {
    for (const place of ['lat=90&lon=0', 'lat=-90&lon=360', 'lat=0&lon=-180'])
      for (const altitude of [0, 4e5, 6.371e8]) {
        const query = `${earth}&width=32&${place}&altitude=${altitude}&fov=${altitude > 1e8 ? 4 : 140}`;
        const png = readPng(await view(query));
        assert.ok(Math.max(...png.at(16, altitude > 1e8 ? 9 : 17).slice(0, 3)) > 20, query);
      }
  });

  it('names the cause of a refusal', async () => {
    for (const [query, detail, parameter] of [
      ['lat=10', /Give both lat and lon, or neither/, 'lon'],
      ['lon=10', /Give both lat and lon, or neither/, 'lat'],
      ['lat=91&lon=0', /from -90 to 90/, 'lat'],
      ['altitude=-1', /from 0 to/, 'altitude'],
      ['altitude=300', /at most 100 radii, which is 100 metres with a radius of 1\./, 'altitude'],
      ['heading=north', /a number/, 'heading'],
      ['pitch=100', /from -90 to 90/, 'pitch'],
      ['fov=180', /from 1 to 140/, 'fov'],
      ['width=8', /from 16 to 4096/, 'width'],
      ['height=5000', /to 4096/, 'height'],
      ['sun_elevation=nan', /a number/, 'sun_elevation'],
      ['zoom=2', /zoom/, 'zoom'],
    ])
      assertProblem(await daemon.send(`/v2/view.png?${query}`), 400, detail, parameter);
  });

  it('gives the same bytes whatever the threads and the kernel', notInShortRuns, async () => {
    const queries = [
      'edition=2&preset=classic&radius=6371000&altitude=2',
      `${earth}&altitude=3000`,
      'edition=2&preset=moon&radius=1737400&altitude=2',
      'edition=2&preset=ice&radius=1560800&altitude=300',
      'preset=lava',
    ];
    const fetchAll = (own) =>
      Promise.all(queries.map((query) => own.bytes(`view.png?width=96&${query}`)));
    const expected = await withDaemon(['--threads', '1', '--isa', 'scalar'], fetchAll);
    (await withDaemon(['--threads', '5'], fetchAll)).forEach((bytes, i) =>
      assert.ok(bytes.equals(expected[i]), queries[i]),
    );
  });
});
