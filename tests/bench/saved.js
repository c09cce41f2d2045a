// Times tiles of saved planets beside the same tiles of plain ones.
import http from 'node:http';
import { save } from '../e2e/support/saving.js';
import { median } from './measure.js';

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

// Medians for each id, taken in turn so that a busy machine slows them alike. `first` is the
// request that builds.
export async function timeTiles(daemon, ids, tiles) {
  const agent = new http.Agent({ keepAlive: true }),
    time = (id, tile) => timed(() => daemon.bytes(`p/${id}/${tile}.glb`, { agent })),
    results = [];
  for (const id of ids) results.push({ first: await time(id, tiles[0]), times: [] });
  // Each has tiles of its own, since a second visit finds the valleys worked out.
  for (const [i, tile] of tiles.entries())
    results[i % ids.length].times.push(await time(ids[i % ids.length], tile));
  agent.destroy();
  return results.map(({ first, times }) => ({ first, ms: median(times) }));
}

// Sites, hills and short roads, all within 3 km of a place.
export function town([lat, lon], count, edition) {
  let state = 1;
  const near = (middle) =>
    middle + ((state = (state * 48271) % 2147483647) / 2147483647 - 0.5) / 20;
  return Array.from({ length: count }, (_, i) => {
    const place = { lat: near(lat), lon: near(lon) };
    if (edition > 1 && i % 10 === 0)
      return { brush: 'road', path: [place, { ...place, lon: place.lon + 0.002 }] };
    return { ...place, size: 0.0005, ...(i % 2 ? { brush: 'flatten' } : { height: 0.001 }) };
  });
}

// Saving one more stroke, and the first tile after it.
export const timeEdit = (daemon, id, stroke, tile) =>
  timed(async () => daemon.bytes(`p/${await save(daemon, { strokes: [stroke] }, id)}/${tile}.glb`));
