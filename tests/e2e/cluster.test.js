// The shipped nginx configuration, with only its port, its folder and its two lists changed.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { it } from 'node:test';
import { root, send, startDaemon } from './support/daemon.js';
import { withNginx } from './support/nginx.js';
import { scratchFolder } from './support/suite.js';

function behindNginx(
  replicas,
  { keys = fs.readFileSync(`${root}/docker/nginx/keys.conf`), edit = (text) => text },
  use,
) {
  const folder = scratchFolder(),
    shipped = fs.readFileSync(`${root}/docker/nginx/nginx.conf`, 'utf8');
  fs.writeFileSync(`${folder}/keys.conf`, keys);
  fs.writeFileSync(
    `${folder}/replicas.conf`,
    replicas.map(({ port }) => `server 127.0.0.1:${port} max_fails=0;`).join('\n'),
  );
  return withNginx(
    folder,
    (port) =>
      edit(
        shipped
          .replace('listen 8000', `listen 127.0.0.1:${port}`)
          .replaceAll('/tmp/', `${folder}/`),
      ),
    (port) => use((path, options) => send(port, path, options)),
  );
}

const startThree = () => Promise.all([1, 2, 3].map(() => startDaemon(['--threads', '1'])));
const counts = (daemons, name) => Promise.all(daemons.map((daemon) => daemon.metric(name)));
const tile = (seed, x) => `/v1/tiles/px/5/${x}/0.bin?preset=noise&resolution=16&seed=${seed}`;

it('builds each world once, and loses no request when replicas are killed or stopped', async () => {
  const daemons = await startThree(),
    [killed, stopped, survivor] = daemons;
  await behindNginx(daemons, {}, async (ask) => {
    for (let i = 0; i < 120; i++) await ask(tile(i % 40, Math.floor(i / 40)));
    const built = await counts(daemons, 'planetd_worlds_built_total');
    assert.ok(
      built.every((count) => count > 0) && built[0] + built[1] + built[2] === 40,
      String(built),
    );
    const { id } = await survivor.json('planet.json?preset=blank'),
      before = await counts(daemons, 'planetd_generations_total');
    for (let x = 0; x < 9; x++) await ask(`/v${1 + (x % 2)}/p/${id}/tiles/px/5/${x}/0.bin`);
    assert.deepEqual(
      (await counts(daemons, 'planetd_generations_total'))
        .map((count, i) => count - before[i])
        .sort(),
      [0, 0, 9],
    );

    let next = 0;
    await Promise.all(
      Array.from({ length: 12 }, async () => {
        for (let i; (i = next++) < 360;) {
          if (i === 100) killed.child.kill('SIGKILL');
          if (i === 220) stopped.child.kill('SIGTERM');
          const reply = await ask(tile(100 + i, 0), { body: i % 4 ? undefined : {} });
          assert.equal(reply.status, 200);
          assert.ok(reply.body.equals((await survivor.send(tile(100 + i, 0))).body));
        }
      }),
    );
  });
  assert.deepEqual(await stopped.exited, [0, null]);
  await survivor.stop();
});

it('caches, checks keys before the cache, hides metrics and delays a burst', async () => {
  const daemon = await startDaemon(['--store', scratchFolder()]);
  await behindNginx([daemon], { keys: 'default no;\n"open-sesame" yes;' }, async (ask) => {
    const path = '/v1/planet.json?preset=blank',
      headers = { 'X-API-Key': 'open-sesame' };
    assert.equal(
      (await ask(path, { headers: { ...headers, 'Accept-Encoding': 'gzip' } })).headers['x-cache'],
      'MISS',
    );
    const again = await ask(path, {
      headers: {
        Authorization: 'Bearer open-sesame',
        'Accept-Encoding': 'deflate, gzip, zstd;q=0',
      },
    });
    assert.deepEqual(
      [again.headers['x-cache'], again.headers['content-encoding']],
      ['HIT', 'gzip'],
    );
    assert.equal((await ask(path, { headers })).headers['content-encoding'], undefined);
    for (const wrong of [{}, { 'X-API-Key': 'yes' }, { 'X-API-Key': 'x OPTIONS' }])
      assert.equal((await ask(path, { headers: wrong })).status, 401);
    const newer = path.replace('v1', 'v2');
    assert.equal((await ask(newer)).status, 401);
    for (const cached of ['MISS', 'HIT']) {
      const reply = await ask(newer, { headers });
      assert.deepEqual(
        [reply.headers['x-cache'], JSON.parse(reply.body).recipe.edition],
        [cached, 2],
      );
    }
    for (const saving of ['/v2/recipes', '//V1//Recipes/', '/v2/%72ecipes'])
      assert.equal((await ask(saving, { body: {} })).status, 401);
    const { id } = JSON.parse((await ask('/v2/recipes', { headers, body: {} })).body);
    assert.equal((await ask(`/v2/p/${id}/recipe.json`)).status, 401);
    assert.equal((await ask(`/v2/p/${id}/recipe.json`, { headers })).status, 200);
    assert.equal((await ask(path, { method: 'OPTIONS' })).status, 204);
    for (const open of ['/healthz', '/readyz', '/']) assert.equal((await ask(open)).status, 200);
    for (const hidden of ['/metrics', '//Metrics/'])
      assert.equal((await ask(hidden, { headers })).status, 404);
    const burst = await Promise.all(Array.from({ length: 650 }, () => ask(path, { headers })));
    assert.deepEqual(new Set(burst.map(({ status }) => status)), new Set([200]));
  });
  await daemon.stop();
});

it('does not retry a request that timed out', async () => {
  let asked = 0;
  const silent = [1, 2].map(() =>
    net
      .createServer((socket) => socket.on('error', () => {}).once('data', () => asked++))
      .listen(0, '127.0.0.1'),
  );
  await Promise.all(silent.map((server) => once(server, 'listening')));
  const edit = (text) => text.replace('proxy_read_timeout 130s', 'proxy_read_timeout 300ms');
  await behindNginx(
    silent.map((server) => server.address()),
    { edit },
    async (ask) => assert.equal((await ask('/v1/planet.glb')).status, 504),
  );
  silent.forEach((server) => server.close());
  assert.equal(asked, 1);
});

it("serves ranges, and never gives one client another's Host", async () => {
  const daemon = await startDaemon();
  await behindNginx([daemon], {}, async (ask) => {
    for (const Host of ['a.test', 'b.test:8000', 'a.test']) {
      const { body } = await ask('/v1/xyz/color.json?preset=blank', { headers: { Host } });
      assert.ok(JSON.parse(body).tiles[0].startsWith(`http://${Host}/v1/p/`), String(body));
    }
    const map = '/v1/maps/height.tif?preset=noise&width=64',
      whole = await daemon.send(map);
    for (const first of [100, 300]) {
      const part = await ask(map, { headers: { Range: `bytes=${first}-${first + 99}` } });
      assert.deepEqual([part.status, part.body], [206, whole.body.subarray(first, first + 100)]);
    }
  });
  await daemon.stop();
});
