import assert from 'node:assert/strict';
import { readPng, somePixels } from './support/readers.js';
import { addressOf, drawn, studioOn, unwatched } from './support/studio.js';
import { assertNear, suite, until } from './support/suite.js';

// A planet this small has few levels of tiles.
const RADIUS = 300,
  recipe = `preset=noise&edition=2&radius=${RADIUS}&amplitude=0.1&cloud_min=1&pressure=0`;

// The pixels of a strip that begins a share of the way down the picture, clear of its buttons.
async function stripOf(page, share) {
  await drawn(page);
  const { y, height } = await page.locator('#globe').boundingBox(),
    clip = { x: 10, y: Math.round(y + share * height), width: 150, height: 20 };
  const strip = readPng(await page.screenshot({ clip }));
  return somePixels(150, 20, 1).map((xy) => strip.at(...xy));
}

const settled = (page) => page.waitForSelector('#globe[data-tiles]:not([data-tiles="0"])');

// Two fingers, each time at [the left one's x, the right one's x, y].
async function moveFingers(page, from, to) {
  const input = await page.context().newCDPSession(page);
  for (const [type, [left, right, y]] of Object.entries({ touchStart: from, touchMove: to }))
    await input.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: [left, right].map((x, id) => ({ x, y, id })),
    });
  await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

await suite(
  "the studio's ground",
  (daemon) => {
    // A small picture has few tiles.
    const inStudio = studioOn(daemon, { width: 220, height: 400 });

    inStudio(
      'is landed on, walked and painted without the eye going under it',
      `?${recipe}#view=height`,
      async ({ page, shows }) => {
        const viewpoint = (name) => Number(addressOf(page)[name]);
        async function clearance() {
          const [{ height }] = await daemon.sample(recipe, [['lat', 'lon'].map(viewpoint)]);
          return RADIUS * (await page.getAttribute('#globe', 'data-height')) - height;
        }
        async function assertGroundBelow() {
          assert.ok((await stripOf(page, 0.85)).every(([, green]) => green > 25));
        }
        const held = [],
          holdTiles = () => page.route(/tiles\//, (route) => held.push(route));
        await holdTiles();

        await page.click('#land');
        await until(() => viewpoint('altitude') === 1.7);
        await assertGroundBelow();
        await page.unrouteAll();
        await Promise.allSettled(held.map((route) => route.continue()));
        await settled(page);
        assertNear(await clearance(), 1.7, 0.2);

        const pitch = viewpoint('pitch');
        await page.focus('#globe');
        for (const key of [...Array(9).fill('Shift+ArrowRight'), 'Shift+ArrowDown', ...'www'])
          await page.keyboard.press(key);
        await until(() => viewpoint('lon') > 70.5);
        assertNear(viewpoint('lat'), 20, 1e-5);
        assertNear(viewpoint('pitch'), pitch - 5, 0.11);
        assert.equal(viewpoint('heading'), 90);
        await page.mouse.move(140, 150);
        await page.mouse.down();
        await page.mouse.move(80, 150);
        await page.mouse.up();
        await until(() => viewpoint('heading') > 110);

        await moveFingers(page, [30, 150, 150], [30, 150, 138]);
        await until(() => viewpoint('pitch') < pitch - 8);

        await page.getByText('Brush', { exact: true }).click();
        await page.getByLabel('brush', { exact: true }).selectOption('hill');
        await holdTiles();
        await Promise.all([page.waitForRequest(/p\/[\w-]+\/tileset/), page.mouse.click(110, 210)]);
        await shows('#stats', /tiles/);
        await assertGroundBelow();

        const before = addressOf(page);
        await page.reload();
        await shows('#land', /Orbit/);
        await page.press('#globe', 'Shift+ArrowLeft');
        await until(() => viewpoint('heading') < before.heading - 9);
        assert.deepEqual({ ...addressOf(page), heading: before.heading }, before);
      },
    );

    inStudio(
      'comes nearer at a pinch',
      `?${recipe}#view=wireframe&altitude=2000`,
      async ({ page }) => {
        await moveFingers(page, [60, 120, 150], [30, 150, 150]);
        // Twice as far apart is four times as near.
        await until(() => Math.abs(addressOf(page).altitude - 500) < 15);
      },
    );

    const wooded = 'preset=classic&edition=2&radius=20000&amplitude=0.1&ocean=0&moisture=0.7';
    inStudio(
      'has clouds overhead, and woods beyond the props',
      `?${wooded}&cloud_min=0&cloud_max=0.01#lat=10&lon=100&altitude=500&pitch=25`,
      async ({ page, requests }) => {
        await unwatched(page, () => settled(page));
        const sky = await stripOf(page, 0.2);
        const isGrey = ([red, , blue]) => red > 100 && blue - red < 60;
        assert.ok(sky.filter(isGrey).length > sky.length / 2);
        // Heights are fetched only to plant trees on.
        assert.ok(requests.some((url) => url.includes('height.r16?lat=10&lon=100')));
        const kinds = requests.find((url) => url.includes('props.json?prop_spacing')),
          { props } = await daemon.json(kinds.split('/v2/')[1]);
        assert.ok(props.filter(({ type }) => type === 'tree').length > 8);
      },
    );

    inStudio(
      'has water that mirrors a beach',
      '?preset=classic&edition=1&seed=1&radius=20000&amplitude=0.1&cloud_min=1' +
        '#lat=19.048&lon=-178.55&altitude=2&heading=0&pitch=0',
      async ({ page }) => {
        async function warmthOfWater(heading, turns) {
          await unwatched(page, async () => {
            await page.focus('#globe');
            for (const key of Array(turns).fill('Shift+ArrowRight')) await page.keyboard.press(key);
            await until(() => Number(addressOf(page).heading) === heading);
            await drawn(page);
            await settled(page);
          });
          const strip = await stripOf(page, 0.53);
          return strip.reduce((sum, [red, , blue]) => sum + red - blue, 0) / strip.length;
        }
        const underBeach = await warmthOfWater(0, 0),
          underSky = await warmthOfWater(180, 18);
        assert.ok(underBeach > underSky + 20, `${underBeach} against ${underSky}`);
      },
    );

    const small = 'preset=classic&edition=2&radius=100&amplitude=0.01&ocean=0&moisture=0.5';
    inStudio(
      'has the props that lie round the eye',
      `?${small}#lat=10&lon=100&altitude=4&pitch=-30`,
      async ({ page, requests }) => {
        const nearest = () => requests.find((url) => url.endsWith('props.json'));
        // A shader that does not compile logs an error, which fails the test.
        await unwatched(page, () => until(nearest).then(() => settled(page)));
        const { props } = await daemon.json(nearest().split('/v2/')[1]),
          [{ position }] = await daemon.sample(small, [[10, 100]]);
        const distances = props.map((prop) =>
          Math.hypot(...prop.position.map((part, i) => part - position[i])),
        );
        assert.ok(Math.min(...distances) < 15);
      },
    );
  },
  ['--path-prefix', '/planets'],
);
