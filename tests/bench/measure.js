// Ways to time things. Every time is in milliseconds.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { binary } from '../e2e/support/daemon.js';

export const run = (program, ...words) =>
  execFileSync(program, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
export const runBuilt = (name) => run(path.join(path.dirname(binary), name));

export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

// Of repeated runs the best counts, and of different places the median. The other is shown beside it.
export const bestOf = (times) => ({ ms: Math.min(...times), median: median(times) });
export const medianOf = (times) => ({ ms: median(times), best: Math.min(...times) });

let nextSeed = 1000;

// With curl, to the last byte. Each run has a new seed unless `vary` says otherwise.
export function timeRequest(
  daemon,
  resource,
  { runs = 15, flags = [], vary = () => `seed=${nextSeed++}` } = {},
) {
  const results = Array.from({ length: runs }, (_, i) => {
    const url = `http://127.0.0.1:${daemon.port}/v1/${resource}&${vary(i)}`;
    const printed = run(
      'curl',
      '-sSf',
      '--noproxy',
      '*',
      '-o',
      '/dev/null',
      '-w',
      '%{time_total} %{size_download} %header{server-timing}',
      ...flags,
      url,
    );
    const [seconds, bytes] = printed.split(' ').map(Number);
    return { ms: 1000 * seconds, bytes, worldMs: Number(/world;dur=([\d.]+)/.exec(printed)[1]) };
  });
  return {
    ...bestOf(results.map(({ ms }) => ms)),
    world: bestOf(results.map(({ worldMs }) => worldMs)),
    bytes: results[0].bytes,
  };
}
