import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { root } from './support/daemon.js';
import { notInShortRuns, scratchFolder, suite } from './support/suite.js';

await suite(
  'OpenAPI',
  (daemon) => {
    const document = async () => JSON.parse((await daemon.send('/openapi.json')).body);

    it("is clean under Redocly's recommended rules", notInShortRuns, async () => {
      const file = path.join(scratchFolder(), 'openapi.json');
      fs.writeFileSync(file, JSON.stringify(await document()));
      // The project has no licence to name.
      const { stdout } = spawnSync(
        `${root}/tests/node_modules/.bin/redocly`,
        [
          'lint',
          '--format=json',
          '--skip-rule=info-license',
          '--skip-rule=info-license-strict',
          file,
        ],
        {
          encoding: 'utf8',
          env: { ...process.env, REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' },
        },
      );
      assert.deepEqual(
        JSON.parse(stdout).problems.map(
          ({ message, location }) => `${message} ${location[0].pointer}`,
        ),
        [],
      );
    });

    it(
      "gives a client that compiles, and makes the README's requests",
      notInShortRuns,
      async () => {
        const folder = scratchFolder(),
          { default: generate, astToString } = await import('openapi-typescript');
        fs.symlinkSync(`${root}/tests/node_modules`, `${folder}/node_modules`);
        fs.copyFileSync(`${root}/tests/clients/generated.mts`, `${folder}/generated.mts`);
        fs.writeFileSync(`${folder}/api.d.mts`, astToString(await generate(await document())));
        const { status, stdout } = spawnSync(
          `${root}/tests/node_modules/.bin/tsc`,
          [
            '--strict',
            '--skipLibCheck',
            '--module',
            'nodenext',
            '--typeRoots',
            'none',
            'generated.mts',
          ],
          { cwd: folder, encoding: 'utf8' },
        );
        assert.equal(status, 0, stdout);
        // docs.test.js makes these pictures at their full size.
        const asked = [];
        function fetchSmall(request) {
          const url = new URL(request.url);
          asked.push(url.pathname + url.search);
          if (!url.pathname.endsWith('.png')) return fetch(request);
          url.searchParams.set('width', 32);
          return fetch(new Request(url, request));
        }
        const { ask } = await import(`${folder}/generated.mjs`),
          replies = await ask(`http://127.0.0.1:${daemon.port}`, fetchSmall);
        for (const { response, error } of replies) assert.ok(response.ok, JSON.stringify(error));
        const shown = fs.readFileSync(`${root}/README.md`, 'utf8').match(/\/v2\/[^' ]+\?[^' ]+/g);
        assert.deepEqual(asked.slice(0, shown.length), shown);
        const [patches, columns] = replies.slice(-2).map(({ data }) => data);
        assert.deepEqual(patches, await daemon.json('patches.json?depth=0&camera=0,0,1.5'));
        assert.equal(columns.byteLength, 8);
      },
    );

    it('describes what every operation really takes and gives', async () => {
      const api = await document(),
        ajv = new Ajv({
          strict: false,
          code: { optimize: false },
          formats: { int64: { type: 'number', validate: Number.isSafeInteger } },
        }).addSchema(api, 'api');
      const compiled = {};
      function assertFits(schema, value, what) {
        const text = JSON.stringify(schema).replaceAll('"#/', '"api#/'),
          fits = (compiled[text] ??= ajv.compile(JSON.parse(text)));
        assert.ok(fits(value), `${what}: ${ajv.errorsText(fits.errors)}`);
      }
      const recipe = {
        preset: 'toy',
        rivers: true,
        layers: [{ type: 'cells', mask: { by: 'noise' } }],
        strokes: [{ lat: 1, lon: 2 }],
        palette: { land: ['#fff'] },
      };
      // Edition 2's rivers are slow, and its default planet has them.
      const newer = { ...recipe, edition: 2, rivers: false },
        newerId = (await daemon.json('planet.json', newer)).id;
      const values = {
        id: (await daemon.json('planet.json', recipe)).id,
        layer: 'water',
        face: 'py',
        level: 2,
        z: 2,
        x: 1,
        y: 3,
        index: 9,
      };
      for (const [pattern, operations] of Object.entries(api.paths))
        for (const [method, operation] of Object.entries(operations)) {
          const { responses, requestBody, 'x-edition': isNewer } = operation,
            { parameters = [] } = api.paths[pattern.replace('/p/{id}', '')]?.get ?? operation;
          const takes = (name) =>
            parameters.some(
              (each) =>
                (each.$ref ? api.components.parameters[each.$ref.split('/').at(-1)] : each).name ===
                name,
            );
          const query = /(sample(\.bin)?|climate\.json)$/.test(pattern)
            ? '?lat=1&lon=2'
            : pattern.endsWith('raycast')
              ? `?rays=${encodeURIComponent('[{"origin":[2,0,0],"direction":[-1,0,0]},{"origin":[2,0,0],"direction":[1,0,0]}]')}`
              : pattern.includes('terrain')
                ? `?lat=1&lon=2&size=0.1&width=33${pattern.endsWith('glb') ? '&texture=8' : ''}`
                : takes('width')
                  ? '?width=32'
                  : /rivers|sites/.test(pattern)
                    ? '?count=10'
                    : pattern.endsWith('changes.json')
                      ? `?since=${values.id}`
                      : takes('resolution')
                        ? '?resolution=8'
                        : '?';
          const posted = isNewer || /^\/v2\/(?!p\/)/.test(pattern) ? newer : recipe,
            body = method === 'post' ? posted : undefined,
            target =
              pattern.replace(/{(\w+)}/g, (_, name) => (isNewer ? newerId : values[name])) +
              query +
              (isNewer ? '&edition=2' : '');
          const reply = await daemon.send(target, { body }),
            [[type, { schema }]] = Object.entries(responses[200].content);
          assert.deepEqual(
            [reply.status, reply.headers['content-type'].split(';')[0]],
            [200, type],
            target,
          );
          if (body) assertFits(requestBody.content['application/json'].schema, body, pattern);
          if (schema) assertFits(schema, JSON.parse(reply.body), pattern);
        }
      assertFits(
        api.components.schemas.Problem,
        JSON.parse((await daemon.send('/v1/planet.glb?ocean=2')).body),
        'a problem',
      );
    });
  },
  ['--store', scratchFolder()],
);
