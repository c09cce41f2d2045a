// Recipes too large for a packed id, and saving them.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { base64Png } from './png.js';

const noise = (text) => createHash('md5').update(text).digest().readUInt32LE() / 2 ** 32;

// It does not compress: the file has about 2 x side x side bytes.
export const noisyImage = (name, side = 64) =>
  base64Png(side, side, (x, y) => noise(`${name} ${x} ${y}`), { depth: 16 });

export const hills = (count, name = '') =>
  Array.from({ length: count }, (_, i) => ({
    brush: 'hill',
    lat: 160 * noise(`${name} lat ${i}`) - 80,
    lon: 360 * noise(`${name} lon ${i}`) - 180,
    size: 3,
    height: 0.1,
  }));

export const largeRecipe = (seed, image = noisyImage('map')) => ({
  preset: 'blank',
  seed,
  layers: [{ type: 'heightmap', image }],
  strokes: hills(300),
});

export const trySaving = (daemon, recipe, base) =>
  daemon.send(base ? `/v2/p/${base}/recipes` : '/v2/recipes', { body: recipe });

export async function save(daemon, recipe, base) {
  const reply = await trySaving(daemon, recipe, base);
  assert.equal(reply.status, 200, String(reply.body));
  return JSON.parse(reply.body).id;
}

export const fetchRecipe = (daemon, id) => daemon.send(`/v2/p/${id}/recipe.json`);

export async function assertOpens(daemon, id, seed) {
  const reply = await fetchRecipe(daemon, id);
  assert.deepEqual([reply.status, JSON.parse(reply.body).seed], [200, seed], String(reply.body));
}
