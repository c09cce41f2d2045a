import assert from 'node:assert/strict';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDaemon, withDaemon } from './support/daemon.js';
import { assertProblem, form } from './support/suite.js';

const slowNoise = 'preset=classic&noise=cellular&spacing=0';
// Far more work than any test waits for, and a second or so of it.
const endless = (seed) => `/v1/maps/biome.png?${slowNoise}&width=16384&seed=${seed}`;
const lengthy = `/v1/maps/biome.png?${slowNoise}&width=1024`;
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

function abandonable(daemon, path) {
  const control = new AbortController();
  const reply = daemon.send(path, { signal: control.signal }).catch(() => 'left');
  return { reply, leave: () => control.abort() };
}

it('generates identical concurrent requests once', () =>
  withDaemon([], async (daemon) => {
    const replies = await times(24, () => daemon.send(lengthy));
    const statuses = replies.map((reply) => reply.headers['cache-status']);
    assert.equal(statuses.filter((status) => !/hit|collapsed/.test(status)).length, 1);
    assert.ok(statuses.some((status) => /collapsed/.test(status)));
    assert.ok(replies.every((reply) => reply.body.equals(replies[0].body)));
  }));

it('gives each of many hits its own id, and the encoding, method and status that it asked for', () =>
  withDaemon(['--threads', '2'], async (daemon) => {
    const path = '/v1/planet.glb?preset=blank&resolution=8',
      first = await daemon.send(path);
    const kinds = [{}, { 'Accept-Encoding': 'gzip' }, { 'If-None-Match': first.headers.etag }];
    const replies = await times(240, (i) =>
      daemon.send(path, {
        method: i % 4 ? 'GET' : 'HEAD',
        headers: { ...kinds[i % 3], 'X-Request-Id': `id-${i}` },
      }),
    );
    replies.forEach(({ status, headers, body }, i) => {
      assert.deepEqual(
        [status, headers['x-request-id'], headers['content-encoding']],
        [i % 3 === 2 ? 304 : 200, `id-${i}`, i % 3 === 1 ? 'gzip' : undefined],
      );
      if (i % 3 === 0) assert.deepEqual(body, i % 4 ? first.body : Buffer.alloc(0));
    });
  }));

it('gives the same bytes whatever the threads, kernel, cache and load', async () => {
  const resources = [
    'planet.glb?resolution=40',
    'planet.bin?resolution=70',
    'maps/normal.png?width=400',
    'preview.png?width=64',
    'planet.glb?resolution=9&compression=meshopt&texture=64',
    'planet.json?',
    'sample?lat=1&lon=2',
  ];
  // The first 14 are each resource in each encoding.
  const fetchAll = (daemon) =>
    times(form === 'short' ? 14 : 42, (i) =>
      daemon.bytes(`${resources[i % 7]}&seed=${i % 3}`, {
        headers: { 'Accept-Encoding': i % 2 ? 'gzip' : '' },
      }),
    );
  const expected = await withDaemon(['--threads', '1', '--isa', 'scalar'], fetchAll);
  for (const flags of [
    ['--threads', '5', '--cache-mb', '1'],
    ['--threads', '2', '--cache-mb', '0', '--memory-mb', '96'],
  ])
    (await withDaemon(flags, fetchAll)).forEach((bytes, i) =>
      assert.ok(bytes.equals(expected[i]), resources[i % 7]),
    );
});

// Under a sanitizer, a small job would outrun the default allowance and be queued as a large one.
it('answers small requests during large ones, refuses past the queue, and drops abandoned work', () =>
  withDaemon(['--threads', '1', '--max-queue', '1', '--small-seconds', '30'], async (daemon) => {
    const large = [1, 2, 3].map((seed) => abandonable(daemon, endless(seed)));
    const refused = await Promise.race(large.map((job) => job.reply));
    assertProblem(refused, 503, /queue is full/);
    assert.equal(refused.headers['retry-after'], '1');
    await times(20, (i) => daemon.bytes(`planet.glb?resolution=8&seed=${i % 4}&radius=${i + 1}`));
    large.forEach((job) => job.leave());
    assert.ok((await Promise.all(large.map((job) => job.reply))).includes('left'));
    let next;
    while ((next = await daemon.send('/v1/maps/height.png?width=1024')).status === 503)
      await sleep(20);
    assert.equal(next.status, 200);
    const count = (status) =>
      daemon.metric(`planetd_requests_total{route="maps/{layer}.png",status="${status}"}`);
    assert.ok((await count(499)) >= 1);
  }));

it('queues a burst of tiles that are too large for the small lane', () =>
  withDaemon(['--threads', '1', '--max-queue', '1'], (daemon) =>
    times(8, (i) => daemon.bytes(`tiles/px/9/${i}/0.glb?preset=blank&texture=384`)),
  ));

it('carries on for the clients that stay, even half-closed', () =>
  withDaemon([], async (daemon) => {
    const first = abandonable(daemon, lengthy);
    await daemon.bytes('planet.json');
    const others = times(8, () =>
      daemon.raw(`GET ${lengthy} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`, {
        halfClose: true,
      }),
    );
    first.leave();
    for (const reply of await others) assert.match(reply, /HTTP\/1.1 200 [^]*IEND/);
  }));

it('holds jobs to their time and memory limits', () =>
  withDaemon(['--job-seconds', '0.3', '--memory-mb', '400'], async (daemon) => {
    assertProblem(await daemon.send(endless(1)), 503, /--job-seconds/);
    assertProblem(await daemon.send('/v1/planet.glb?subdivisions=10'), 422, /--memory-mb/);
  }));

it('does not keep a reply that is over an eighth of the cache', () =>
  withDaemon(['--cache-mb', '8'], async (daemon) => {
    await daemon.bytes('planet.glb');
    assert.equal(
      (await daemon.send('/v1/planet.glb')).headers['cache-status'],
      'planetd; fwd=uri-miss',
    );
  }));

it('finishes accepted work on SIGTERM, then exits 0', async () => {
  const daemon = await startDaemon(['--threads', '1']);
  const accepted = daemon.send(lengthy);
  await daemon.bytes('planet.json');
  const stopped = daemon.stop();
  assert.equal((await accepted).status, 200);
  await stopped;
});

it('gives the same bytes from small jobs that overran, in place or started again', async () => {
  const fetchAll = (daemon) =>
    times(16, (i) => daemon.bytes(`maps/color.png?width=${200 + 2 * i}&seed=${i % 8}`));
  const expected = await withDaemon(['--small-seconds', '1000'], fetchAll);
  await withDaemon(['--threads', '1', '--small-seconds', '0.001'], async (daemon) => {
    assert.deepEqual(await fetchAll(daemon), expected);
    assert.ok((await daemon.metric('planetd_jobs_restarted_total')) > 0);
    assert.equal(await daemon.metric('planetd_worlds_built_total'), 8);
  });
});
