// What strokes cost.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { hills, save } from './support/saving.js';
import { scratchFolder, suite } from './support/suite.js';

await suite(
  'editing',
  (daemon) => {
    it('fits a list of strokes once, however it is sent', async () => {
      const recipe = { edition: 1, preset: 'blank', seed: 'once', strokes: hills(500) },
        before = await daemon.metric('planetd_strokes_fitted_total'),
        id = await save(daemon, recipe);
      await Promise.all(
        [0, 1, 2, 3].flatMap((x) => [
          daemon.bytes(`tiles/px/2/${x}/0.bin`, { body: recipe }),
          daemon.bytes(`p/${id}/tiles/px/2/${x}/1.bin`),
        ]),
      );
      assert.equal(await daemon.metric('planetd_strokes_fitted_total'), before + 1);
    });
  },
  ['--store', scratchFolder()],
);
