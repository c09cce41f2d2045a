// Mixed load at four times what the daemon can hold, with clients that leave, stall and talk nonsense.
// Meanwhile two clients repeat the worst legal requests, nobody reads the log, and quiet connections
// pile up. Fails on a crash, a wrong byte, a refused tile, or resident memory over the allowance.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import net from 'node:net';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { startDaemon, withDaemon } from '../e2e/support/daemon.js';
import { scratchFolder } from '../e2e/support/suite.js';
import { worst } from './worst.js';

const limits = {
  threads: 2,
  'max-queue': 8,
  'cache-mb': 64,
  'memory-mb': 256,
  'request-seconds': 3,
  'job-seconds': 20,
  'cache-dir': scratchFolder(),
  'cache-dir-mb': 64,
  log: 'json',
};
const clients = 4 * (2 * limits.threads + limits['max-queue']);

// These keep off the event loop: a crowded daemon drops a client that says nothing for a second.
const digest = async (bytes) =>
  Buffer.from(await crypto.subtle.digest('SHA-1', bytes)).toString('hex');
const gunzip = (bytes) => promisify(zlib.gunzip)(bytes, { chunkSize: 1 << 20 });

let state = 1;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
const pick = (list) => list[below(list.length)];

const small = [
  'planet.bin?resolution=40',
  'preview.png?width=128',
  'tiles/px/9/100/200.glb?',
  'patches/5.glb?texture=64',
  'planet.json?',
  'sample?lat=5&lon=6',
  'cells.json?',
];
const large = [
  'planet.glb?resolution=300',
  'maps/color.png?width=1536',
  'planet.obj?resolution=100',
  'planet.glb?texture=1024&compression=meshopt',
];
const seeds = Array.from(
  { length: 24 },
  (_, i) =>
    `seed=${i}&preset=${['earth', 'classic', 'moon', 'lava', 'regions', 'sculpted'][i % 6]}`,
);
const expected = new Map();
await withDaemon([], async (reference) => {
  for (const seed of seeds)
    for (const resource of [...small, ...large])
      expected.set(
        `/v1/${resource}&${seed}`,
        await digest(await reference.bytes(`${resource}&${seed}`)),
      );
});

const daemon = await startDaemon(
  Object.entries(limits).flatMap(([name, value]) => [`--${name}`, String(value)]),
);
daemon.child.stdout.pause();
const target = (kinds) => `/v1/${pick(kinds)}&${pick(seeds)}`;

async function fetchAndCheck(path, body) {
  const reply = await daemon.send(path, {
    body,
    headers: below(4) ? {} : { 'Accept-Encoding': 'gzip' },
  });
  if (reply.status === 503) {
    assert.ok(reply.headers['retry-after']);
    return sleep(100, 'overloaded');
  }
  assert.equal(reply.status, 200, path);
  assert.equal(
    await digest(reply.headers['content-encoding'] ? await gunzip(reply.body) : reply.body),
    expected.get(path),
    path,
  );
  return 'right';
}

async function misbehave(name, bytes, milliseconds) {
  const socket = net.connect(daemon.port, '127.0.0.1').on('error', () => {});
  socket.write(bytes);
  await sleep(milliseconds);
  socket.destroy();
  return name;
}

const padding = Buffer.alloc(6e6, ' ');
const actions = [
  ...Array(6).fill(() => fetchAndCheck(target(small))),
  ...Array(5).fill(() => fetchAndCheck(target(large))),
  () => fetchAndCheck(target(small), padding),
  () => misbehave('left', `GET ${target(large)} HTTP/1.1\r\nHost: a\r\n\r\n`, below(300)),
  () =>
    misbehave('stalled reading', `GET ${target(large)} HTTP/1.1\r\nHost: a\r\n\r\n`, below(9000)),
  () =>
    misbehave(
      'stalled sending',
      `POST ${target(small)} HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{`,
      below(4500),
    ),
  () => misbehave('noise', Buffer.from(Array.from({ length: below(3000) }, () => below(256))), 10),
  async () => {
    const { status } = await daemon.send(target(small), {
      body: pick(['{"layers":[{', '['.repeat(5000), '{"ocean":9}', 'a=%00']),
    });
    assert.ok(status === 400 || status === 503, `bad input got ${status}`);
    return 'refused';
  },
];

let serial = 0;

async function askTheWorst() {
  const [path, body] = pick(Object.values(worst))(serial++),
    signal = below(3) ? undefined : AbortSignal.timeout(below(2000));
  const reply = await daemon.send(path, { body, signal }).catch((error) => {
    if (!signal?.aborted) throw error;
  });
  assert.ok(!reply || [200, 422, 503].includes(reply.status), `${path}: ${reply?.body}`);
  return sleep(100, `worst: ${reply?.status ?? 'left'}`);
}

async function askForFreshTile() {
  const tile = `tiles/py/14/${serial++ % 16384}/9.bin?preset=classic`;
  await daemon.bytes(tile, { body: below(2) ? undefined : zlib.gzipSync('{"seed":"1"}') });
  return sleep(20, 'fresh tile');
}

// More than the daemon's budget has room for.
async function crowdConnections() {
  await Promise.all(Array.from({ length: 1000 }, () => misbehave('', '', 4000)));
  return sleep(20000, 'crowd of connections');
}

const stallUpload = () =>
  misbehave(
    'stalled upload',
    `POST /v1/sample HTTP/1.1\r\nHost: a\r\nContent-Length: 32000000\r\n\r\n${padding}`,
    below(9000),
  );

const stalls = monitorEventLoopDelay();
stalls.enable();
const longestStall = () => `The clients stalled for at most ${(stalls.max / 1e6).toFixed(0)} ms.`;

async function explain(error) {
  console.log(
    outcomes,
    longestStall(),
    String((await daemon.send('/metrics')).body).match(/^.*_dropped_total \d+/gm),
  );
  throw error;
}

const roles = [
  ...Array(clients).fill(() => pick(actions)()),
  ...[askTheWorst, askTheWorst, askForFreshTile, crowdConnections, stallUpload],
];
const end = Date.now() + 1000 * process.argv[2],
  outcomes = {};
await Promise.all(
  roles.map(async (act) => {
    while (Date.now() < end) {
      const outcome = await act().catch(explain);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
  }),
);
const peak = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${daemon.child.pid}/status`))[1] / 1024,
  allowance = 1.1 * (limits['cache-mb'] + limits['memory-mb']) + 9 * 3 * (limits.threads + 1);
for (const name of ['jobs_restarted', 'quiet_clients_dropped', 'log_lines_dropped'])
  outcomes[name] = await daemon.metric(`planetd_${name}_total`);
daemon.child.stdout.resume();
await daemon.stop();
console.log(
  outcomes,
  `\nPeak resident memory: ${peak.toFixed(0)} MB, of ${allowance.toFixed(0)} MB allowed.`,
  longestStall(),
);
assert.ok(peak <= allowance);
