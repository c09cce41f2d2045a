import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Vector3 } from 'three';
import { openPage } from './support/browser.js';
import { root, withDaemon } from './support/daemon.js';
import { loadMeshes, readPng, somePixels, vectors } from './support/readers.js';
import { assertNear, notInShortRuns, scratchFolder, suite } from './support/suite.js';

const cwd = scratchFolder(),
  clients = path.join(root, 'api/clients');
const run = (program, ...words) =>
  execFileSync(program, words, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1e9,
    stdio: 'pipe',
    env: { ...process.env, no_proxy: '*' },
  });

// The JavaScript client is tested as it is installed from its tarball.
fs.writeFileSync(path.join(cwd, 'package.json'), '{}');
run(
  'npm',
  'install',
  '--offline',
  '--no-audit',
  run('npm', 'pack', '--silent', `${clients}/js`).trim(),
);
fs.writeFileSync(path.join(cwd, 'use.mjs'), "export * from 'planetd-client';");
const { PlanetClient, decodeBin, linearColors } = await import(
  pathToFileURL(path.join(cwd, 'use.mjs'))
);
run(
  'mcs',
  '-warn:4',
  '-warnaserror',
  '-out:print.exe',
  `${clients}/csharp/Planetd.cs`,
  `${root}/tests/clients/PrintMesh.cs`,
);
run(
  'cc',
  '-std=c99',
  '-Wall',
  '-Wextra',
  '-Werror',
  `${clients}/c/fetch_planet.c`,
  '-o',
  'fetch_planet',
  '-lcurl',
  '-lz',
  '-lm',
);

const cases = [
  ['planet', { resolution: 70, radius: 2.5 }],
  ['planet', { resolution: 1 }],
  ['planet', { resolution: 9, topology: 'cube', amplitude: 0.125 }],
  ['planet', { resolution: 8, topology: 'cube', mapping: 'gnomonic' }],
  ['planet', { resolution: 13, topology: 'octahedron', radius: 6371000 }],
  ['tiles/ny/17/99000/5', { radius: 6371000, water: 'none' }],
  ['patches/100', { rows: 8, radius: 0.25 }],
];

const triangleSet = (indices) =>
  new Set(
    Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3).join()),
  );

function assertSameMesh(decoded, glb, radius) {
  const positions = vectors(glb, 'position'),
    normals = vectors(glb, 'normal'),
    origin = new Vector3(...decoded.origin);
  const tolerance = 0.87 * decoded.step + (origin.length() > 1e6 ? 1e-3 : 3e-7 * radius);
  assert.equal(decoded.positions.length, 3 * positions.length);
  assert.deepEqual(triangleSet(decoded.indices), triangleSet(glb.geometry.index.array));
  positions.forEach((position, i) =>
    assertNear(
      new Vector3()
        .fromArray(decoded.positions, 3 * i)
        .add(origin)
        .distanceTo(position),
      0,
      tolerance,
    ),
  );
  if (!decoded.normals) return;
  normals.forEach((normal, i) =>
    assertNear(new Vector3().fromArray(decoded.normals, 3 * i).angleTo(normal), 0, 0.01),
  );
  const colors = linearColors(decoded.colors);
  vectors(glb, 'color').forEach((color, i) =>
    assertNear(new Vector3().fromArray(colors, 3 * i).distanceTo(color), 0, 1e-4),
  );
}

await suite('clients', (daemon) => {
  const server = `http://127.0.0.1:${daemon.port}/`,
    planets = new PlanetClient(server);
  const inCSharp = (name, options, hand) =>
    JSON.parse(
      run(
        'mono',
        'print.exe',
        server,
        `${name}.bin`,
        hand,
        ...Object.entries(options).flat().map(String),
      ),
    );

  for (const [name, options] of cases)
    it(`decode ${name} ${JSON.stringify(options)} to the GLB's mesh`, async () => {
      const params = { seed: 'a&b é', rivers: false, ...options },
        radius = options.radius ?? 1;
      const [glb] = await loadMeshes(
        Buffer.from(await (await planets.fetch(`${name}.glb`, params)).arrayBuffer()),
      );
      const inJs = await planets.mesh(`${name}.bin`, params);
      const lines = run('./fetch_planet', planets.url(`${name}.bin`, params)).split('\n');
      const numbers = (kind) =>
        lines
          .filter((line) => line[0] === kind)
          .flatMap((line) => line.split(' ').slice(1).map(Number));
      const inC = {
        positions: numbers('v').map((value, i) => value - inJs.origin[i % 3]),
        indices: numbers('f').map((index) => index - 1),
        origin: inJs.origin,
        step: inJs.step,
      };
      for (const decoded of [inJs, inC, inCSharp(name, options, 'right')])
        assertSameMesh(decoded, glb, radius);
    });

  it('follow links, and spell lists as the API reads them', async () => {
    const [patch] = (await planets.json('patches.json', { depth: 0, rows: 4, attributes: [] }))
      .patches;
    assert.equal(
      (await planets.mesh(patch.uri, { water: 'none' })).indices.length,
      3 * patch.triangles,
    );
    assert.throws(() => planets.url('planet.json', { seed: 2 ** 60 }), /BigInt/);
    const url = run('mono', 'print.exe', server, '../../patches.json?depth=0', 'url');
    assert.deepEqual(
      await daemon.json(url.split('/v1/')[1]),
      await daemon.json('patches.json?depth=0&camera=0,1.5,2&attributes=height,biome'),
    );
  });

  it('send a list of words as JSON where the API wants that', async () => {
    const layers = [
      { type: 'brushes', brush: ['mesa', 'hill'], weight: 0.25 },
      { type: 'noise', main: true },
    ];
    for (const [palette, status] of [
      [['#f00', '#0000ff'], 200],
      [['fab', 'add'], 200],
      [[], 200],
      [['red', 'blue'], 400],
      [['a"\\\n', '#fff'], 400],
    ]) {
      const params = { palette, layers, strokes: [] },
        posted = await daemon.send('/v1/planet.json?preset=blank', { body: params });
      assert.equal(posted.status, status, String(posted.body));
      for (const url of [
        planets.url('planet.json?preset=blank', params),
        run('mono', 'print.exe', server, 'planet.json?preset=blank', 'recipe', ...palette),
      ])
        assert.equal(
          String((await daemon.send(url.slice(server.length - 1))).body),
          String(posted.body),
        );
    }
    const { parameters } = JSON.parse((await daemon.send('/openapi.json')).body).components;
    for (const { name } of Object.values(parameters).filter(({ content }) => content))
      assert.equal(
        new URL(planets.url('sample', { [name]: ['a'] })).searchParams.get(name),
        '["a"]',
      );
    assert.ok(await planets.fetch('planet.glb', { resolution: 1, attributes: ['Height', 'UV'] }));
  });

  it('keep to edition 1 unless asked', async () => {
    const editionOf = async (client) =>
      (await client.json('planet.json', { preset: 'blank' })).recipe.edition;
    assert.equal(await editionOf(planets), 1);
    assert.equal(await editionOf(new PlanetClient(server, {}, { edition: 2 })), 2);
    const reply = await fetch(run('mono', 'print.exe', server, 'planet.json', 'v2'));
    assert.equal((await reply.json()).recipe.edition, 2);
  });

  it('C# mirrors X and reverses triangles for Unity', () => {
    const [right, left] = ['right', 'left'].map((hand) =>
      inCSharp('tiles/px/3/1/2', { resolution: 2 }, hand),
    );
    for (const name of ['positions', 'normals', 'origin'])
      right[name].forEach((value, i) => assertNear(left[name][i], i % 3 ? value : -value, 0));
    assert.deepEqual(left.indices.slice(0, 3), [
      right.indices[0],
      right.indices[2],
      right.indices[1],
    ]);
  });

  it("JavaScript POSTs long recipes, and throws the server's message or a file's fault", async () => {
    const strokes = Array.from({ length: 400 }, (_, lon) => ({ lat: 0, lon: lon / 2 }));
    assert.equal(
      (await planets.json('planet.json', { preset: 'blank', seed: 2n ** 64n, strokes })).recipe
        .strokes.length,
      400,
    );
    assert.ok(
      await planets.fetch('planet.glb', {
        resolution: 1,
        attributes: ['uv', 'height'],
        strokes: [],
        ocean: undefined,
      }),
    );
    await assert.rejects(planets.json('planet.json', { ocean: 2 }), {
      name: 'PlanetError',
      status: 400,
      parameter: 'ocean',
      message: /0 to 1/,
    });
    await assert.rejects(
      decodeBin((await daemon.bytes('planet.bin?resolution=4')).subarray(0, 99)),
      /cut short/,
    );
  });

  it("run the manual's programs", notInShortRuns, () =>
    withDaemon(['--store', scratchFolder()], async ({ port }) => {
      for (const [page, printed] of [
        ['web-page', /planet\.glb\?rings=/],
        ['walking', /^[\d. ]+\nSet.*\n *'tiles\//],
      ]) {
        const text = fs.readFileSync(`${root}/docs/${page}.md`, 'utf8'),
          [, program] = /```js\n(import { PlanetClient.*?)```/s.exec(text);
        fs.writeFileSync(`${cwd}/page.mjs`, program.replace(':8080', `:${port}`));
        assert.match(run('node', 'page.mjs'), printed);
      }
    }),
  );

  for (const [example, requests] of [
    ['planet', 1],
    ['solar-system', 10],
  ])
    it(`the ${example} example draws in Chromium`, notInShortRuns, async () => {
      const { page, errors, close } = await openPage(
        `/api/clients/js/examples/${example}.html?server=${server}`,
        { width: 320, height: 240 },
      );
      try {
        await page.waitForSelector('canvas');
        // The example draws one frame, and is then stopped.
        await page.evaluate(() => {
          const { requestAnimationFrame } = globalThis;
          globalThis.requestAnimationFrame = () => 0;
          return new Promise(requestAnimationFrame);
        });
        const picture = readPng(await page.screenshot()),
          colors = new Set(somePixels(320, 240, 1).map((xy) => picture.at(...xy).join()));
        const urls = await page.evaluate(() =>
          performance
            .getEntriesByType('resource')
            .filter(({ name }) => name.includes('/v2/'))
            .map(({ name }) => name),
        );
        const sizes = await Promise.all(
          urls.map(async (url) => (await daemon.send(url.slice(url.indexOf('/v2/')))).body.length),
        );
        assert.deepEqual(errors, []);
        assert.ok(urls.length >= requests, `${urls.length} requests`);
        assert.ok(colors.size > 400, `${colors.size} colours`);
        assert.ok(requests === 1 || sizes.reduce((a, b) => a + b) < 1e6);
      } finally {
        await close();
      }
    });
});
