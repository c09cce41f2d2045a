// What the shaders of the ground, its plants and its clouds have in common.
import {
  Color,
  Data3DTexture,
  LinearFilter,
  MathUtils,
  RepeatWrapping,
  ShaderChunk,
  Vector3,
} from 'three';
import type { Camera } from './camera';

/** The noise has this many cells a side. */
export const CELLS = 32;

/** Metres after which the ground's coarsest grain repeats. */
const PERIOD = 8192;

const random = (_: unknown, i: number): number => 256 * MathUtils.seededRandom(i * 7919);

export const uniforms = {
  noise: {
    value: Object.assign(
      new Data3DTexture(Uint8Array.from({ length: 4 * CELLS ** 3 }, random), CELLS, CELLS, CELLS),
      {
        minFilter: LinearFilter,
        magFilter: LinearFilter,
        wrapS: RepeatWrapping,
        wrapT: RepeatWrapping,
        wrapR: RepeatWrapping,
        needsUpdate: true,
      },
    ),
  },
  eyeInPeriod: { value: new Vector3() },
  metresPerUnit: { value: 1 },
  glare: { value: 0 },
  skyLight: { value: new Color() },
  sun: { value: new Vector3() },
  seconds: { value: 0 },
  /** Pixels across a thing that is as wide as it is far. */
  focalLength: { value: 1 },
};

// Haze thickens in step with the distance. With its square, as in three.js, near hills have none.
ShaderChunk.fog_fragment = `
  #ifdef USE_FOG
    gl_FragColor.rgb = mix(fogColor, gl_FragColor.rgb, exp(-0.8 * fogDensity * vFogDepth));
  #endif`;

/** Puts code after one of three.js's chunks. */
export const insert = (source: string, chunk: string, code: string): string =>
  source.replace(`#include <${chunk}>`, `$&\n${code}`);

/** For each frame, which is `rows` pixels high. */
export function updateShading(camera: Camera, sky: Color, seconds: number, rows: number): void {
  const { eye, metresPerUnit, immersion } = camera;
  uniforms.metresPerUnit.value = metresPerUnit;
  uniforms.eyeInPeriod.value.fromArray(
    eye.toArray().map((part) => (part * metresPerUnit) % PERIOD),
  );
  // The light is stronger near the ground, where it would burn out snow and sand.
  uniforms.glare.value = 0.9 * immersion;
  uniforms.skyLight.value.copy(sky);
  uniforms.sun.value.copy(camera.sun);
  uniforms.seconds.value = seconds;
  uniforms.focalLength.value = (rows / 2) * camera.lens.projectionMatrix.elements[5];
}
