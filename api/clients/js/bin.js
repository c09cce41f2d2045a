// Decodes .bin planets, tiles and patches, as docs/bin-format.md specifies them.
import { Grid } from './grid.js';

/** @typedef {import('./index.d.ts').PlanetMesh} PlanetMesh */

const PIECE = 3;

/** @param {boolean} sound @param {string} fault */
function check(sound, fault = 'is malformed') {
  if (!sound) throw new Error(`The .bin file ${fault}.`);
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, value) => {
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    return value;
  });
  return ~bytes.reduce((crc, byte) => table[(crc ^ byte) & 255] ^ (crc >>> 8), -1) >>> 0;
}

/** @param {Uint8Array} bytes @returns {Promise<Uint8Array>} */
async function inflate(bytes) {
  let inflater;
  try {
    inflater = new DecompressionStream('deflate-raw');
  } catch {
    // Node before 20.12. Bundlers leave a computed name alone.
    const zlib = await import(
      /* webpackIgnore: true */ /* @vite-ignore */ ['node', 'zlib'].join(':')
    );
    return new Uint8Array(zlib.inflateRawSync(bytes));
  }
  return new Uint8Array(
    await new Response(new Blob([bytes.slice()]).stream().pipeThrough(inflater)).arrayBuffer(),
  );
}

/** @param {number} code */
const residual = (code) => (code >>> 1) ^ -(code & 1);

/** @param {DataView} view @param {number} vertices @param {number} triangles @returns {PlanetMesh} */
function emptyMesh(view, vertices, triangles) {
  // Deflate shrinks nothing by more than 1032 times, so a small file cannot claim much memory.
  check(vertices > 0 && vertices + triangles <= 1032 * view.byteLength);
  return {
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
    colors: new Uint8Array(3 * vertices),
    biomes: new Uint8Array(vertices),
    indices: new Uint32Array(3 * triangles),
    origin: [0, 0, 0],
    radius: view.getFloat64(16, true),
    step: view.getFloat64(24, true),
  };
}

/** Turns residuals into values. @param {Int32Array} values @param {number} width */
function addPredictions(values, width) {
  for (let i = 1; i < values.length; i++) {
    const inRow = i % width > 0;
    values[i] +=
      (inRow ? values[i - 1] : 0) +
      (i < width ? 0 : values[i - width] - (inRow ? values[i - width - 1] : 0));
  }
  return values;
}

/** @param {Uint8Array} planes @param {number} first @param {number} count @param {Grid} grid @param {PlanetMesh} mesh */
function readBlock(planes, first, count, grid, mesh) {
  /** @param {number} number */
  const plane = (number) => new Int32Array(planes.subarray(number * count, (number + 1) * count));
  const longCodes = new DataView(planes.buffer);
  let used = 5 * count;
  const heights = plane(0).map((code) =>
    residual(code < 255 ? code : longCodes.getUint32((used += 4) - 4, true)),
  );
  check(used === planes.length);
  addPredictions(heights, grid.n).forEach((steps, i) =>
    grid.place(first + i, mesh.radius + steps * mesh.step, mesh.positions),
  );
  const [red, green, blue] = [1, 2, 3].map((number) => addPredictions(plane(number), grid.n));
  green.forEach((value, i) =>
    mesh.colors.set([red[i] + value, value, blue[i] + value], 3 * (first + i)),
  );
  mesh.biomes.set(plane(4), first);
}

/** @param {Uint8Array} bytes @param {DataView} view */
async function readPlanet(bytes, view) {
  const n = view.getUint32(8, true),
    perBlock = n * view.getUint32(12, true);
  check(bytes[6] < PIECE && perBlock > 0 && n <= 16384);
  const grid = new Grid(bytes[6], bytes[7] === 1, n),
    mesh = emptyMesh(view, grid.vertexCount, 2 * grid.vertexCount - 4);
  let at = 32;
  for (let first = 0; first < grid.vertexCount; first += perBlock) {
    const start = at + 4;
    at = start + view.getUint32(at, true);
    readBlock(
      await inflate(bytes.subarray(start, at)),
      first,
      Math.min(perBlock, grid.vertexCount - first),
      grid,
      mesh,
    );
  }
  check(at === bytes.length - 4);
  grid.connect(mesh);
  return mesh;
}

/** @param {Uint8Array} bytes @param {DataView} view */
async function readPiece(bytes, view) {
  const count = view.getUint32(8, true),
    mesh = emptyMesh(view, count, view.getUint32(12, true)),
    codes = await inflate(bytes.subarray(56, -4));
  let at = 0;
  function next() {
    let code = 0;
    for (let shift = 0, more = true; more; shift += 7, more = codes[at++] > 127)
      code |= (codes[at] & 127) << shift;
    return residual(code);
  }
  for (const target of [mesh.positions, mesh.normals, mesh.colors, mesh.biomes]) {
    const width = target.length / count,
      isPosition = target === mesh.positions;
    for (let channel = 0; channel < width; channel++)
      for (let i = 0, value = 0, change = 0; i < count; i++) {
        change = (next() + (isPosition ? change : 0)) | 0;
        value = (value + change) | 0;
        target[width * i + channel] = isPosition ? value * mesh.step : value;
      }
  }
  for (let i = 0; i < mesh.indices.length; i++)
    mesh.indices[i] = next() + (i < 6 ? 0 : mesh.indices[i - 6]);
  check(at === codes.length && mesh.indices.every((index) => index < count));
  mesh.origin = [view.getFloat64(32, true), view.getFloat64(40, true), view.getFloat64(48, true)];
  return mesh;
}

/** @param {ArrayBuffer | Uint8Array} file @returns {Promise<PlanetMesh>} */
export async function decodeBin(file) {
  const bytes = new Uint8Array(file),
    view = new DataView(bytes.buffer);
  check(
    bytes.length >= 36 && String.fromCharCode(...bytes.subarray(0, 4)) === 'PLNT',
    "is not planetd's",
  );
  check(view.getUint16(4, true) === 1, 'is of a version newer than this decoder');
  check(
    crc32(bytes.subarray(0, -4)) === view.getUint32(bytes.length - 4, true),
    'is damaged or cut short',
  );
  const mesh = await (bytes[6] === PIECE ? readPiece : readPlanet)(bytes, view),
    { normals } = mesh;
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.sqrt(normals[i] ** 2 + normals[i + 1] ** 2 + normals[i + 2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) normals[i + axis] /= length;
  }
  return mesh;
}
