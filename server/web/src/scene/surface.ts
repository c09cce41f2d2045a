// What things look like close to: the ground's grain by its cover, leaves, and water that ripples and mirrors.
import {
  BufferAttribute,
  MeshLambertMaterial,
  Vector3,
  type BufferGeometry,
  type Object3D,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import type { Planet } from '../api';
import { RADIUS, type Camera } from './camera';
import { sowGrass } from './grass';
import { HILLS, receiveHillShadows } from './hill-shadows';
import { MIRRORED, mirrorUniforms, type Pool } from './mirror';
import { CELLS, insert, uniforms } from './shading';
import { meshesOf } from './views';

/** The tiles' attributes that this needs. */
export const SURFACE_OPTIONS = { attributes: 'height,blend' };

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
  uniform float glare, seconds;
  varying vec4 cover;
  varying vec3 spot;
  varying float wetness;

  // A tilt and a shade, which fade out as their cells shrink to a pixel.
  vec4 grain(float cell, float pixel, vec3 drift) {
    float shown = 1.0 - smoothstep(0.4, 1.6, pixel / cell);
    if (shown <= 0.0) return vec4(0.0);
    return shown * (textureLod(noise, (spot / cell + drift) / ${CELLS}.0, 0.0) - 0.5);
  }

  vec4 grain(float cell, float pixel) {
    return grain(cell, pixel, vec3(0.0));
  }

  // Long waves are slower, and each size goes its own way.
  vec3 ripples(float pixel) {
    vec3 sum = vec3(0.0), way = vec3(0.8, 0.5, -0.3);
    for (float cell = 0.25; cell < 300.0; cell *= 4.0, way = -way.yzx)
      sum += grain(cell, pixel, way * seconds / sqrt(cell)).rgb * 0.15 / pow(cell, 0.1);
    return sum;
  }`;

// The cover's weights are of sand, grass, rock and snow.
const FRAGMENT_BODY = `
  float pixel = 0.4 * (length(dFdx(spot)) + length(dFdy(spot)));
  vec4 fine = grain(1.0 / 64.0, pixel) + grain(1.0 / 16.0, pixel),
    middle = grain(0.25, pixel) + grain(1.0, pixel),
    coarse = grain(4.0, pixel) + grain(16.0, pixel) + grain(64.0, pixel) + 0.5 * grain(256.0, pixel);
  vec4 rough = fine * dot(cover, vec4(0.4, 0.9, 0.6, 0.08)) +
    middle * dot(cover, vec4(0.2, 0.45, 0.65, 0.08)) + coarse * dot(cover, vec4(0.1, 0.25, 0.45, 0.04));
  float water = smoothstep(0.35, 0.65, wetness + 0.3 * middle.a);
  vec3 tint = exp(rough.a + cover.g * (middle.r + coarse.r) * vec3(0.35, 0.1, -0.1));
  vec3 tilt = water > 0.0 ? mix(0.7 * rough.rgb, ripples(pixel), water) : 0.7 * rough.rgb;
  normal = normalize(normal + mat3(viewMatrix) * tilt);
  // Waves that are too small to see still turn their faces to the eye.
  float unresolved = 0.3 * smoothstep(0.5, 20.0, pixel);
  float mirrored = water * (0.02 + 0.6 * pow(1.0 - max(dot(normal, normalize(vViewPosition)), unresolved), 5.0));
  // Between vertices, snow ends at a ragged edge rather than fading out.
  float snow = smoothstep(0.4, 0.6, cover.a + 2.0 * cover.a * (1.0 - cover.a) * (coarse.g + 0.5 * middle.g));
  diffuseColor.rgb *= mix(1.0, mix(0.2, 1.0, snow) / mix(0.2, 1.0, cover.a), 1.0 - smoothstep(20.0, 80.0, pixel));
  diffuseColor.rgb /= 1.0 + glare * diffuseColor.g * diffuseColor.g;
  diffuseColor.rgb *= mix(tint, vec3(1.0 - mirrored) * (1.0 - glare * (0.6 - 2.0 * unresolved)), water);
  roughnessFactor = mix(roughnessFactor, 0.11 + 0.6 * unresolved, water);
  vec3 image = skyLight * mix(vec3(1.0), 0.8 * skyLight, 0.3 + 2.3 * unresolved);
  vec4 shore = water * mirrorStrength > 0.0 ? mirroredAt(-vViewPosition, mat3(viewMatrix) * tilt) : vec4(0.0);
  totalEmissiveRadiance += mirrored * (image * (1.0 - shore.a) + shore.rgb);`;

// Near green parts are frayed into leaves at their outlines, and all parts are mottled.
const PROP_BODY = `
  vec4 leaves = mix(
    textureLod(noise, local * (4.0 / ${CELLS}.0), 0.0),
    textureLod(noise, local.yzx * (13.0 / ${CELLS}.0), 0.0),
    0.6 * (1.0 - smoothstep(0.05, 0.2, length(fwidth(local)))));
  float close = 1.0 - smoothstep(0.15, 0.8, length(fwidth(local)));
  float fray = close * step(1.05 * vColor.r, vColor.g) * (1.0 - 0.75 * abs(dot(normal, normalize(vViewPosition))));
  if (leaves.a < 0.9 * fray) discard;
  diffuseColor.rgb *= exp(1.3 * close * (leaves.r - 0.5));
  normal = normalize(normal + 1.4 * close * (leaves.gbr - 0.5));
  // Light passes through leaves, and between them.
  totalEmissiveRadiance += 0.3 * diffuseColor.rgb;`;

export const propMaterial = new MeshLambertMaterial({ vertexColors: true });
propMaterial.onBeforeCompile = (shader) => {
  const head = 'uniform highp sampler3D noise;\nvarying vec3 local;\n';
  shader.uniforms.noise = uniforms.noise;
  shader.vertexShader = head + insert(shader.vertexShader, 'begin_vertex', 'local = position;');
  shader.fragmentShader = head + insert(shader.fragmentShader, 'normal_fragment_maps', PROP_BODY);
  receiveHillShadows(shader);
};

function addToShader(shader: WebGLProgramParametersWithUniforms): void {
  Object.assign(shader.uniforms, uniforms, mirrorUniforms);
  shader.vertexShader =
    VERTEX_HEAD + '\n' + insert(shader.vertexShader, 'begin_vertex', VERTEX_BODY);
  // Dry ground is matt, even towards the sun, and so is water where it mirrors the land.
  shader.fragmentShader = insert(
    shader.fragmentShader,
    'lights_fragment_end',
    `reflectedLight.directSpecular *= 0.35 * water * (1.0 - shore.a);
    reflectedLight.indirectSpecular *= 1.0 - shore.a;`,
  );
  shader.fragmentShader =
    FRAGMENT_HEAD + MIRRORED + insert(shader.fragmentShader, 'normal_fragment_maps', FRAGMENT_BODY);
  receiveHillShadows(shader);
}

function poolOf(geometry: BufferGeometry, wet: Float32Array): Pool | undefined {
  const { position } = geometry.attributes,
    vertices = [...wet.keys()].filter((i) => wet[i]);
  if (vertices.length === 0) return undefined;
  geometry.computeBoundingSphere();
  return {
    point: new Vector3().fromBufferAttribute(position, vertices[vertices.length >> 1]),
    area: (2 * geometry.boundingSphere!.radius ** 2 * vertices.length) / wet.length,
  };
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
    mesh.userData.pool = poolOf(mesh.geometry, wet);
    mesh.material.onBeforeCompile = addToShader;
    mesh.receiveShadow = true;
    mesh.layers.enable(HILLS);
    sowGrass(mesh, recipe.radius / (RADIUS * camera.metresPerUnit));
  }
}
