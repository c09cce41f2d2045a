import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { binary } from './support/daemon.js';
import { assertProblem, suite } from './support/suite.js';

await suite('editions', (daemon) => {
  async function json(path, body) {
    const reply = await daemon.send(path, { body });
    assert.equal(reply.status, 200, String(reply.body));
    return JSON.parse(reply.body);
  }
  const parts = {
    preset: 'blank',
    layers: [{ type: 'craters', mask: { by: 'latitude' } }],
    strokes: [{ lat: 1, lon: 2, brush: 'flatten' }],
    palette: ['#123'],
  };

  it('takes the edition from the id, else the parameter, else the path', async () => {
    const ids = new Set();
    for (const [edition, other] of [
      [1, 2],
      [2, 1],
    ]) {
      const planet = await json(`/v${edition}/planet.json`, parts);
      assert.equal(planet.recipe.edition, edition);
      ids.add(planet.id);
      for (const [path, body] of [
        [`/V${edition}/planet.json`, parts],
        [`/v${other}/planet.json?edition=${edition}`, parts],
        [`/v${other}/planet.json`, { ...parts, edition }],
        [`/v${other}/planet.json?layers=${JSON.stringify(parts.layers)}`, planet.recipe],
        [`/v${other}/p/${planet.id}/planet.json`],
        [`/v${other}/p/${planet.id}/planet.json`, planet.recipe],
      ])
        assert.equal((await json(path, body)).id, planet.id, path);
      const disagreeing = await daemon.send(`/v${other}/p/${planet.id}/sample?edition=${other}`);
      assertProblem(disagreeing, 400, /disagrees/, 'edition');
    }
    assert.equal(ids.size, 2);
  });

  it('shares replies between the prefixes, and never between the editions', async () => {
    const status = async (prefix, more) =>
      (await daemon.send(`/${prefix}/planet.bin?preset=blank&resolution=2${more}`)).headers[
        'cache-status'
      ];
    assert.match(await status('v1', ''), /miss/);
    assert.match(await status('v2', ''), /miss/);
    assert.match(await status('v1', '&edition=2'), /hit/);
    assert.match(await status('v2', '&edition=1'), /hit/);
  });

  it("shows edition 2's default amplitude as a number, which means the same written out", async () => {
    for (const radius of [1, 1234.5, 6371000]) {
      const query = `preset=moon&radius=${radius}&summary=false`,
        { id, recipe } = await json(`/v2/planet.json?${query}`);
      assert.ok(recipe.amplitude > 0);
      const spelled = await daemon.send(`/v2/planet.json?amplitude=${recipe.amplitude}&${query}`);
      assert.equal(spelled.headers['cache-status'], 'planetd; hit');
      await json(`/v2/p/${id}/planet.json?amplitude=${recipe.amplitude}&summary=false`);
      const other = await json(`/v2/planet.json?${query}&amplitude=0.3`);
      assert.deepEqual([other.recipe.amplitude, other.id === id], [0.3, false]);
      const disagreeing = await daemon.send(`/v2/p/${id}/planet.json?amplitude=0.3`);
      assertProblem(disagreeing, 400, new RegExp(`which has ${recipe.amplitude}`), 'amplitude');
    }
  });

  it("lists each edition's presets, and lets no cache keep them unchecked", async () => {
    for (const [path, edition] of [
      ['/v1/presets?_=1', 1],
      ['/v2/presets', 2],
      ['/v1/presets?edition=2', 2],
    ]) {
      const { headers, body } = await daemon.send(path);
      assert.equal(headers['cache-control'], 'no-cache');
      assert.equal(
        (await daemon.send(path, { headers: { 'If-None-Match': headers.etag } })).status,
        304,
      );
      const { presets } = JSON.parse(body);
      assert.ok(presets.every(({ recipe }) => recipe.edition === edition && recipe.amplitude >= 0));
      const planet = await json(`/v${edition}/planet.json?preset=toy`);
      assert.deepEqual(presets.find(({ name }) => name === 'toy').recipe, planet.recipe);
    }
  });

  it('links to the same edition from either prefix', async () => {
    const base = 'http://x/v1/tileset.json?edition=2&preset=blank',
      { root } = await json(base.slice(8)),
      link = new URL(root.children[0].content.uri, base).pathname;
    assert.ok(
      (await daemon.send(link)).body.equals(
        (await daemon.send('/v2/tiles/px/0/0/0.glb?preset=blank')).body,
      ),
    );
    assert.equal((await json(link.replace(/tiles.*/, 'planet.json'))).recipe.edition, 2);
  });

  it('words its refusals for the prefix that was used', async () => {
    assertProblem(await daemon.send('/v2/planet.gbl'), 404, /Under \/v2\//);
    assertProblem(await daemon.send('/v1/planet.gbl'), 404, /Under \/v1\//);
    assertProblem(await daemon.send('/v3/planet.glb'), 404, /lack its \/v2\//);
    assertProblem(await daemon.send('/v2/planet.glb?id=x'), 400, /\/v2\/p\/ID/, 'id');
    assertProblem(await daemon.send('/v2/planet.glb?edition=3'), 400, /from 1 to 2/, 'edition');
  });

  it('counts requests by route and by edition', async () => {
    const counts = () =>
      Promise.all(
        [
          'planetd_requests_total{route="planet.stl",status="200"}',
          'planetd_edition_requests_total{edition="2"}',
        ].map((name) => daemon.metric(name)),
      );
    const [, before] = await counts();
    for (let i = 0; i < 20; i++) await daemon.send('/v2/planet.stl?preset=blank&resolution=1');
    // A request is counted once its reply has gone.
    let after;
    while ((after = await counts())[0] < 20);
    assert.equal(after[0], 20);
    assert.ok(after[1] >= before + 20);
  });

  it('is the same through planetd get, where no prefix means /v1/', () => {
    const get = (target) => JSON.parse(execFileSync(binary, ['get', target], { maxBuffer: 1e8 }));
    assert.equal(get('/v2/planet.json?preset=blank').recipe.edition, 2);
    assert.equal(get('http://x/v2/presets').presets[0].recipe.edition, 2);
    assert.equal(get('planet.json?preset=blank').recipe.edition, 1);
    assert.ok(get('/v2/openapi.json').paths['/v2/planet.glb']);
  });
});
