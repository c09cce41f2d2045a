import assert from 'node:assert/strict';
import { after, describe } from 'node:test';
import { startDaemon } from './support/daemon.js';
import { addressOf, studioOn } from './support/studio.js';

const flags = ['--path-prefix', '/planets'];
let daemon = await startDaemon(flags);

describe('the studio, when requests fail', () => {
  const inStudio = studioOn(daemon);
  after(() => daemon.stop());

  inStudio(
    'outlasts a restart and a request that never answers',
    '?preset=noise#view=wireframe',
    async ({ page, shows }) => {
      async function enterSeed(seed) {
        await page.fill('#seed', seed);
        await page.keyboard.press('Enter');
      }
      await daemon.stop();
      await enterSeed('later');
      await page.locator('#seeds').scrollIntoViewIfNeeded();
      await page.focus('#globe');
      for (const key of '+++') await page.keyboard.press(key);
      await shows('#error', /Trying again/);
      assert.equal(await page.textContent('#title'), 'noise · 0');
      daemon = await startDaemon([...flags, '--listen', `127.0.0.1:${daemon.port}`]);
      await shows('#title', /later/);
      await shows('#stats', /tiles/);
      await page.locator('#seeds').scrollIntoViewIfNeeded();
      await page.waitForSelector('#seeds button:last-child img[src]');
      await page.waitForSelector('#error', { state: 'hidden' });

      await page.route(/planet\.json\?seed=never/, () => {});
      await Promise.all([page.waitForRequest(/seed=never/), enterSeed('never')]);
      await enterSeed('next');
      await shows('#title', /next/);
      assert.equal(addressOf(page).seed, 'next');
    },
    /net::ERR_|status of 503/,
  );
});
