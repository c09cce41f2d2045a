// What users stored with edition 1 must open for ever. Add to tests/released, and change nothing there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { decodeBin } from '../../api/clients/js/index.js';
import { assertPinsHold, hashOf, pinFiles, releasedMembers } from '../released/pins.js';
import { root } from './support/daemon.js';
import { notInShortRuns, suite } from './support/suite.js';

const folder = `${root}/tests/released/edition-1`;

await suite('edition 1', (daemon) => {
  for (const { name, id, recipe, samples, files } of JSON.parse(
    fs.readFileSync(`${folder}/planets.json`),
  ))
    it(`${name}: its id, recipe and .bin files give the same planet`, async () => {
      assert.equal((await daemon.json('planet.json', recipe)).id, id);
      const found = (
        await daemon.json(`p/${id}/sample`, { points: samples.map(({ lat, lon }) => [lat, lon]) })
      ).samples;
      samples.forEach((sample, i) => assert.deepEqual({ ...found[i], ...sample }, found[i]));
      for (const [file, resource] of Object.entries(files))
        assert.deepEqual(
          await decodeBin(fs.readFileSync(`${folder}/${file}`)),
          await decodeBin(await daemon.bytes(`p/${id}/${resource}`)),
        );
    });

  it('a pin lets a reply grow, and nothing else', async () => {
    const reply = await daemon.send('/v1/planet.json?preset=blank');
    function hashAfter(edit) {
      const content = JSON.parse(reply.body);
      edit(content);
      const send = () => ({ ...reply, body: JSON.stringify(content) });
      return hashOf({ send }, { release: 1 }, 'planet.json', releasedMembers(1));
    }
    const pinned = await hashAfter(() => {});
    for (const grow of [
      (planet) => (planet.name = 'Blank'),
      (planet) => (planet.links.atlas = 'atlas.geojson'),
      (planet) => planet.biomes.push({ id: 99 }),
    ])
      assert.equal(await hashAfter(grow), pinned);
    for (const change of [
      (planet) => delete planet.links.glb,
      (planet) => planet.biomes.unshift({ id: 99 }),
      (planet) => planet.height_range.push(0),
      (planet) => planet.atmosphere.color[2]++,
    ])
      assert.notEqual(await hashAfter(change), pinned);
  });

  for (const file of pinFiles(1))
    it(
      `${path.basename(file)}: each recipe keeps its id, and each URL its content`,
      /(routes|corners)\.txt$/.test(file) ? {} : notInShortRuns,
      () => assertPinsHold(daemon, 1, file),
    );
});
