// Compiled beside the types that openapi-typescript makes from /openapi.json.
import createClient from 'openapi-fetch';
import type { paths } from './api.mjs';

export function ask(baseUrl: string, fetch: (request: Request) => Promise<Response>) {
  const { GET, POST } = createClient<paths>({ baseUrl, fetch }),
    parseAs = 'arrayBuffer';
  return Promise.all([
    // The README's, in its order.
    GET('/v2/planet.glb', { params: { query: { seed: 3, texture: 1024 } }, parseAs }),
    GET('/v2/view.png', {
      params: { query: { seed: 3, radius: 6371000, lat: 40.1107, lon: 76.1838, altitude: 1.7 } },
      parseAs,
    }),
    GET('/v2/maps/{layer}.png', {
      params: { path: { layer: 'color' }, query: { seed: 3, preset: 'moon' } },
      parseAs,
    }),

    POST('/v2/recipe.json', { body: { seed: 'Kepler' } }),
    POST('/v2/sample', {
      body: {
        preset: 'blank',
        layers: [{ type: 'noise', mask: { by: 'latitude' } }],
        strokes: [{ lat: 1, lon: 2 }],
        palette: { sea: ['#00f'] },
        points: [[1, 2]],
      },
    }),
    GET('/v1/patches.json', { params: { query: { depth: 0, camera: [0, 0, 1.5] } } }),
    GET('/v1/sample.bin', {
      params: { query: { lat: 1, lon: 2, fields: ['height', 'slope'] } },
      parseAs,
    }),
  ]);
}
