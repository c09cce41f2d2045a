/** Recipe parameters and options by name, as /openapi.json lists them. An `id` names the planet. */
export type Params = Record<string, unknown>;

/** Right-handed, with north along +Y. Lengths are metres. */
export interface PlanetMesh {
  /** x, y, z, relative to `origin`. */
  positions: Float32Array;
  normals: Float32Array;
  /** sRGB red, green, blue. */
  colors: Uint8Array;
  /** As in planet.json's legend. */
  biomes: Uint8Array;
  /** Counter-clockwise from outside. */
  indices: Uint32Array;
  /** In planet space; 0 for a whole planet. */
  origin: [number, number, number];
  radius: number;
  /** Heights, or a piece's coordinates, are true to half of this. */
  step: number;
}

export type Vector = readonly number[] | { x: number; y: number; z: number };

/** [lat, lon], or a direction of any length. A sample, a site or a hit will do. */
export type Point = Vector | { lat: number; lon: number };

/** In planet space. The direction may have any length. */
export interface PlanetRay {
  origin: Vector;
  direction: Vector;
  /** Metres. Without it the ray has no end. */
  length?: number;
}

export interface PlanetHit {
  distance: number;
  position: [number, number, number];
  normal: [number, number, number];
  lat: number;
  lon: number;
  height: number;
  water: boolean;
}

/** A tree, a bush or a rock, from a tile's props.json. */
export interface PlanetProp {
  id: number;
  type: 'tree' | 'bush' | 'rock';
  /** From edition 2. */
  kind?: 'conifer' | 'broadleaf' | 'palm' | 'shrub' | 'cactus' | 'reeds' | 'boulder';
  biome: string;
  position: [number, number, number];
  up: [number, number, number];
  /** Degrees about `up`. */
  rotation: number;
  scale: number;
}

/** Metres, seconds and degrees. */
export interface PlanetOrbit {
  semi_major_axis: number;
  period: number;
  eccentricity: number;
  inclination: number;
  ascending_node: number;
  periapsis_argument: number;
  mean_anomaly: number;
}

/** A planet, a moon or an asteroid, in SI units and degrees. */
export interface PlanetBody {
  name: string;
  id: string;
  kind: 'rocky' | 'icy' | 'ice_giant' | 'gas_giant' | 'asteroid';
  preset: string;
  mass: number;
  radius: number;
  gravity: number;
  sunlight: number;
  pressure: number;
  spin: 'prograde' | 'retrograde' | 'locked';
  rotation_period: number;
  tilt: number;
  habitable: boolean;
  rings: boolean;
  orbit: PlanetOrbit;
  moons: PlanetBody[];
}

/** The reply to system.json. The star's mass and luminosity are in Suns. */
export interface PlanetSystem {
  star: {
    name: string;
    class: string;
    mass: number;
    luminosity: number;
    radius: number;
    temperature: number;
    age: number;
    color: [number, number, number];
    habitable_zone: [number, number];
    frost_line: number;
  };
  bodies: PlanetBody[];
  belt: { name: string; inner_radius: number; outer_radius: number; asteroids: PlanetBody[] };
}

/** A refusal. The message is the server's. */
export class PlanetError extends Error {
  status: number;
  parameter?: string;
}

export class PlanetClient {
  /**
   * @param base the daemon's address, with any path prefix
   * @param options `edition` is that of recipes which name none, and defaults to 1
   */
  constructor(
    base?: string | URL,
    headers?: Record<string, string>,
    options?: { edition?: number },
  );
  /** `resource` is a path under /v1/ or /v2/, such as "planet.glb", or a link from a reply. */
  url(resource: string, params?: Params): string;
  /** POSTs what is too long for a URL. Throws a PlanetError unless the reply is a 200. */
  fetch(resource: string, params?: Params, signal?: AbortSignal): Promise<Response>;
  json<Reply = unknown>(resource: string, params?: Params, signal?: AbortSignal): Promise<Reply>;
  /** Gives a short id for a recipe of any size; with `base`, for that id plus the recipe's strokes. */
  save(recipe: Params, base?: string, signal?: AbortSignal): Promise<string>;
  /**
   * Fetches and decodes planet.bin, or a tile's or a patch's .bin. A link to a .glb will do.
   * Samples and rays at its `spacing` agree with its vertices.
   */
  mesh(
    resource: string,
    params?: Params,
    signal?: AbortSignal,
  ): Promise<PlanetMesh & { spacing: number }>;
  /** Each ray's first hit on ground or water, or null. */
  raycast(rays: PlanetRay[], params?: Params, signal?: AbortSignal): Promise<(PlanetHit | null)[]>;
  /** Each field's values at the points: a normal's are x, y, z, x, y, z... */
  sample<Field extends string = 'height'>(
    points: readonly Point[],
    fields?: Field[],
    params?: Params,
    signal?: AbortSignal,
  ): Promise<Record<Field, Float32Array>>;
}

/** The tile under a point, as "tiles/px/16/5/9": add ".glb", ".bin" or "/props.json". */
export function tileAt(point: Point, level: number): string;

/**
 * The tiles that come within a cell of a circle, and some beside those, nearest first.
 * @param circle as in changes.json: `size` is its diameter, in degrees
 * @param resolution that of the tiles, by default 64
 */
export function tilesIn(
  circle: { lat: number; lon: number; size: number },
  level: number,
  resolution?: number,
): string[];

/** Throws if the file is damaged. */
export function decodeBin(file: ArrayBuffer | Uint8Array): Promise<PlanetMesh>;

/** The linear values that three.js and glTF expect of vertex colours. */
export function linearColors(srgb: Uint8Array): Float32Array;
