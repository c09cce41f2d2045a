import assert from 'node:assert/strict';
import { it } from 'node:test';
import { fly } from './support/flight.js';
import { readPng, somePixels } from './support/readers.js';
import { suite } from './support/suite.js';

const flight = {
  recipe: 'seed=3&radius=6371000&amplitude=0.00125&ruggedness=0.9',
  options: 'resolution=32',
  place: [36, 90],
  size: 160,
  stops: [
    [3e6, 90],
    [2e4, 90],
    [3, 90],
  ],
};

await suite('3D Tiles clients', (daemon) => {
  for (const client of ['tiles', 'cesium'])
    it(`${client} flies from orbit to the ground with no hole or failed request`, async () => {
      let deepest = -1;
      for await (const { png, level, failures, errors, altitude } of fly(daemon, client, flight)) {
        const picture = readPng(png),
          colors = somePixels(picture.width, picture.height, 1).map((xy) => picture.at(...xy));
        assert.deepEqual([failures, errors], [0, []]);
        assert.ok(
          !colors.some(([red, green, blue]) => red > 200 && green < 60 && blue > 200),
          `a hole at ${altitude} m`,
        );
        assert.ok(level > deepest);
        deepest = level;
      }
      assert.equal(deepest, 20);
    });
});
