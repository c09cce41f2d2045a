import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { it } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { root } from './support/daemon.js';
import { readPng, somePixels } from './support/readers.js';
import { hills } from './support/saving.js';
import { addressOf, drawn, studioOn } from './support/studio.js';
import { assertNear, scratchFolder, suite, until } from './support/suite.js';

await suite(
  'the studio',
  (daemon) => {
    const inStudio = studioOn(daemon);

    const middleOf = async (page) =>
      readPng(await page.screenshot({ clip: { x: 110, y: 150, width: 100, height: 100 } }));
    const colorsOf = (picture) =>
      new Set(somePixels(100, 100, 1).map((xy) => picture.at(...xy).join()));

    inStudio(
      'draws every view, reads out a point and fits a phone',
      '?preset=classic&cloud_min=1',
      async ({ page, shows }) => {
        await shows('#stats', /23,\d+ vertices · [\d.]+ MB · \d+ ms · cache/);
        await page.mouse.move(160, 200);
        await shows('#readout', /° N, .*° E · .* m (high|deep) · .*°C/);
        const pictures = new Set();
        for (const [view, ready] of [
          ['Height', /51,842/],
          ['Wireframe', /10,242/],
          ['Biome', /51,842/],
          ['Flat map', /2048 x 1024/],
          ['Climate', /51,842/],
        ]) {
          await page.getByLabel(view, { exact: true }).check();
          await shows('#stats', ready);
          await drawn(page);
          const picture = await middleOf(page);
          assert.ok(colorsOf(picture).size > 50, view);
          pictures.add(picture.data.toString('hex'));
        }
        assert.equal(pictures.size, 5);
        assert.equal(
          await page.evaluate(() => globalThis.document.documentElement.scrollWidth),
          320,
        );
        const box = (selector) => page.locator(selector).boundingBox(),
          [globe, views, legend] = await Promise.all(['#globe', '#views', '#legend'].map(box));
        assert.ok(views.y + views.height <= globe.y && globe.y + globe.height <= legend.y);
        assert.ok((await page.getByLabel('Colour').boundingBox()).x >= 0);
        const scale = (await shows('#legend', /°C.*arid.*sea/)).match(/-?\d+/g).map(Number),
          points = somePixels(72, 36, 1).map(([x, y]) => [87.5 - 5 * y, 5 * x - 180]);
        const onLand = (await daemon.sample('preset=classic', points))
          .filter(({ height }) => height >= 0)
          .map(({ temperature }) => temperature);
        assertNear(scale[0], Math.min(...onLand), 5, 'the coldest land');
        assertNear(scale.at(-1), Math.max(...onLand), 5, 'the warmest land');
      },
    );

    inStudio(
      'finds the place under a pointer that comes before the planet, or before a frame',
      '?preset=blank#view=wireframe',
      async ({ page, shows }) => {
        await page.addInitScript(() => (globalThis.requestAnimationFrame = () => 0));
        const held = [];
        await page.route(/planet\.glb/, (route) => held.push(route), { times: 1 });
        await page.reload();
        await until(() => held.length > 0);
        await page.hover('#globe');
        await held[0].continue();
        await shows('#readout', /^(19\.[5-9]|20\.[0-4])\d+° N, .*°C/);
        await page.press('#globe', 'ArrowUp');
        await page.getByText('Brush', { exact: true }).click();
        await page.getByLabel('brush', { exact: true }).selectOption('hill');
        await page.click('#globe');
        await page.waitForURL(/strokes=/);
        assertNear(JSON.parse(addressOf(page).strokes)[0].lat, 30, 0.5);
      },
    );

    inStudio(
      'keeps the recipe in the address, seeds as text, and errors in view',
      '?preset=blank&seed=%3Cimg+src%3Dx%3E',
      async ({ page, shows, requests }) => {
        assert.equal(await page.textContent('#title'), 'blank · <img src=x>');
        await page.getByText('Planet', { exact: true }).click();
        const { id } = await daemon.json(
          'planet.json?preset=blank&seed=%3Cimg+src%3Dx%3E&amplitude=0.4&summary=false',
        );
        await page.getByLabel('amplitude slider').evaluate((slider) => {
          for (let step = 1; step <= 40; step++) {
            slider.value = step / 100;
            slider.dispatchEvent(new Event('input'));
          }
          slider.dispatchEvent(new Event('change'));
        });
        await until(() =>
          requests.some((url) => /glb.*resolution=48/.test(url) && url.includes(id)),
        );
        await page.waitForURL(/amplitude/);
        // The last value is asked for many times, as the thumbnails follow it.
        const stale = requests.filter((url) => /amplitude=(?!0\.4(&|$))/.test(url));
        assert.ok(stale.length < 4, `stale requests are not dropped: ${stale}`);
        assert.match(page.url(), /amplitude=0\.4$/);
        await page.getByLabel('radius', { exact: true }).fill('1,5');
        await page.keyboard.press('Enter');
        await shows('#error', /radius: "1,5".*comma/);
        assert.doesNotMatch(page.url(), /radius/);
        await page.getByLabel('radius', { exact: true }).blur();
        await page.goBack();
        await page.waitForSelector('#error', { state: 'hidden' });
        assert.equal(await page.getByLabel('radius', { exact: true }).inputValue(), '1');
        await page.press('#seed', 'Tab');
        const { outlineColor, backgroundColor } = await page
          .locator('#random:focus-visible')
          .evaluate((button) => ({ ...globalThis.getComputedStyle(button) }));
        assert.notEqual(outlineColor, backgroundColor);
        await page.click('#random');
        await shows('#title', /blank · [a-z]+-\d+$/);
        await page.getByRole('button', { name: 'toy' }).click();
        await page.waitForURL(/\?seed=[\w-]+&preset=toy&edition=1$/);
      },
    );

    inStudio(
      'paints, copies and downloads',
      "?preset=blank&seed=it's",
      async ({ page, shows, announces }) => {
        await page.getByText('Brush', { exact: true }).click();
        await page.getByLabel('brush', { exact: true }).selectOption('volcano');
        const size = page.locator('#brush').getByLabel('size', { exact: true });
        await size.fill('0,5');
        await page.click('#globe');
        await shows('#error', /"0,5" has a comma/);
        assert.equal(await size.getAttribute('aria-invalid'), 'true');
        await size.fill('20');
        for (const button of ['right', 'middle', 'left']) await page.click('#globe', { button });
        await announces(/Added: volcano at [\d.]+° N/);
        await page.waitForURL(/#strokes=/);
        const strokes = JSON.parse(addressOf(page).strokes);
        assert.equal(strokes.length, 1);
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

        await page.getByRole('button', { name: 'Copy code' }).click();
        const [, folder] = /npm install PLANETD(\S+)/.exec(await page.inputValue('#snippet'));
        assert.equal(
          JSON.parse(fs.readFileSync(`${root}${folder}/package.json`)).name,
          'planetd-client',
        );
        await page.getByLabel('resolution', { exact: true }).fill('many');
        await page.getByRole('button', { name: 'planet.stl' }).click();
        await shows('#error', /resolution/);
        await page.getByLabel('resolution', { exact: true }).fill('8');
        await page.keyboard.press('Enter');
        await page.waitForSelector('#error', { state: 'hidden' });
        const preview = page.waitForRequest(/preview\.png.*width=2048&lat=20&lon=70$/);
        await page.getByRole('button', { name: 'preview.png' }).click();
        await preview;
        await page.getByLabel('brush', { exact: true }).selectOption('flatten');
        assert.equal(await page.getByLabel('height', { exact: true }).inputValue(), '');
      },
    );

    inStudio(
      "opens in edition 2 at Earth's size, within a megabyte",
      '#view=wireframe',
      async ({ page, shows, requests }) => {
        await page.mouse.move(160, 200);
        await shows('#readout', /[1-9][\d,.]* m (high|deep).*°C/);
        assert.ok(
          requests.some((url) => /planet\.json\?seed=3&edition=2&radius=6371000/.test(url)),
        );
        await page.goto('about:blank');
        requests.length = 0;
        await page.route(/openapi/, () => {});
        await page.goto(`http://127.0.0.1:${daemon.port}/planets/`);
        await shows('#title', /earth · 3/);
        const first = requests.slice(0, 1 + requests.findIndex((url) => url.includes('.glb')));
        let bytes = 0;
        for (const url of first)
          bytes += (await daemon.send(url.replace(/^.*?:\d+/, ''))).body.length;
        assert.ok(bytes > 500e3 && bytes <= 1e6, `${bytes} bytes`);
      },
    );

    inStudio(
      'opens the field at fault in a bad link, and keeps the rest',
      '?preset=moon&edition=2&octaves=99&radius=1737400#view=height',
      async ({ page, shows }) => {
        const octaves = page.getByLabel('octaves', { exact: true });
        await shows('#error', /octaves/);
        await octaves.waitFor();
        assert.deepEqual(
          [await octaves.inputValue(), await octaves.getAttribute('aria-invalid')],
          ['99', 'true'],
        );
        assert.equal(await page.getByText('Tectonics').isVisible(), false);
        const swatches = await page
          .locator('#legend i')
          .evaluateAll((all) => all.map(({ style }) => style.background.match(/\d+/g).map(Number)));
        assert.ok(swatches.length > 2 && swatches.every(([, green, blue]) => blue <= green));
        await octaves.fill('9');
        await page.keyboard.press('Enter');
        await page.waitForURL(/radius=1737400&octaves=9#/);
        assert.equal(await page.isVisible('#error'), false);
      },
    );

    inStudio(
      'loses no work to sliders, presets or a scrolling finger',
      '?preset=blank&temperature=5#view=wireframe&palette=["%23f00","%2300f"]',
      async ({ page, shows, requests }) => {
        const entries = () => page.evaluate(() => globalThis.history.length),
          before = await entries();
        await page.getByText('Planet', { exact: true }).click();
        const slider = page.getByLabel('radius slider');
        for (const key of ['Right', 'Right', 'Right']) await slider.press(`Arrow${key}`);
        await page.waitForURL(/radius=1\.57/);
        for (const key of ['Left', 'Left', 'Left']) await slider.press(`Arrow${key}`);
        await page.waitForURL((url) => !url.search.includes('radius'));
        assert.equal(await page.getByLabel('radius', { exact: true }).inputValue(), '1');
        assert.equal(await entries(), before + 1);

        const session = await page.context().newCDPSession(page);
        async function swipe(right, down) {
          await slider.scrollIntoViewIfNeeded();
          const { x, y, width, height } = await slider.boundingBox();
          for (const [step, type] of [
            'touchStart',
            'touchMove',
            'touchMove',
            'touchMove',
          ].entries())
            await session.send('Input.dispatchTouchEvent', {
              type,
              touchPoints: [{ x: x + width / 2 + step * right, y: y + height / 2 + step * down }],
            });
          await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
        }
        await swipe(0, -20);
        await page.getByRole('button', { name: 'toy' }).click();
        await shows('#title', /toy/);
        const { temperature, palette, radius } = addressOf(page);
        assert.deepEqual([temperature, palette, radius], ['5', '["#f00","#00f"]', undefined]);
        await page.locator('#seeds').scrollIntoViewIfNeeded();
        await until(() => requests.some((url) => /preview.*toy.*temperature=5.*seed=1&/.test(url)));
        await swipe(20, 0);
        await page.waitForURL(/radius=/);
      },
    );

    inStudio(
      'reads out what sample gives, for the planet on show',
      async () =>
        `?id=${(await daemon.json('planet.json?preset=noise&radius=9000')).id}#view=wireframe`,
      async ({ page, shows }) => {
        await page.mouse.move(160, 200);
        for (const seed of ['0', 'other']) {
          await page.fill('#seed', seed);
          await page.keyboard.press('Enter');
          await shows('#title', new RegExp(`noise · ${seed}`));
          const [lat, lon, height] = (await shows('#readout', /high/))
            .match(/-?[\d.]+/g)
            .map(Number);
          const [point] = await daemon.sample(`preset=noise&radius=9000&seed=${seed}`, [
            [lat, lon],
          ]);
          assertNear(height, point.height, Math.abs(point.height) / 200);
        }
        assert.match(page.url(), /\?seed=other&preset=noise&edition=1&radius=9000#/);
      },
    );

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

    it('is sent compressed to a client that accepts that, and only once', async () => {
      for (const path of ['/studio.js', '/openapi.json']) {
        const headers = { 'Accept-Encoding': 'gzip' },
          { body: plain } = await daemon.send(path),
          packed = await daemon.send(path, { headers });
        assert.ok(gunzipSync(packed.body).equals(plain) && packed.body.length < plain.length / 2);
        assert.deepEqual(
          [packed.headers['content-encoding'], packed.headers.vary],
          ['gzip', 'Accept-Encoding'],
        );
        headers['If-None-Match'] = packed.headers.etag;
        assert.equal((await daemon.send(path, { headers })).status, 304);
      }
    });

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
