// Tests of the studio: under a path prefix, on a small phone, which software rendering keeps up with.
import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { openPage, PATIENCE_MS } from './browser.js';
import { until } from './suite.js';

export const addressOf = (page) => {
  const { search, hash } = new URL(page.url());
  return Object.fromEntries([
    ...new URLSearchParams(search),
    ...new URLSearchParams(hash.slice(1)),
  ]);
};

export const drawn = (page) =>
  page.waitForSelector('#globe:is([aria-busy=false], [hidden])', { state: 'attached' });

// A frame of the ground takes seconds in software. Those that come during `act` put no pixels on
// the canvas, and then one does.
export async function unwatched(page, act) {
  const watch = await page.evaluateHandle(() => {
    const gl = globalThis.document.getElementById('globe').getContext('webgl2'),
      calls = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'];
    for (const name of calls) gl[name] = () => {};
    return () => calls.forEach((name) => delete gl[name]);
  });
  await act();
  await watch.evaluate((again) => again());
  await page.dispatchEvent('#globe', 'wheel', { deltaY: 0 });
  await drawn(page);
}

// Gives a function that defines a test, which opens an address or what a function makes of it.
// The tests share one browser. The page may log the failures of requests that match `expected`.
export function studioOn(daemon, viewport = { width: 320, height: 640 }) {
  const origin = `http://127.0.0.1:${daemon.port}/`;
  let opened;
  after(async () => (await opened)?.close());
  return (name, address, use, expected = /400 \(Bad Request\)/) =>
    it(name, async () => {
      const browser = (await (opened ??= openPage())).page.context().browser();
      const page = await browser.newPage({
        viewport,
        permissions: ['clipboard-read', 'clipboard-write'],
        reducedMotion: 'reduce',
        hasTouch: true,
      });
      const errors = [],
        requests = [],
        notices = [];
      // Gives the text that matched, which may have changed since.
      async function shows(selector, pattern) {
        const node = page.locator(selector).filter({ hasText: pattern, visible: true });
        return node.textContent();
      }
      // A notice passes, so each is kept.
      const announces = (pattern) => until(() => notices.some((text) => pattern.test(text)));
      page.setDefaultTimeout(PATIENCE_MS);
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('request', (request) => requests.push(request.url()));
      try {
        await page.goto(
          `${origin}planets${typeof address === 'string' ? address : await address()}`,
        );
        await page.waitForSelector('#downloads button', { state: 'attached' });
        await page.exposeFunction('keepNotice', (text) => notices.push(text));
        await page.locator('#notice').evaluate((notice) => {
          const keep = () => globalThis.keepNotice(notice.innerText);
          new globalThis.MutationObserver(keep).observe(notice, { childList: true });
        });
        await use({ page, shows, announces, requests });
        assert.deepEqual(
          errors.filter((error) => !expected.test(error)),
          [],
        );
        assert.deepEqual(
          requests.filter((url) => !url.startsWith(`${origin}planets`) && !url.startsWith('blob:')),
          [],
        );
      } finally {
        await page.close();
      }
    });
}
