import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { it } from 'node:test';
import { binary, startDaemon, withDaemon } from './support/daemon.js';
import { assertProblem, scratchFolder, until } from './support/suite.js';

const small = (seed) => `planet.glb?preset=noise&resolution=16&seed=${seed}`;

it('counts requests, generations and times apart', () =>
  withDaemon([], async (daemon) => {
    await Promise.all([1, 1, 1, 2].map((seed) => daemon.bytes(small(seed))));
    await daemon.send('/v1/planet.glb?ocean=5');
    await until(
      async () =>
        (await daemon.metric('planetd_requests_total{route="planet.glb",status="400"}')) === 1,
    );
    for (const name of [
      'generations_total',
      'worlds_built_total',
      'queue_seconds_count',
      'work_seconds_bucket{le="+Inf"}',
    ])
      assert.equal(await daemon.metric(`planetd_${name}`), 2, name);
    assert.equal(await daemon.metric('planetd_requests_total{route="planet.glb",status="200"}'), 4);
    assert.ok((await daemon.metric('planetd_cache_bytes')) > 200000);
  }));

for (const format of ['json', 'plain'])
  it(`logs one ${format} line a request, with its id and the client's text escaped`, async () => {
    const daemon = await startDaemon(['--log', format]);
    const given = await daemon.send('/healthz', { headers: { 'X-Request-Id': 'trace-1' } }),
      made = await daemon.send('/healthz', { headers: { 'X-Request-Id': 'a" b' } });
    await daemon.raw(Buffer.from('GET /v1/x?seed="\x1b[2J\xff\\%0a HTTP/1.0\r\n\r\n', 'latin1'));
    await daemon.stop();
    assert.equal(given.headers['x-request-id'], 'trace-1');
    assert.match(made.headers['x-request-id'], /^[0-9a-f]{16}$/);
    const lines = daemon.output.trimEnd().split('\n');
    assert.equal(lines.length, 3);
    for (const part of ['trace-1', made.headers['x-request-id'], '"/v1/x?seed=%22%1B[2J%FF%5C%0a"'])
      assert.ok(daemon.output.includes(part), part);
    if (format === 'json')
      assert.deepEqual(lines.map((line) => JSON.parse(line).status).sort(), [200, 200, 404]);
  });

it('drops and counts the lines of a log that nobody reads, and still stops', async () => {
  const daemon = await startDaemon(['--log', 'json']),
    agent = new http.Agent({ keepAlive: true });
  daemon.child.stdout.pause();
  for (let i = 0; i < 500; i++)
    assert.equal((await daemon.send(`/healthz?${'"'.repeat(2000)}`, { agent })).status, 200);
  assert.ok((await daemon.metric('planetd_log_lines_dropped_total')) > 100);
  agent.destroy();
  daemon.child.kill('SIGTERM');
  assert.deepEqual(await once(daemon.child, 'exit'), [0, null]);
  daemon.child.stdout.resume();
});

it('ends at a second signal, whatever it waits for', async () => {
  const daemon = await startDaemon();
  const job = daemon.send('/v1/maps/biome.png?noise=cellular&spacing=0&width=16384').catch(String);
  await until(async () => (await daemon.metric('planetd_cache_misses_total')) === 1);
  daemon.child.kill('SIGTERM');
  await until(async () => (await daemon.send('/readyz')).status === 503);
  daemon.child.kill('SIGTERM');
  assert.deepEqual(await daemon.exited, [1, null]);
  assert.match(await job, /socket hang up|ECONNRESET/);
});

it('allows only the origins that it is given', () =>
  withDaemon(['--cors-origins', 'https://a.example/, https://b.example'], async (daemon) => {
    const headersFor = async (Origin) =>
      (await daemon.send(`/v1/${small(1)}`, { headers: { Origin } })).headers;
    assert.equal(
      (await headersFor('https://a.example'))['access-control-allow-origin'],
      'https://a.example',
    );
    const other = await headersFor('https://b.example.org');
    assert.deepEqual(
      [other['access-control-allow-origin'], other.vary],
      [undefined, 'Accept-Encoding, Origin'],
    );
  }));

it('names a wrong setting and does not start', () => {
  for (const [flag, value] of [
    ['--cors-origins', 'example.com'],
    ['--cors-origins', 'https://a.example/page'],
    ['--log', 'xml'],
    ['--path-prefix', 'http://x'],
    ['--cache-dir', `${binary}/cache`],
  ]) {
    const { status, stderr } = spawnSync(binary, ['--listen', '127.0.0.1:0', flag, value], {
      encoding: 'utf8',
      timeout: 20000,
    });
    assert.ok(status > 0 && stderr.includes(flag), stderr);
  }
});

it('drops clients that send or read too slowly, and frees what they held', () =>
  withDaemon(
    ['--request-seconds', '0.5', '--cache-mb', '0', '--min-send-kb', '100'],
    async (daemon) => {
      const open = (bytes) =>
        net
          .connect(daemon.port, '127.0.0.1')
          .on('error', () => {})
          .on('connect', function () {
            this.write(bytes);
          });
      const senders = [
        'GET /v1/pla',
        'GET /healthz HTTP/1.1\r\nA: ',
        'POST /v1/sample HTTP/1.1\r\nHost: a\r\nContent-Length: 9999\r\n\r\n',
      ].map(open);
      const reader = open(
        'GET /v1/planet.glb?preset=blank&resolution=250 HTTP/1.1\r\nHost: a\r\n\r\n',
      );
      const trickle = setInterval(
        () => [reader.read(1), ...senders.map((socket) => socket.write('a'))],
        50,
      );
      try {
        await until(async () => (await daemon.metric('planetd_slow_clients_dropped_total')) === 4);
        await until(
          async () =>
            (await daemon.metric('planetd_job_memory_bytes')) +
              (await daemon.metric('planetd_request_memory_bytes')) ===
            0,
        );
      } finally {
        clearInterval(trickle);
        [reader, ...senders].forEach((socket) => socket.destroy());
      }
    },
  ));

it('bounds the memory that bodies hold', () =>
  withDaemon(['--memory-mb', '64'], async (daemon) => {
    const body = ' '.repeat(6e6),
      holder = net.connect(daemon.port, '127.0.0.1');
    holder.write(
      `POST /v1/${small(1)} HTTP/1.1\r\nHost: a\r\nContent-Length: 6000001\r\n\r\n${body}`,
    );
    await until(async () => (await daemon.metric('planetd_request_memory_bytes')) >= 6e6);
    assertProblem(await daemon.send(`/v1/${small(1)}`, { body }), 503, /large requests/);
    holder.write(' ');
    assert.match(String(await once(holder, 'data')), /^HTTP\/1.1 200/);
    holder.destroy();
  }));

it('shows progress on a terminal', () => {
  const shown = execFileSync(
    'script',
    ['-qec', `${binary} get 'maps/color.png?width=2048' --threads 1 -o /dev/null`, '/dev/null'],
    { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] },
  );
  assert.match(shown, /Generating \[#+ +\] [\d.]+ s/);
});

it('keeps replies on disk across a kill, and never serves a damaged, foreign or outdated file', async () => {
  const folder = path.join(scratchFolder(), 'new/cache'),
    flags = ['--cache-dir', folder];
  const files = () =>
    fs
      .readdirSync(folder)
      .filter((name) => name.endsWith('.reply'))
      .map((name) => path.join(folder, name));
  const first = await startDaemon(flags),
    seeds = [0, 1, 2, 3, 4, 5],
    right = await Promise.all(seeds.map((seed) => first.bytes(small(seed))));
  await until(() => files().length === 6);
  first.child.kill('SIGKILL');
  async function generations(daemon) {
    for (const seed of seeds) assert.ok((await daemon.bytes(small(seed))).equals(right[seed]));
    return daemon.metric('planetd_generations_total');
  }
  fs.writeFileSync(`${files()[0]}-99-0`, 'a write that was cut off');
  fs.writeFileSync(path.join(folder, 'notes.txt'), 'not ours');
  assert.equal(await withDaemon(flags, generations), 0);
  assert.equal(fs.readdirSync(folder).length, 7);

  const [flipped, cut, emptied, swapped, source] = files(),
    bytes = fs.readFileSync(flipped);
  bytes[bytes.length >> 1] ^= 1;
  fs.writeFileSync(flipped, bytes);
  fs.truncateSync(cut, 5000);
  fs.truncateSync(emptied, 0);
  fs.copyFileSync(source, swapped);
  assert.equal(await withDaemon(flags, generations), 4);

  const upgraded = path.join(scratchFolder(), 'planetd');
  fs.writeFileSync(upgraded, Buffer.concat([fs.readFileSync(binary), Buffer.from('next')]), {
    mode: 0o755,
  });
  assert.equal(await withDaemon(flags, generations, [upgraded]), 6);
});

it('keeps the disk cache within its size, and carries on when the disk is full', async () => {
  const folder = scratchFolder(),
    total = () =>
      fs
        .readdirSync(folder)
        .reduce((sum, name) => sum + fs.statSync(path.join(folder, name)).size, 0);
  await withDaemon(
    ['--cache-dir', folder],
    async (daemon) => {
      assert.ok((await daemon.bytes(small(1))).length > 100000);
      await until(
        async () => (await daemon.metric('planetd_disk_cache_write_failures_total')) === 1,
      );
    },
    ['prlimit', '--fsize=20000', binary],
  );
  assert.equal(total(), 0);
  await withDaemon(['--cache-dir', folder, '--cache-dir-mb', '1'], async (daemon) => {
    for (let seed = 0; seed < 30; seed++) await daemon.bytes(small(seed));
  });
  assert.ok(total() > 5e5 && total() <= 2 ** 20, `${total()} bytes`);
});
