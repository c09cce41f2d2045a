// What things look like close to: the ground's grain by its cover, leaves, and water that ripples and mirrors the sky.
import {
  BufferAttribute,
  Color,
  Data3DTexture,
  LinearFilter,
  MathUtils,
  MeshLambertMaterial,
  RepeatWrapping,
  Vector3,
  type Object3D,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import type { Planet } from '../api';
import { RADIUS, type Camera } from './camera';
import { sowGrass } from './grass';
import { meshesOf } from './views';

/** The tiles' attributes that this needs. */
export const SURFACE_OPTIONS = { attributes: 'height,blend' };

/** The noise has this many cells a side, and its coarsest use repeats after this many metres. */
const CELLS = 32,
  PERIOD = 4096;

const random = (_: unknown, i: number): number => 256 * MathUtils.seededRandom(i * 7919);

const uniforms = {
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
};

const VERTEX_HEAD = `
  attribute vec4 _blend;
  attribute float wet;
  uniform vec3 eyeInPeriod;
  uniform float metresPerUnit;
  varying vec4 cover;
  varying vec3 spot;
  varying float wetness;`;

const VERTEX_BODY = `
  cover = _blend;
  wetness = wet * (1.0 - _blend.a);
  spot = (modelMatrix * vec4(position, 1.0)).xyz * metresPerUnit + eyeInPeriod;`;

const FRAGMENT_HEAD = `
  uniform highp sampler3D noise;
  uniform vec3 skyLight;
  uniform float glare;
  varying vec4 cover;
  varying vec3 spot;
  varying float wetness;

  // A tilt and a shade, which fade out as their cells shrink to a pixel.
  vec4 grain(float cell, float pixel) {
    float shown = 1.0 - smoothstep(0.4, 1.6, pixel / cell);
    if (shown <= 0.0) return vec4(0.0);
    return shown * (textureLod(noise, spot / (cell * ${CELLS}.0), 0.0) - 0.5);
  }`;

// The cover's weights are of sand, grass, rock and snow.
const FRAGMENT_BODY = `
  float pixel = 0.4 * (length(dFdx(spot)) + length(dFdy(spot)));
  vec4 fine = grain(1.0 / 64.0, pixel) + grain(1.0 / 16.0, pixel),
    middle = grain(0.25, pixel) + grain(1.0, pixel),
    coarse = grain(4.0, pixel) + grain(16.0, pixel) + 0.6 * grain(64.0, pixel);
  vec4 rough = fine * dot(cover, vec4(0.4, 0.9, 0.6, 0.08)) +
    middle * dot(cover, vec4(0.2, 0.45, 0.65, 0.08)) + coarse * dot(cover, vec4(0.1, 0.3, 0.35, 0.04));
  float water = smoothstep(0.35, 0.65, wetness + 0.3 * middle.a);
  vec3 tint = exp(rough.a + cover.g * (middle.r + coarse.r) * vec3(0.35, 0.1, -0.1));
  vec3 tilt = mix(0.7 * rough.rgb, 0.14 * middle.rgb + 0.06 * coarse.rgb, water);
  normal = normalize(normal + mat3(viewMatrix) * tilt);
  float mirrored = water * (0.02 + 0.7 * pow(1.0 - saturate(dot(normal, normalize(vViewPosition))), 5.0));
  diffuseColor.rgb /= 1.0 + glare * diffuseColor.g * diffuseColor.g;
  diffuseColor.rgb *= mix(tint, vec3(1.0 - mirrored), water);
  roughnessFactor = mix(roughnessFactor, 0.25, water);
  totalEmissiveRadiance += mirrored * skyLight;`;

// Near green parts are frayed into leaves at their outlines, and all parts are mottled.
const PROP_BODY = `
  vec4 leaves = textureLod(noise, local * (6.0 / ${CELLS}.0), 0.0);
  float close = 1.0 - smoothstep(0.15, 0.8, length(fwidth(local)));
  float fray = close * step(1.25 * vColor.r, vColor.g) * (1.0 - abs(dot(normal, normalize(vViewPosition))));
  if (leaves.a < 0.8 * fray) discard;
  diffuseColor.rgb *= exp(1.3 * close * (leaves.r - 0.5));
  normal = normalize(normal + 1.4 * close * (leaves.gbr - 0.5));`;

const insert = (source: string, chunk: string, code: string): string =>
  source.replace(`#include <${chunk}>`, `$&${code}`);

export const propMaterial = new MeshLambertMaterial({ vertexColors: true });
propMaterial.onBeforeCompile = (shader) => {
  const head = 'uniform highp sampler3D noise;\nvarying vec3 local;\n';
  shader.uniforms.noise = uniforms.noise;
  shader.vertexShader = head + insert(shader.vertexShader, 'begin_vertex', '\nlocal = position;');
  shader.fragmentShader = head + insert(shader.fragmentShader, 'normal_fragment_maps', PROP_BODY);
};

function addToShader(shader: WebGLProgramParametersWithUniforms): void {
  Object.assign(shader.uniforms, uniforms);
  shader.vertexShader =
    VERTEX_HEAD + '\n' + insert(shader.vertexShader, 'begin_vertex', VERTEX_BODY);
  shader.fragmentShader =
    FRAGMENT_HEAD + '\n' + insert(shader.fragmentShader, 'normal_fragment_maps', FRAGMENT_BODY);
}

/** A vertex is wet where it has been lifted from its ground to the water's surface. */
export function dressTile(tile: Object3D, { recipe }: Planet, camera: Camera): void {
  for (const mesh of meshesOf(tile)) {
    const { position, _height, _blend } = mesh.geometry.attributes;
    if (mesh.name === 'glow' || !_blend || recipe.preset === 'gas') continue;
    const wet = new Float32Array(position.count),
      point = new Vector3();
    const rounding = 2e-5 * point.fromBufferAttribute(position, 0).length() + 2e-9 * recipe.radius;
    for (let i = 0; recipe.preset !== 'lava' && i < wet.length; i++) {
      const level = point.fromBufferAttribute(position, i).add(mesh.position).length();
      wet[i] = Number(level - recipe.radius - _height.getX(i) > rounding);
    }
    mesh.geometry.setAttribute('wet', new BufferAttribute(wet, 1));
    mesh.material.onBeforeCompile = addToShader;
    mesh.receiveShadow = true;
    sowGrass(mesh, recipe.radius / (RADIUS * camera.metresPerUnit));
  }
}

/** For each frame. */
export function updateSurface({ eye, metresPerUnit, immersion }: Camera, skyLight: Color): void {
  uniforms.metresPerUnit.value = metresPerUnit;
  uniforms.eyeInPeriod.value.fromArray(
    eye.toArray().map((part) => (part * metresPerUnit) % PERIOD),
  );
  // The light is stronger near the ground, where it would burn out snow and sand.
  uniforms.glare.value = 1.1 * immersion;
  uniforms.skyLight.value.copy(skyLight);
}
