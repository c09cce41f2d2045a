import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { it } from 'node:test';
import { openPage } from './support/browser.js';
import { root } from './support/daemon.js';
import { readPng, somePixels } from './support/readers.js';
import { hills } from './support/saving.js';
import { scratchFolder, suite } from './support/suite.js';

await suite(
  'the studio',
  (daemon) => {
    const home = `http://127.0.0.1:${daemon.port}/planets/`;

    // Under a path prefix, at phone width, which software rendering keeps up with.
    function inStudio(name, address, use) {
      it(name, async () => {
        const { page, errors, close } = await openPage(undefined, { width: 390, height: 700 }),
          requests = [];
        const shows = (selector, pattern) =>
          page.locator(selector).filter({ hasText: pattern }).waitFor();
        page.setDefaultTimeout(60000);
        page.on('request', (request) => requests.push(request.url()));
        try {
          await page.emulateMedia({ reducedMotion: 'reduce' });
          await page.goto(home.slice(0, -1) + address);
          await shows('#stats', /vertices/);
          await use({ page, shows, requests });
          assert.deepEqual(
            errors.filter((error) => !error.includes('400 (Bad Request)')),
            [],
          );
          assert.deepEqual(
            requests.filter(
              (url) =>
                !url.replace('blob:', '').startsWith(home.slice(0, -9)) || /:\d+\/v1/.test(url),
            ),
            [],
          );
        } finally {
          await close();
        }
      });
    }

    const middleOf = async (page) =>
      readPng(await page.screenshot({ clip: { x: 145, y: 150, width: 100, height: 100 } }));
    const colorsOf = (picture) =>
      new Set(somePixels(100, 100, 1).map((xy) => picture.at(...xy).join()));

    inStudio(
      'draws every view, reads out a point and fits a phone',
      '?preset=classic&cloud_min=1',
      async ({ page, shows }) => {
        await shows('#stats', /92,\d+ vertices · [\d.]+ MB · \d+ ms · cache/);
        await page.mouse.move(195, 200);
        await shows('#readout', /° N, .*° E · .* m (high|deep) · .*°C/);
        const pictures = new Set();
        for (const [view, ready] of [
          ['Height', /207,362/],
          ['Wireframe', /10,242/],
          ['Biome', /207,362/],
          ['Flat map', /2048 x 1024/],
          ['Climate', /207,362/],
        ]) {
          await page.getByLabel(view, { exact: true }).check();
          await shows('#stats', ready);
          await page.evaluate(
            () => new Promise((resolve) => globalThis.requestAnimationFrame(resolve)),
          );
          const picture = await middleOf(page);
          assert.ok(colorsOf(picture).size > 50, view);
          pictures.add(picture.data.toString('hex'));
        }
        assert.equal(pictures.size, 5);
        assert.equal(
          await page.evaluate(() => globalThis.document.documentElement.scrollWidth),
          390,
        );
      },
    );

    inStudio(
      'keeps the recipe in the address, seeds as text, and errors in view',
      '?preset=blank&seed=%3Cimg+src%3Dx%3E',
      async ({ page, shows, requests }) => {
        assert.equal(await page.textContent('#title'), 'blank · <img src=x>');
        await page.getByText('Planet', { exact: true }).click();
        await page.getByLabel('amplitude slider').evaluate((slider) => {
          for (let step = 1; step <= 40; step++) {
            slider.value = step / 100;
            slider.dispatchEvent(new Event('input'));
          }
          slider.dispatchEvent(new Event('change'));
        });
        await page.waitForRequest(/amplitude=0\.4&resolution=96/);
        assert.ok(
          requests.filter((url) => url.includes('amplitude')).length < 10,
          'stale requests are dropped',
        );
        assert.match(page.url(), /amplitude=0\.4$/);
        await page.getByLabel('radius', { exact: true }).fill('1,5');
        await page.keyboard.press('Enter');
        await shows('#error', /radius: "1,5".*comma/);
        await page.goBack();
        await page.waitForSelector('#error', { state: 'hidden' });
        assert.equal(await page.getByLabel('radius', { exact: true }).inputValue(), '1');
        await page.click('#random');
        await shows('#title', /blank · [a-z]+-\d+$/);
        await page.getByRole('button', { name: 'toy' }).click();
        assert.match(page.url(), /\?seed=[\w-]+&preset=toy$/);
      },
    );

    inStudio('paints, copies and downloads', "?preset=blank&seed=it's", async ({ page }) => {
      await page.getByText('Brush', { exact: true }).click();
      await page.getByLabel('brush', { exact: true }).selectOption('volcano');
      await page.mouse.click(195, 203);
      await page.waitForURL(/#strokes=/);
      const strokes = JSON.parse(
        new URLSearchParams(new URL(page.url()).hash.slice(1)).get('strokes'),
      );
      assert.deepEqual(
        [strokes[0].brush, Math.round(strokes[0].lat), Math.round(strokes[0].lon)],
        ['volcano', 20, 70],
      );
      const expected = await daemon.bytes('planet.glb', {
          body: { preset: 'blank', seed: "it's", strokes, resolution: 128 },
        }),
        cwd = scratchFolder();
      await page.getByRole('button', { name: 'Copy curl' }).click();
      execFileSync('sh', ['-c', await page.evaluate(() => navigator.clipboard.readText())], {
        cwd,
        stdio: 'pipe',
        env: { ...process.env, no_proxy: '*' },
      });
      assert.ok(fs.readFileSync(`${cwd}/planet.glb`).equals(expected));
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: 'planet.glb' }).click(),
      ]);
      assert.ok(fs.readFileSync(await download.path()).equals(expected));
    });

    inStudio('goes down to the ground by keyboard', '?preset=noise', async ({ page, shows }) => {
      await page.getByLabel('Wireframe').check();
      await page.focus('#globe');
      for (const key of ['ArrowUp', ...'+'.repeat(22)]) await page.keyboard.press(key);
      await page.waitForResponse(/tiles\/\w+\/1[4-9]\/.*glb/);
      await shows('#readout', /29\.7\d+° N/);
    });

    inStudio(
      'saves a recipe that is too long for an id, once its ground is wanted',
      `?preset=noise#strokes=${encodeURIComponent(JSON.stringify(hills(400)))}`,
      async ({ page, shows, requests }) => {
        await page.getByLabel('Wireframe').check();
        await shows('#stats', /10,242/);
        const saves = () => requests.filter((url) => url.includes('/recipes')).length;
        assert.equal(saves(), 0);
        await page.focus('#globe');
        const tile = page.waitForResponse(/p\/s[0-9a-f]{46}\/tiles\/.*glb/);
        for (const key of '+'.repeat(6)) await page.keyboard.press(key);
        assert.deepEqual([(await tile).status(), saves()], [200, 1]);
      },
    );

    it('is sent with a Content-Security-Policy', async () =>
      assert.match(
        (await daemon.send('/')).headers['content-security-policy'],
        /default-src 'none'; script-src 'self';/,
      ));

    it('is left out, with a message, where there is no npm', () => {
      const folder = scratchFolder();
      for (const tool of ['realpath', 'mkdir', 'dirname', 'touch'])
        fs.symlinkSync(`/usr/bin/${tool}`, `${folder}/${tool}`);
      assert.match(
        execFileSync(`${root}/server/web/build`, [`${folder}/studio.js`], {
          env: { PATH: folder },
          encoding: 'utf8',
        }),
        /without the studio: npm is not installed/,
      );
      assert.equal(fs.statSync(`${folder}/studio.js`).size, 0);
    });
  },
  ['--path-prefix', '/planets', '--store', scratchFolder()],
);
