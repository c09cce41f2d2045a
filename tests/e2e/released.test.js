// What users stored with edition 1 must open for ever. Add to tests/released, and change nothing there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { decodeBin } from '../../api/clients/js/index.js';
import { root } from './support/daemon.js';
import { suite } from './support/suite.js';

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
});
