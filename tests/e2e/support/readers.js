// Other people's readers of the formats that planetd writes.
import assert from 'node:assert/strict';
import validator from 'gltf-validator';
import { PNG } from 'pngjs';
import { Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export async function assertValidGltf(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 100 });
  assert.deepEqual(
    issues.messages.filter((message) => message.severity <= 1),
    [],
  );
}

export const glbJson = (bytes) => JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));

// For GLBs without images, which need a browser. Returns the meshes.
export async function loadMeshes(bytes) {
  const { scene } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .parseAsync(new Uint8Array(bytes).buffer, '');
  scene.updateMatrixWorld();
  return scene.getObjectsByProperty('isMesh', true);
}

export function vectors(mesh, name) {
  const attribute = mesh.geometry.attributes[name];
  return Array.from({ length: attribute.count }, (_, i) => {
    const vector = new Vector3().fromBufferAttribute(attribute, i);
    return name === 'position' ? vector.applyMatrix4(mesh.matrixWorld) : vector;
  });
}

// at(x, y) gives RGBA, with 16-bit samples where the file has them.
export function readPng(bytes) {
  const png = PNG.sync.read(bytes, { skipRescale: true });
  png.at = (x, y) => [...png.data.subarray(4 * (y * png.width + x), 4 * (y * png.width + x + 1))];
  return png;
}

export const pixelLatLon = (x, y, width) => [
  90 - ((y + 0.5) * 360) / width,
  ((x + 0.5) * 360) / width - 180,
];

// Every `step`th pixel of an image, as [x, y].
export function somePixels(width, height, step) {
  return Array.from({ length: Math.ceil((width * height) / step) }, (_, i) => [
    (i * step) % width,
    Math.floor((i * step) / width),
  ]);
}

// The OpenGL cube map convention; s and t run from -1 to 1.
export const cubeFaces = {
  px: (s, t) => [1, -t, -s],
  nx: (s, t) => [-1, -t, s],
  py: (s, t) => [s, 1, t],
  ny: (s, t) => [s, -1, -t],
  pz: (s, t) => [s, -t, 1],
  nz: (s, t) => [-s, -t, -1],
};
