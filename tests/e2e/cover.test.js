import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertNear, suite } from './support/suite.js';

await suite('ground cover', (daemon) => {
  async function json(path, body) {
    const reply = await daemon.send(path, { body });
    assert.equal(reply.status, 200, String(reply.body));
    return JSON.parse(reply.body);
  }
  const earth = 'seed=42&radius=6371000';

  it("is in edition 2's samples, wherever there is ground", async () => {
    const points = Array.from({ length: 200 }, (_, i) => [0.8 * i - 80, ((37 * i) % 360) - 180]);
    for (const { cover, discharge, biome } of (await json(`/v2/sample?${earth}`, { points }))
      .samples) {
      assert.equal(Object.keys(cover).join(), 'rock,scree,sand,soil,grass,forest,marsh,snow,road');
      assertNear(
        Object.values(cover).reduce((a, b) => a + b),
        1,
        1e-5,
      );
      assert.equal(discharge > 0, biome === 'river');
    }
    const members = async (path) => Object.keys((await json(path)).samples[0]);
    const first = await members('/v1/sample?lat=1&lon=2');
    assert.equal(first.at(-1), 'color');
    assert.deepEqual(await members('/v2/sample?preset=gas&lat=1&lon=2'), [
      ...first,
      'koppen',
      'rain',
    ]);
  });

  it("gives a river's discharge on its course", async () => {
    const [river] = (await json(`/v2/rivers.geojson?${earth}&count=1`)).features;
    const points = river.geometry.coordinates.slice(-400).map(([lon, lat]) => [lat, lon]);
    const { samples } = await json(`/v2/sample?${earth}`, { points });
    const ratio = Math.max(...samples.map((each) => each.discharge)) / river.properties.discharge;
    assert.ok(ratio > 0.5 && ratio < 1.5, `${ratio}`);
  });

  it("names the kinds of edition 2's props", async () => {
    const kinds = async (edition) => {
      const { props } = await json(`/v${edition}/tiles/px/0/0/0/props.json?preset=classic`);
      return new Set(props.map((prop) => prop.kind));
    };
    assert.deepEqual(await kinds(1), new Set([undefined]));
    const named = await kinds(2);
    assert.ok(named.has('broadleaf') && named.has('shrub') && !named.has(undefined));
  });

  it('leaves rock to the cover unless rock_slope is given', async () => {
    const link = async (edition) =>
      JSON.stringify(
        await json(`/v${edition}/tileset.json?preset=blank&attributes=blend&rock_slope=20`),
      );
    assert.doesNotMatch(await link(1), /rock_slope/);
    assert.match(await link(2), /rock_slope=20/);
  });
});
