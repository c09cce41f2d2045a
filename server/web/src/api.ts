// The public API, as far as the studio uses it.
import { PlanetClient, type Params } from '../../../api/clients/js/index.js';

export { PlanetError } from '../../../api/clients/js/index.js';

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
}

export interface OpenApi {
  paths: Record<string, { get: { parameters: Parameter[] } }>;
  components: { parameters: Record<string, Parameter>; schemas: Record<string, Schema> };
}

export interface Preset {
  name: string;
  description: string;
  recipe: Recipe;
}

export interface Planet {
  id: string | null;
  recipe: Recipe & { radius: number; cloud_speed: number; cloud_min: number; preset: string };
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
}

export interface Place {
  lat: number;
  lon: number;
}

export const planets = new PlanetClient(new URL('.', location.href));

export async function fetchOpenApi(): Promise<OpenApi> {
  return (await fetch('openapi.json')).json();
}

export async function sampleAt(
  recipe: Recipe,
  place: Place,
  signal?: AbortSignal,
): Promise<Sample> {
  return (await planets.json<{ samples: Sample[] }>('sample', { ...recipe, ...place }, signal))
    .samples[0];
}

/** Runs one task at a time. Of those that arrive meanwhile, only the last is kept. */
export function latestOnly(
  onError: (error: unknown) => void = () => {},
): (task: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined,
    busy = false;
  return async (task) => {
    waiting = task;
    if (busy) return;
    busy = true;
    while (waiting) {
      const next = waiting;
      waiting = undefined;
      await next().catch(onError);
    }
    busy = false;
  };
}
