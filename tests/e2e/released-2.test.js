// Edition 2, saved ids, and the routes that came with them. Add to tests/released, and change nothing there.
import path from 'node:path';
import { it } from 'node:test';
import { assertPinsHold, pinFiles, pinFlags } from '../released/pins.js';
import { notInShortRuns, suite } from './support/suite.js';

await suite(
  'edition 2',
  (daemon) => {
    for (const file of pinFiles(2))
      it(
        `${path.basename(file)}: each recipe keeps its id, and each URL its content`,
        file.endsWith('images.txt') ? {} : notInShortRuns,
        () => assertPinsHold(daemon, 2, file),
      );
  },
  pinFlags(),
);
