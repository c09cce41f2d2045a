// What a client sees of saving. stores.test.js has what an operator does.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { it } from 'node:test';
import { PNG } from 'pngjs';
import { PlanetClient } from '../../api/clients/js/index.js';
import { binary, root, withDaemon } from './support/daemon.js';
import { base64Png } from './support/png.js';
import { fetchRecipe, hills, largeRecipe, noisyImage, save, trySaving } from './support/saving.js';
import { assertNear, assertProblem, scratchFolder, suite } from './support/suite.js';

const folder = `${scratchFolder()}/made/on demand`,
  unknown = `s${'0'.repeat(46)}`;

await suite(
  'saving',
  (daemon) => {
    for (const edition of [1, 2])
      it(`gives an id that works wherever one does, in edition ${edition}`, async () => {
        const recipe = { ...largeRecipe('whole'), edition };
        recipe.strokes.push({ lat: 0, lon: 0, size: 60, image: noisyImage('brush', 16) });
        assert.equal((await daemon.json('planet.json', recipe)).id, null);
        const refused = await daemon.send('/v2/tileset.json', { body: recipe });
        assertProblem(refused, 422, /POST the recipe to \/v2\/recipes/);

        const id = await save(daemon, recipe);
        for (const resource of [
          'planet.bin?resolution=20',
          'tiles/px/2/1/1.glb',
          'maps/height.png?width=64',
          'sample?lat=1&lon=2',
          'recipe.json',
        ])
          assert.deepEqual(
            await daemon.bytes(`p/${id}/${resource}`),
            await daemon.bytes(resource, { body: recipe }),
            resource,
          );
        const planet = await daemon.json(`p/${id}/planet.json`);
        assert.deepEqual([planet.id, planet.recipe.edition], [id, edition]);
        for (const resource of ['tileset.json', 'patches.json', 'style.json', 'xyz/color.json'])
          assert.match(String(await daemon.bytes(`p/${id}/${resource}`)), RegExp(`p/${id}/`));
        assert.equal((await daemon.json(`p/${id.toUpperCase()}/planet.json`, recipe)).id, id);
        assertProblem(await daemon.send(`/v2/p/${id}/planet.json?seed=x`), 400, /disagrees/);
        const got = execFileSync(binary, ['get', `/v2/p/${id}/tiles/px/0/0/0.bin`], {
          env: { ...process.env, PLANETD_STORE: folder },
        });
        assert.deepEqual(got, await daemon.bytes(`p/${id}/tiles/px/0/0/0.bin`));
      });

    it('gives one id for every spelling, and the recipe back whole', async () => {
      const image = noisyImage('map'),
        recipe = { ...largeRecipe('spelt', image), sketch: noisyImage('sketch', 8) },
        id = await save(daemon, recipe);
      const back = JSON.parse((await fetchRecipe(daemon, id)).body);
      assert.deepEqual([back.layers[0].image, back.sketch], [image, recipe.sketch]);
      assert.equal(await save(daemon, back), id);
      recipe.layers[0].image = `data:image/png;base64,${image}`;
      assert.equal(await save(daemon, `\ufeff${JSON.stringify(recipe, null, 2)}\r\n`), id);
      assert.equal(await save(daemon, '', id), id);
      const others = [{ seed: 'Spelt' }, { radius: 2 }, { sketch: noisyImage('other', 8) }];
      for (const other of others) assert.notEqual(await save(daemon, { ...recipe, ...other }), id);
      const hash = createHash('sha256').update(fs.readFileSync(`${folder}/${id}`));
      assert.equal(id.slice(7), hash.digest('hex').slice(0, 40));
    });

    it('reads a sketch in the colours of a map, saved or not', async () => {
      const sheet = new PNG({ width: 16, height: 8 }),
        shores = [
          { land: [40, 140, 50], sea: [150, 200, 255] },
          { land: [34, 177, 76], sea: [0, 162, 232] },
          { land: [0, 100, 0], sea: [170, 211, 223] },
          { land: [170, 210, 255], sea: [0, 0, 96] },
          { land: [255, 230, 0], sea: [120, 0, 0] },
        ];
      for (const { land, sea } of shores) {
        for (let i = 0; i < 16 * 8; i++) sheet.data.set([...(i % 16 < 4 ? land : sea), 255], 4 * i);
        const sketch = PNG.sync.write(sheet).toString('base64'),
          recipe = { edition: 2, preset: 'classic', sketch },
          id = await save(daemon, { ...recipe, seed: 'saved' });
        for (const [path, body] of [[`p/${id}/`], ['', recipe]]) {
          const { ocean } = await daemon.json(`${path}planet.json?summary=false`, body);
          assertNear(ocean, 0.75, 0.05, `${land} in ${sea}`);
        }
      }
    });

    it('says what to do with an image or a fenced block that is sent as the body', async () => {
      const file = Buffer.from(noisyImage('bare', 4), 'base64');
      assertProblem(await trySaving(daemon, file), 400, /image's file.*base64/);
      assertProblem(await trySaving(daemon, '```json\n{}\n```'), 400, /JSON.*line 1, column 1/);
    });

    it('adds strokes to an id of either kind, and keeps each image once', async () => {
      const recipe = largeRecipe('grown', noisyImage('grown')),
        first = await save(daemon, recipe),
        before = fs.readdirSync(folder).length;
      const more = hills(5, 'more'),
        second = await save(daemon, { strokes: more }, first);
      assert.equal(fs.readdirSync(folder).length, before + 1);
      assert.equal(second.slice(0, 7), first.slice(0, 7));
      assert.equal(
        await save(daemon, { ...recipe, strokes: [...recipe.strokes, ...more] }),
        second,
      );

      const small = { edition: 1, preset: 'toy', strokes: hills(2) },
        { id } = await daemon.json('planet.json', small);
      assert.equal(
        await save(daemon, { strokes: more }, id),
        await save(daemon, { ...small, strokes: [...small.strokes, ...more] }),
      );
    });

    it('is done by the JavaScript client, however short the recipe', async () => {
      const client = new PlanetClient(`http://127.0.0.1:${daemon.port}`, {}, { edition: 2 }),
        strokes = hills(2),
        id = await client.save({ seed: 2n ** 64n, strokes: strokes.slice(0, 1) });
      assert.equal(
        await client.save({ strokes: strokes.slice(1) }, id),
        await save(daemon, { edition: 2, seed: '18446744073709551616', strokes }),
      );
      await assert.rejects(client.save({ ocean: 2 }), { status: 400, parameter: 'ocean' });
    });

    it('holds an id and its new strokes to the limits together', async () => {
      const huge = Array(400).fill({ lat: 0, lon: 0, size: 60 }),
        image = base64Png(1, 1, () => 1),
        half = String(
          (await daemon.bytes('maps/water.png?preset=blank&width=6000')).toString('base64'),
        );
      for (const [base, strokes, status, detail] of [
        [hills(9999), hills(2), 422, /9999 strokes.*2 more/],
        [huge, huge, 422, /cover the planet/],
        [[{ lat: 0, lon: 0, image: half }], [{ lat: 0, lon: 0, image: half }], 422, /pixels/],
        [[{ lat: 0, lon: 0, image }], [{ lat: 99, lon: 0 }], 400, /strokes\[0\].lat/],
      ]) {
        const id = await save(daemon, { strokes: base });
        assertProblem(await trySaving(daemon, { strokes }, id), status, detail);
        assertProblem(await trySaving(daemon, { seed: 'other' }, id), 400, /disagrees/);
      }
    });

    it('stores nothing that it refuses', async () => {
      const before = fs.readdirSync(folder);
      assertProblem(await trySaving(daemon, { ocean: 2 }), 400, /ocean/);
      assertProblem(await trySaving(daemon, { sketch: 'AAAA' }), 400, /not a PNG/);
      assertProblem(await trySaving(daemon, { id: unknown }), 400, /\/v2\/p\/ID\/recipes/);
      assertProblem(await trySaving(daemon, { strokes: hills(1) }, unknown), 404, /No recipe/);
      const got = await daemon.send('/v2/recipes?seed=1');
      assertProblem(got, 405, /POST a recipe/);
      assert.equal(got.headers.allow, 'POST, OPTIONS');
      for (const id of [unknown.slice(0, -1), `${unknown.slice(0, -2)}..`, `${unknown}0`])
        assertProblem(await fetchRecipe(daemon, id), 400, /cut short or mistyped/, 'id');
      assert.deepEqual(fs.readdirSync(folder), before);
    });

    it('serves what is saved with saving off, and says how to turn it on', async () => {
      const id = await save(daemon, largeRecipe('off'));
      await withDaemon(['--store', folder, '--saving', 'false'], async (reader) => {
        assertProblem(await trySaving(reader, {}), 501, /--saving/);
        await reader.bytes(`p/${id}/tiles/px/0/0/0.bin`);
      });
      await withDaemon([], async (bare) => {
        assertProblem(await trySaving(bare, {}), 501, /--store, or PLANETD_STORE/);
        assertProblem(await fetchRecipe(bare, id), 404, /no store/);
      });
    });

    // Add to tests/released/store-1, and change nothing there.
    it('opens version 1 of the stored form, and writes it alike', async () => {
      const fixtures = `${root}/tests/released/store-1`,
        planets = JSON.parse(fs.readFileSync(`${fixtures}/planets.json`));
      await withDaemon(['--store', fixtures, '--saving', 'false'], async (reader) => {
        for (const { id, recipe, point, height } of planets) {
          assert.equal(
            (await reader.json(`p/${id}/sample`, { points: [point] })).samples[0].height,
            height,
          );
          assert.equal(await save(daemon, (await fetchRecipe(reader, id)).body), id);
          assert.equal(await save(daemon, recipe), id);
        }
      });
    });
  },
  ['--store', folder],
);
