import { decodeBin } from './bin.js';

export { decodeBin };
export { tileAt, tilesIn } from './tiles.js';

/** @typedef {import('./index.d.ts').Params} Params */

// Proxies commonly refuse request lines much longer than this.
const LONGEST_URL = 6000;

// These take JSON. Elsewhere, a list of words is written with commas.
const JSON_PARAMETERS = /^(layers|strokes|palette|points|rays)$/i;

/** The columns of sample.bin's fields, where that is not 1. @type {Record<string, number>} */
const COLUMNS = { position: 3, normal: 3, color: 3, cover: 9 };

export class PlanetError extends Error {
  /** @param {number} status @param {{detail?: string, parameter?: string}} problem */
  constructor(status, problem) {
    super(problem.detail ?? `planetd answered with status ${status}.`);
    this.name = 'PlanetError';
    this.status = status;
    this.parameter = problem.parameter;
  }
}

/** @param {string} name @param {unknown} value */
function spell(name, value) {
  if (name === 'seed' && typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    throw new RangeError('This seed is too large for a number. Give it as a string or a BigInt.');
  const isWords = Array.isArray(value) && value.every((word) => typeof word === 'string');
  const isJson = typeof value === 'object' && (!isWords || JSON_PARAMETERS.test(name));
  return isJson ? JSON.stringify(value) : String(value);
}

/** @param {Response} reply */
async function checked(reply) {
  if (!reply.ok) throw new PlanetError(reply.status, await reply.json().catch(() => ({})));
  return reply;
}

/**
 * @param {PlanetClient} client @param {string} resource @param {Params} params
 * @param {AbortSignal} [signal]
 */
async function post(client, resource, { id, ...params }, signal) {
  const url = client.url(resource, { id, seed: params.seed }),
    body = JSON.stringify(params, (_, value) =>
      typeof value === 'bigint' ? String(value) : value,
    );
  return checked(await fetch(url, { method: 'POST', headers: client.headers, signal, body }));
}

export class PlanetClient {
  /**
   * @param {string | URL} base @param {Record<string, string>} headers
   * @param {{edition?: number}} options
   */
  constructor(base = 'http://127.0.0.1:8080', headers = {}, { edition = 1 } = {}) {
    this.base = String(base).replace(/\/+$/, '');
    this.headers = headers;
    this.edition = edition;
  }

  /** @param {string} resource @param {Params} params */
  url(resource, { id, ...params } = {}) {
    const pairs = Object.entries(params)
      .filter(([, value]) => value != null)
      .map(([name, value]) => `${name}=${encodeURIComponent(spell(name, value))}`);
    const start = pairs.length === 0 ? '' : resource.includes('?') ? '&' : '?';
    const planet = id == null ? '' : `p/${encodeURIComponent(String(id))}/`;
    return `${this.base}/v${this.edition}/${planet}${resource.replace(/^(\.\.\/)+/, '')}${start}${pairs.join('&')}`;
  }

  /** @param {string} resource @param {Params} params @param {AbortSignal} [signal] */
  async fetch(resource, params = {}, signal) {
    const url = this.url(resource, params);
    return url.length <= LONGEST_URL
      ? checked(await fetch(url, { headers: this.headers, signal }))
      : post(this, resource, params, signal);
  }

  /** @param {Params} recipe @param {string} [base] @param {AbortSignal} [signal] */
  async save(recipe, base, signal) {
    const reply = await post(this, 'recipes', base ? { ...recipe, id: base } : recipe, signal);
    return (await reply.json()).id;
  }

  /** @param {string} resource @param {Params} [params] @param {AbortSignal} [signal] */
  async json(resource, params, signal) {
    return (await this.fetch(resource, params, signal)).json();
  }

  /** @param {string} resource @param {Params} [params] @param {AbortSignal} [signal] */
  async mesh(resource, params, signal) {
    const reply = await this.fetch(resource.replace(/^([^?]*)\.glb\b/, '$1.bin'), params, signal);
    const spacing = Number(reply.headers.get('Planet-Spacing'));
    return { ...(await decodeBin(await reply.arrayBuffer())), spacing };
  }

  /** @param {unknown[]} rays @param {Params} [params] @param {AbortSignal} [signal] */
  async raycast(rays, params, signal) {
    return (await this.json('raycast', { ...params, rays }, signal)).hits;
  }

  /**
   * @param {readonly unknown[]} points @param {string[]} fields
   * @param {Params} [params] @param {AbortSignal} [signal]
   */
  async sample(points, fields = ['height'], params, signal) {
    const reply = await this.fetch('sample.bin', { ...params, points, fields }, signal);
    const bytes = new DataView(await reply.arrayBuffer()),
      count = points.length;
    let read = 0;
    return Object.fromEntries(
      fields.map((field) => {
        const width = COLUMNS[field.trim().toLowerCase()] ?? 1,
          values = new Float32Array(width * count);
        for (let i = 0; i < values.length; i++)
          values[(i % count) * width + Math.floor(i / count)] = bytes.getFloat32(4 * read++, true);
        return [field, values];
      }),
    );
  }
}

/** @param {Uint8Array} srgb */
export function linearColors(srgb) {
  const table = Float32Array.from({ length: 256 }, (_, byte) =>
    byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
  );
  return new Float32Array(srgb).map((byte) => table[byte]);
}
