import assert from 'node:assert/strict';
import fs from 'node:fs';
import { addressOf, studioOn } from './support/studio.js';
import { assertNear, scratchFolder, suite, until } from './support/suite.js';

// The flat map and the wireframe cost little to draw.
await suite(
  "the studio's tools",
  (daemon) => {
    const inStudio = studioOn(daemon),
      earth = 'seed=3&edition=2&radius=6371000';
    const open = (page, section) =>
      page.locator('summary').getByText(section, { exact: true }).click();
    const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

    inStudio(
      'shows a month, a year and the classes, and flies to a place',
      `?${earth}#view=wireframe`,
      async ({ page, shows }) => {
        await open(page, 'Seasons');
        await shows('#chart-caption', /20\.00000° N, 70\.00000° E/);
        const { months } = await daemon.json(`climate.json?${earth}&lat=20&lon=70`);
        assert.deepEqual(
          await page.locator('#chart b').allTextContents(),
          months.map(({ temperature }) => String(Math.round(temperature))),
        );
        await Promise.all([
          page.waitForResponse(/planet\.glb.*month=1/),
          page.getByLabel('month slider').press('ArrowRight'),
        ]);
        assert.equal(addressOf(page).month, '1');

        await open(page, 'Go to a place');
        const { features } = await daemon.json(
            `atlas.geojson?${earth}&kinds=sea&count=1&geometry=point`,
          ),
          sea = features[0].properties;
        await press(page, sea.name);
        await until(() => addressOf(page).lat);
        assertNear(Number(addressOf(page).lat), sea.lat, 0.01);
        await page.getByLabel('Köppen').check();
        await shows('#legend', /Af.*BWh.*Cfb/);
      },
    );

    inStudio(
      'draws a road and a canal, edits lists, saves, and downloads a window',
      '?preset=blank&edition=2#view=map',
      async ({ page, announces }) => {
        await open(page, 'Brush');
        for (const [way, y] of Object.entries({ road: 70, canal: 90 })) {
          await page.getByLabel('brush', { exact: true }).selectOption(way);
          for (const x of [150, 152]) await page.click('#map', { position: { x, y } });
          await press(page, 'Finish');
          await announces(new RegExp(`Added: ${way} through 2 points`));
        }
        await page.getByLabel('brush', { exact: true }).selectOption('none');
        await open(page, 'Terrain');
        for (const [name, written] of [
          ['+ Craters', /craters/],
          ['+ Terraces', /terraces/],
          ['Alien', /palette/],
        ]) {
          await press(page, name);
          await page.waitForURL(written);
        }
        await page.getByLabel('land colour 2').fill('#112233');
        await page.waitForURL(/112233/);
        await page.getByRole('button', { name: 'Remove', exact: true }).first().click();
        await page.waitForURL((url) => !url.hash.includes('craters'));

        await press(page, 'Save, for a short link');
        await page.waitForURL(/\?id=s\w{46}#view=map$/);
        const { id } = addressOf(page),
          { strokes, layers, palette } = await daemon.json(`p/${id}/recipe.json`);
        assert.deepEqual([strokes[0].path.length, layers.length, layers[0].terraces], [2, 1, 6]);
        assert.deepEqual([strokes[1].brush, strokes[1].path.length], ['canal', 2]);
        assert.match(JSON.stringify(palette), /112233|17,34,51/);

        await page.reload();
        await open(page, 'Terrain for an engine');
        await page.click('#map', { position: { x: 160, y: 70 } });
        await page.locator('#window').getByLabel('size', { exact: true }).fill('0.25');
        await page.getByLabel('engine', { exact: true }).selectOption('godot');
        for (const [file, more] of Object.entries({ stl: '', glb: '', zip: '&engine=godot' })) {
          const [download] = await Promise.all([
              page.waitForEvent('download'),
              press(page, `terrain.${file}`),
            ]),
            [size, lat, lon] = (await page.textContent('#window-place')).match(/\d[\d.]*/g);
          const expected = await daemon.bytes(
            `p/${id}/terrain.${file}?lat=${lat}&lon=${lon}&size=${size}${more}`,
          );
          assert.ok(fs.readFileSync(await download.path()).equals(expected), file);
        }
      },
    );

    inStudio(
      'makes a planet from a painting, a height map or a star system',
      '?preset=blank&edition=2#view=map',
      async ({ page, shows }) => {
        await open(page, 'Your own map');
        await page.click('#sheet');
        await page.waitForURL(/sketch=/);
        const { sketch } = addressOf(page),
          points = [
            [0, 0],
            [0, 120],
          ];
        const { samples } = await daemon.json('sample', {
          preset: 'blank',
          edition: 2,
          sketch,
          points,
        });
        assert.deepEqual(
          samples.map(({ height }) => height > 0),
          [true, false],
        );

        const buffer = Buffer.from('not a picture');
        await page.setInputFiles('#own-file', { name: 'a.png', mimeType: 'image/png', buffer });
        await shows('#error', /sketch/);
        assert.equal(addressOf(page).sketch, sketch);
        await page.getByLabel('file', { exact: true }).selectOption('height map');
        const file = `${scratchFolder()}/heights.png`,
          input = await page.context().newCDPSession(page),
          data = { items: [], files: [file], dragOperationsMask: 1 };
        fs.writeFileSync(file, await daemon.bytes('maps/height.png?preset=noise&width=32'));
        for (const type of ['dragEnter', 'dragOver', 'drop'])
          await input.send('Input.dispatchDragEvent', { type, x: 160, y: 200, data });
        await page.waitForURL(/heightmap/);
        assert.equal(addressOf(page).sketch, undefined);

        await open(page, 'Star system');
        const [body] = (await daemon.json('system.json?seed=0&edition=2')).bodies;
        await press(page, body.name);
        await page.waitForURL((url) => !url.hash.includes('heightmap'));
        const opened = await daemon.json(`planet.json${new URL(page.url()).search}&summary=false`);
        assert.equal(opened.id, body.id);
      },
    );
  },
  ['--path-prefix', '/planets', '--store', scratchFolder()],
);
