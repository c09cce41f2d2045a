import assert from 'node:assert/strict';
import { it } from 'node:test';
import { loadMeshes, readPng } from './support/readers.js';
import { assertNear, assertProblem, suite } from './support/suite.js';

await suite('star systems', (daemon) => {
  const systemOf = (query) => daemon.json(`system.json?edition=2&${query}`);

  it('build no world, and follow their options', async () => {
    const system = await systemOf('seed=Tau%20Ceti&star=m&planets=12&habitable=yes');
    assert.equal(await daemon.metric('planetd_worlds_built_total'), 0);
    assert.deepEqual([system.star.class, system.bodies.length], ['M', 12]);
    assert.equal(system.bodies.find(({ habitable }) => habitable).spin, 'locked');
    assert.notDeepEqual(await systemOf('seed=1'), await systemOf('seed=2'));
  });

  it('give each body a name of its own, and an id that agrees with it', async () => {
    const { bodies, belt } = await systemOf('seed=4&star=G&planets=7');
    const all = [...bodies, ...bodies.flatMap(({ moons }) => moons), ...belt.asteroids];
    assert.ok(all.length > 12);
    for (const member of ['name', 'id'])
      assert.equal(new Set(all.map((body) => body[member])).size, all.length);
    for (const body of all) {
      const { recipe } = await daemon.json(`p/${body.id}/planet.json?summary=false`);
      assert.deepEqual(
        [recipe.preset, recipe.radius, recipe.tilt, recipe.sunlight],
        [body.preset, body.radius, body.tilt, Math.min(body.sunlight, 10)],
      );
      assertNear(recipe.pressure * 1e5, body.pressure, 1e-3);
    }
  });

  it('refuse what they cannot take', async () => {
    for (const [target, detail, parameter] of [
      ['/v2/system.json?star=Q', /O, B, A, F, G, K or M/, 'star'],
      ['/v2/system.json?planets=13', /1 to 12/, 'planets'],
      ['/v2/system.json?ocean=0.5', /ocean/, 'ocean'],
      ['/v1/system.json', /edition 2/, 'edition'],
    ])
      assertProblem(await daemon.send(target), 400, detail, parameter);
  });

  it("have a rings texture that matches the mesh's rings, as a strip or a square", async () => {
    const planet = 'preset=gas&seed=3&edition=2';
    const strip = readPng(await daemon.bytes(`maps/rings.png?${planet}&strip=true&width=85`)),
      square = readPng(await daemon.bytes(`maps/rings.png?${planet}&width=440`));
    assert.deepEqual([strip.height, square.height], [1, 440]);
    assert.deepEqual([square.at(220, 220)[3], square.at(0, 0)[3]], [0, 0]);
    for (let x = 0; x < 85; x++)
      strip.at(x, 0).forEach((value, i) => assertNear(square.at(355 + x, 220)[i], value, 2));
    const meshes = await loadMeshes(
      await daemon.bytes(`planet.glb?${planet}&rings=1&resolution=2`),
    );
    const { position, color } = meshes.find(({ name }) => name === 'rings').geometry.attributes;
    const fine = readPng(await daemon.bytes(`maps/rings.png?${planet}&strip=true&width=4096`));
    for (let i = 0; i < position.count; i += 97) {
      const outward = (Math.hypot(position.getX(i), position.getZ(i)) - 1.35) / 0.85;
      const x = Math.max(0, Math.min(4095, Math.floor(outward * 4096)));
      assertNear(fine.at(x, 0)[3] / 255, color.getW(i), 0.03);
    }
  });
});
