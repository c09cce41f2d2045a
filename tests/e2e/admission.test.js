// What one client holds must not keep another's small request out.
import assert from 'node:assert/strict';
import net from 'node:net';
import { it } from 'node:test';
import zlib from 'node:zlib';
import { PNG } from 'pngjs';
import { withDaemon } from './support/daemon.js';
import { assertProblem, until } from './support/suite.js';

const tile = (x) => `tiles/px/9/${x}/0.bin?preset=blank`;
const points = Array.from({ length: 500 }, (_, i) => [Math.sin(i), Math.cos(i)]);

// Writes and never reads.
function stall(daemon, bytes) {
  const socket = net.connect(daemon.port, '127.0.0.1').on('error', () => {});
  socket.pause().write(bytes);
  return socket;
}

const patient = ['--min-send-kb', '0', '--request-seconds', '1000', '--job-seconds', '1000'];

it('lets small and fitting jobs pass one that waits behind a slow download', () =>
  withDaemon(['--memory-mb', '200', '--cache-mb', '0', ...patient], async (daemon) => {
    const mesh = (resolution) => `planet.glb?preset=blank&resolution=${resolution}`;
    const download = stall(daemon, `GET /v1/${mesh(250)} HTTP/1.1\r\nHost: a\r\n\r\n`);
    await until(async () => (await daemon.metric('planetd_generations_total')) === 1);
    const waiting = daemon.bytes(mesh(251));
    await until(async () => (await daemon.metric('planetd_large_jobs_queued')) === 1);
    await daemon.bytes('sample?preset=blank', { body: zlib.gzipSync(JSON.stringify({ points })) });
    await daemon.bytes(tile(0));
    await daemon.bytes('maps/height.png?preset=blank&width=1600');
    assert.equal(await daemon.metric('planetd_large_jobs_queued'), 1);
    download.destroy();
    await waiting;
  }));

it('reads a small file of many pixels, or of many values, once there is memory for it', () =>
  withDaemon(['--memory-mb', '400'], async (daemon) => {
    const flat = { width: 4096, height: 2304, data: Buffer.alloc(4096 * 2304) },
      image = PNG.sync.write(flat, { colorType: 0, inputColorType: 0, filterType: 0 });
    const layers = [{ type: 'heightmap', image: image.toString('base64') }];
    assert.equal((await daemon.json('recipe.json', { layers })).layers.length, 1);
    const body = zlib.gzipSync(JSON.stringify({ points: Array(50000).fill([1, 2]) }));
    const heights = await daemon.bytes('sample.bin?preset=blank&fields=height', { body });
    assert.equal(heights.length, 4 * 50000);
  }));

it('keeps room for small bodies that uploads cannot take', () =>
  withDaemon(['--memory-mb', '64', ...patient], async (daemon) => {
    const head = 'POST /v1/sample HTTP/1.1\r\nHost: a\r\nContent-Length: 32000000\r\n\r\n',
      upload = stall(daemon, head + ' '.repeat(2e7));
    await until(async () => (await daemon.metric('planetd_request_memory_bytes')) >= 2e7);
    const others = Array.from({ length: 12 }, () => stall(daemon, head + ' '.repeat(1e5)));
    assertProblem(await daemon.send('/v1/sample', { body: ' '.repeat(1e6) }), 503, /large req/);
    await daemon.bytes(tile(0), { body: { seed: '1' } });
    assert.equal((await daemon.sample('preset=blank', points)).length, 500);
    [upload, ...others].forEach((socket) => socket.destroy());
  }));

it('holds connections to their share of memory, and closes quiet ones for those that speak', () =>
  withDaemon(['--memory-mb', '32', ...patient], async (daemon) => {
    const quiet = Array.from({ length: 400 }, () => stall(daemon, ''));
    await until(() => quiet.every((socket) => !socket.connecting));
    await daemon.bytes(tile(0));
    assert.ok((await daemon.metric('planetd_connections')) <= 3.2 * 32);
    assert.ok((await daemon.metric('planetd_quiet_clients_dropped_total')) >= 400 - 3.2 * 32);
    quiet.forEach((socket) => socket.destroy());
  }));
