// The public API, as far as the studio uses it.
import {
  PlanetClient,
  PlanetError,
  tileAt,
  tilesIn,
  type Params,
  type PlanetProp as Prop,
} from '../../../api/clients/js/index.js';
import { patiently } from './requests';

export { PlanetError, tileAt, tilesIn, type Prop };

export type Recipe = Params;

export interface Schema {
  type?: string | string[];
  enum?: string[];
  minimum?: number;
  maximum?: number;
  default?: unknown;
  'x-default'?: unknown;
  description?: string;
  properties?: Record<string, Schema>;
}

export interface Parameter {
  name: string;
  description: string;
  schema?: Schema;
  'x-group'?: string;
  'x-edition'?: number;
  'x-keyword-editions'?: Record<string, number>;
}

export interface OpenApi {
  paths: Record<string, { get: { parameters: Parameter[] } }>;
  components: { parameters: Record<string, Parameter>; schemas: Record<string, Schema> };
}

export interface Preset {
  name: string;
  description: string;
  recipe: Recipe;
  layers: Recipe[];
}

export interface Planet {
  id: string | null;
  /** The recipe as it was sent, without the defaults. */
  source: Recipe;
  recipe: Recipe & {
    seed: string;
    preset: string;
    edition: number;
    radius: number;
    amplitude: number;
    cloud_speed: number;
    cloud_min: number;
  };
  koppen?: { name: string; description: string; color: [number, number, number] }[];
  height_range: [number, number];
  ocean: number;
  biomes: { name: string; share: number; color: [number, number, number] }[];
  atmosphere: {
    color: [number, number, number];
    height: number;
    cloud_height: number;
    cloud_color: [number, number, number];
    present: boolean;
  };
}

export interface Sample {
  height: number;
  water: number;
  slope: number;
  temperature: number;
  moisture: number;
  biome: string;
  koppen?: string;
}

export interface Place {
  lat: number;
  lon: number;
}

export const planets = new PlanetClient(new URL('.', location.href), {}, { edition: 2 });

/** For what the client does not name. The reply's body has arrived in full. */
export const fetchUrl = (url: string, signal?: AbortSignal | null): Promise<Response> =>
  patiently(async (attempt) => {
    const reply = await fetch(url, { signal: attempt }),
      { status } = reply;
    if (reply.ok) return new Response(await reply.arrayBuffer());
    const { detail = `The server answered ${status}.` } = await reply.json().catch(() => ({}));
    throw Object.assign(new Error(detail), { status });
  }, signal);

export const fetchOpenApi = async (): Promise<OpenApi> => (await fetchUrl('openapi.json')).json();

export const fetchJson = <Reply>(
  resource: string,
  params?: Params,
  signal?: AbortSignal,
): Promise<Reply> => patiently((attempt) => planets.json<Reply>(resource, params, attempt), signal);

export const fetchFile = (
  resource: string,
  params?: Params,
  signal?: AbortSignal,
  timeoutMs?: number,
): Promise<{ blob: Blob; headers: Headers }> =>
  patiently(
    async (attempt) => {
      const reply = await planets.fetch(resource, params, attempt);
      return { blob: await reply.blob(), headers: reply.headers };
    },
    signal,
    timeoutMs,
  );

export async function fetchPixels(
  resource: string,
  params: Params,
  signal: AbortSignal,
): Promise<ImageData> {
  const image = await createImageBitmap((await fetchFile(resource, params, signal)).blob),
    sheet = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  sheet.drawImage(image, 0, 0);
  return sheet.getImageData(0, 0, image.width, image.height);
}

export const fetchPresets = async (edition: unknown = 2): Promise<Preset[]> =>
  (await fetchJson<{ presets: Preset[] }>('presets', { edition })).presets;

export const fetchPlanet = async (source: Recipe, signal?: AbortSignal): Promise<Planet> => ({
  ...(await fetchJson<Planet>('planet.json', { ...source, summary: false }, signal)),
  source,
});

export const save = (recipe: Recipe): Promise<string> =>
  patiently((attempt) => planets.save(recipe, undefined, attempt));

/** The arguments that ask for a planet's resource: by its id if it has one, which is shorter. */
export const of = (planet: Planet, resource: string, options: Params = {}): [string, Params] =>
  planet.id
    ? [`p/${planet.id}/${resource}`, options]
    : [resource, { ...planet.source, ...options }];

export const fetchProps = async (
  planet: Planet,
  tile: string,
  options: Params,
  signal: AbortSignal,
): Promise<Prop[]> =>
  (await fetchJson<{ props: Prop[] }>(...of(planet, `${tile}/props.json`, options), signal)).props;
