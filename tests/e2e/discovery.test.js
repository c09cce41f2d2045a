// The shipped lists of replicas, with their resolver replaced by a stand-in.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startDaemon } from './support/daemon.js';
import { startDns } from './support/dns.js';
import { nginxVersion, shipped, withFront } from './support/nginx.js';
import { until } from './support/suite.js';

const skip = nginxVersion() < 1027003 && 'these files need nginx 1.27.3';
const startReplicas = (count) =>
  Promise.all(Array.from({ length: count }, () => startDaemon(['--threads', '1'])));
const stop = (daemons) => Promise.all(daemons.map((daemon) => daemon.stop()));
const tile = (seed, x) => `/v1/tiles/px/5/${x}/0.bin?preset=blank&resolution=4&seed=${seed}`;
const address = (name) => ({ name, type: 'A', data: '127.0.0.1' });

async function resolvedBy(records, list) {
  const edited = shipped(list).replace(/^resolver \S+/m, `resolver ${await startDns(records)}`);
  assert.match(edited, /^resolver 127\.0\.0\.1:/m);
  return edited;
}

const service = 'replicas.planetd.svc.cluster.local';
const platforms = {
  async Compose(daemons) {
    const names = shipped('compose.yaml').match(/^ {2}planetd-\d/gm),
      list = await resolvedBy(
        () => names.map((name) => address(name.trim())),
        'nginx/replicas.conf',
      );
    return list.replace(/(\d):8080/g, (_, number) => `${number}:${daemons[number - 1].port}`);
  },
  Kubernetes: (daemons) =>
    resolvedBy(
      () =>
        daemons.flatMap(({ port }) => {
          const target = `pod-${port}.${service}`,
            data = { priority: 0, weight: Math.floor(100 / daemons.length), port, target };
          return [{ name: `_http._tcp.${service}`, type: 'SRV', data }, address(target)];
        }),
      'kubernetes/replicas.conf',
    ),
};

// Until every replica has been found, the ring is not the final one.
async function findAll(ask, daemons) {
  const seen = (daemon) => daemon.metric('planetd_requests_total{route="presets",status="200"}'),
    before = await Promise.all(daemons.map(seen));
  for (const [i, daemon] of daemons.entries())
    await until(async () => {
      for (let j = 0; j < 8; j++) await ask(`/v1/presets?seed=${next++}`);
      return (await seen(daemon)) > (before[i] || 0);
    });
}
let next = 0;

for (const [platform, listFor] of Object.entries(platforms))
  it(`builds each world once under ${platform}, through either front`, { skip }, async () => {
    const daemons = await startReplicas(3),
      replicas = await listFor(daemons);
    await withFront({ replicas }, (one) =>
      withFront({ replicas }, async (other) => {
        for (const ask of [one, other]) await findAll(ask, daemons);
        for (let seed = 0; seed < 20; seed++)
          for (let x = 0; x < 4; x++)
            assert.equal((await [one, other][x % 2](tile(seed, x))).status, 200);
      }),
    );
    const built = await Promise.all(
      daemons.map((daemon) => daemon.metric('planetd_worlds_built_total')),
    );
    assert.equal(built[0] + built[1] + built[2], 20, String(built));
    await stop(daemons);
  });

it('cuts no request while the replicas, and then the front, are replaced', { skip }, async () => {
  const ready = await startReplicas(2),
    fresh = await startReplicas(2);
  const replicas = (await platforms.Kubernetes(ready)).replace('valid=2s', 'valid=1s');
  await withFront({ replicas }, async (ask, nginx) => {
    await findAll(ask, ready);
    let rolling = true;
    const statuses = new Set();
    const clients = [0, 1, 2].map(async () => {
      for (; rolling; await sleep(10)) statuses.add((await ask(tile(next++, 0))).status);
    });
    const old = ready.splice(0, 2, ...fresh);
    await findAll(ask, fresh);
    await stop(old);
    rolling = false;
    await Promise.all(clients);
    assert.deepEqual([...statuses], [200]);

    const misses = async () =>
      (await fresh[0].metric('planetd_cache_misses_total')) +
      (await fresh[1].metric('planetd_cache_misses_total'));
    const before = await misses(),
      exited = once(nginx, 'exit'),
      lengthy = ask('/v1/maps/biome.png?preset=classic&noise=cellular&spacing=0&width=512');
    await until(async () => (await misses()) > before);
    nginx.kill('SIGQUIT');
    await stop(fresh);
    assert.equal((await lengthy).status, 200);
    assert.deepEqual(await exited, [0, null]);
  });
});
