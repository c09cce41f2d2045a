// The shipped nginx configuration, with only its port, its folder and its two lists changed.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { it } from 'node:test';
import { startDaemon } from './support/daemon.js';
import { freePort, withFront } from './support/nginx.js';
import { assertProblem, scratchFolder, until } from './support/suite.js';

function behindNginx(daemons, options, use) {
  const replicas = daemons.map(({ port }) => `server 127.0.0.1:${port} max_fails=0;`).join('\n');
  return withFront({ replicas, ...options }, use);
}

// nginx sends a reply before it has filed it, so the very next request may still miss.
async function onceCached(ask, path, options) {
  let reply;
  await until(async () => (reply = await ask(path, options)).headers['x-cache'] === 'HIT');
  return reply;
}

const startThree = (...flags) =>
  Promise.all([1, 2, 3].map(() => startDaemon(['--threads', '1', ...flags])));
const counts = (daemons, name) => Promise.all(daemons.map((daemon) => daemon.metric(name)));
const tile = (seed, x) => `/v1/tiles/px/5/${x}/0.bin?preset=noise&resolution=16&seed=${seed}`;

it('builds each world once, and loses no request when replicas are killed or stopped', async () => {
  const daemons = await startThree(),
    [killed, stopped, survivor] = daemons;
  await behindNginx(daemons, {}, async (ask) => {
    for (let i = 0; i < 120; i++) await ask(tile(i % 40, Math.floor(i / 40)));
    for (let seed = 0; seed < 40; seed++)
      for (const body of [{ seed }, `{ "seed" : "${seed}" }`, `radius=2&seed=${seed}`])
        await ask(tile(seed, 9).replace(/&seed.*/, ''), { body });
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

it('caches, checks keys before the cache, hides metrics and delays a burst', async (t) => {
  const daemon = await startDaemon(['--store', scratchFolder()]);
  t.after(() => daemon.stop());
  await behindNginx([daemon], { keys: 'default no;\n"open-sesame" yes;' }, async (ask) => {
    const path = '/v1/planet.json?preset=blank',
      headers = { 'X-API-Key': 'open-sesame' };
    for (let i = 0; i < 2; i++) {
      const reply = await ask(path, { headers: { ...headers, 'Accept-Encoding': 'gzip' } });
      assert.equal(reply.headers['x-cache'], 'MISS');
    }
    const again = await onceCached(ask, path, {
      headers: {
        Authorization: 'Bearer open-sesame',
        'Accept-Encoding': 'deflate, gzip, zstd;q=0',
      },
    });
    assert.equal(again.headers['content-encoding'], 'gzip');
    assert.equal((await ask(path, { headers })).headers['content-encoding'], undefined);
    for (const wrong of [{}, { 'X-API-Key': 'yes' }, { 'X-API-Key': 'x OPTIONS' }])
      assert.equal((await ask(path, { headers: wrong })).status, 401);
    const newer = path.replace('v1', 'v2');
    assert.equal((await ask(newer)).status, 401);
    for (const cached of ['MISS', 'MISS', 'HIT']) {
      const reply = await (cached === 'HIT'
        ? onceCached(ask, newer, { headers })
        : ask(newer, { headers }));
      assert.deepEqual(
        [reply.headers['x-cache'], JSON.parse(reply.body).recipe.edition],
        [cached, 2],
      );
      assert.equal(reply.headers['cache-control'], 'private, max-age=31536000, immutable');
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
    async (ask) => assertProblem(await ask('/v1/planet.glb'), 504, /in time/),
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
      assert.equal(part.headers['cache-control'], whole.headers['cache-control']);
    }
  });
  await daemon.stop();
});

const endless = '/v1/maps/biome.png?preset=classic&noise=cellular&spacing=0&width=16384';
const sum = (numbers) => numbers.reduce((a, b) => a + b);

it('cancels the job of a client that leaves, however often it has asked', async () => {
  const daemon = await startDaemon(['--threads', '1', '--job-seconds', '1000']);
  await behindNginx([daemon], {}, async (ask) => {
    for (const [i, body] of [undefined, undefined, {}].entries()) {
      const control = new AbortController();
      ask(endless, { body, signal: control.signal }).catch(String);
      await until(async () => (await daemon.metric('planetd_cache_misses_total')) > i);
      control.abort();
      await until(async () => (await daemon.metric('planetd_jobs_cancelled_total')) > i);
    }
  });
  await daemon.stop();
});

it('runs a job that misses its deadline on one replica only', async () => {
  const daemons = await startThree('--job-seconds', '0.1');
  await behindNginx(daemons, {}, async (ask) => {
    for (const body of [undefined, {}]) {
      const reply = await ask(endless, { body });
      assertProblem(reply, 503, /--job-seconds/);
      assert.equal(reply.headers['retry-after'], '1');
    }
  });
  assert.equal(sum(await counts(daemons, 'planetd_cache_misses_total')), 2);
  await Promise.all(daemons.map((daemon) => daemon.stop()));
});

it('spells its own errors as problems that a page can read', async () => {
  const keys = 'default no;\n"key" yes;',
    edit = (text) => text.replace('200r/s', '1r/m').replace('burst=2400 delay=400', ''),
    headers = { 'X-API-Key': 'key' };
  await behindNginx([{ port: await freePort() }], { keys, edit }, async (ask) => {
    for (const [status, detail, path, options] of [
      [401, /API key/, '/v1/presets'],
      [401, /API key/, '/v1/sample', { body: {} }],
      [404, /under .v1/, '/metrics'],
      [404, /under .v1/, '/problem'],
      [400, /headers are too long/, '/v1/presets', { headers: { Cookie: 'a'.repeat(17000) } }],
      [405, /GET, HEAD or POST/, '/v1/presets', { method: 'TRACE' }],
      [413, /32 MB/, '/v1/sample', { method: 'POST', headers: { 'Content-Length': 4e7 } }],
      [414, /16 KB/, `/v1/sample?seed=${'a'.repeat(17000)}`],
      [502, /No replica/, '/v1/presets', { headers }],
      [429, /200 requests/, '/v1/presets', { headers }],
    ]) {
      const reply = await ask(path, options);
      assertProblem(reply, status, detail);
      assert.match(reply.headers['x-request-id'], /^[0-9a-f]{32}$/);
      assert.match(reply.headers['access-control-expose-headers'], /Retry-After, X-Request-Id/);
      assert.equal(reply.headers['retry-after'], { 429: '10', 502: '1' }[status]);
    }
  });
});
