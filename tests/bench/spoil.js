// Fresh tiles, while two clients repeat one of the worst requests.
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

let nextTile = 0,
  nextRequest = 0;

// The 99th percentile in milliseconds. A tile that is refused throws.
export async function slowestTile(daemon, tiles) {
  const agent = new http.Agent({ keepAlive: true }),
    times = [];
  for (let i = 0; i < 300; i++) {
    const start = performance.now();
    await daemon.bytes(tiles[nextTile++ % tiles.length], { agent });
    times.push(performance.now() - start);
    await sleep(2);
  }
  agent.destroy();
  return times.sort((a, b) => a - b)[296];
}

export async function whileRepeating(daemon, request, measure) {
  const control = new AbortController();
  const clients = [0, 1].map(async () => {
    while (!control.signal.aborted) {
      const [path, body] = request(nextRequest++),
        reply = await daemon.send(path, { body, signal: control.signal }).catch((error) => {
          if (!control.signal.aborted) throw error;
        });
      if (reply && ![200, 503].includes(reply.status)) throw new Error(`${path}: ${reply.body}`);
    }
  });
  const result = await measure();
  control.abort();
  await Promise.all(clients);
  return result;
}
