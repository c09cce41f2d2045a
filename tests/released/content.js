// What a reply says, apart from how it is compressed or laid out: plain objects, lists and bytes.
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { unzipSync } from 'three/addons/libs/fflate.module.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { decodeBin } from '../../api/clients/js/index.js';

await MeshoptDecoder.ready;

function pngContent(bytes) {
  const { width, height, depth, colorType, data } = PNG.sync.read(bytes, { skipRescale: true });
  const legend = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at))
    if (bytes.toString('latin1', at + 4, at + 8) === 'PLTE')
      for (let i = 0; i < bytes.readUInt32BE(at); i += 3)
        legend.push(bytes.readUIntBE(at + 8 + i, 3));
  return { width, height, depth, colorType, legend, data };
}

// meshopt's encoder is free to choose which corner of a triangle comes first.
function startAtLeastCorner(indices) {
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)],
      first = corners.indexOf(Math.min(...corners));
    indices.set([...corners.slice(first), ...corners.slice(0, first)], i);
  }
}

const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

// Puts each accessor and image, decoded, where it is used.
function gltfContent({ accessors, bufferViews, buffers, ...gltf }, binary) {
  binary ??= Buffer.from(buffers[0].uri.split(',')[1], 'base64');
  const stored = ({ byteOffset = 0, byteLength }) =>
    binary.subarray(byteOffset, byteOffset + byteLength);
  function viewBytes(view) {
    const packed = view.extensions?.EXT_meshopt_compression;
    if (!packed) return stored(view);
    const { count, byteStride, mode, filter } = packed,
      bytes = new Uint8Array(count * byteStride);
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, stored(packed), mode, filter);
    if (mode === 'TRIANGLES')
      startAtLeastCorner(new (byteStride === 2 ? Uint16Array : Uint32Array)(bytes.buffer));
    return bytes;
  }
  function accessor(index) {
    const { bufferView, byteOffset = 0, ...rest } = accessors[index],
      size = COMPONENT_BYTES[rest.componentType] * COMPONENTS[rest.type],
      stride = bufferViews[bufferView].byteStride ?? size,
      bytes = viewBytes(bufferViews[bufferView]),
      data = new Uint8Array(rest.count * size);
    for (let i = 0; i < data.length; i++)
      data[i] = bytes[byteOffset + Math.floor(i / size) * stride + (i % size)];
    return { ...rest, data };
  }
  const inline = (holder, names) =>
    names.forEach((name) => name in holder && (holder[name] = accessor(holder[name])));
  for (const primitive of gltf.meshes.flatMap((mesh) => mesh.primitives)) {
    inline(primitive, ['indices']);
    inline(primitive.attributes, Object.keys(primitive.attributes));
  }
  for (const sampler of gltf.animations?.flatMap((animation) => animation.samplers) ?? [])
    inline(sampler, ['input', 'output']);
  gltf.images &&= gltf.images.map(({ bufferView, ...rest }) => ({
    ...rest,
    ...pngContent(stored(bufferViews[bufferView])),
  }));
  return gltf;
}

function glbContent(bytes) {
  const end = 20 + bytes.readUInt32LE(12);
  return gltfContent(JSON.parse(bytes.subarray(20, end)), bytes.subarray(end + 8));
}

// Little-endian, in deflated strips. Its tags but those of layout, and its samples.
function tiffContent(bytes) {
  const types = { 2: [1, 'UInt8'], 3: [2, 'UInt16LE'], 4: [4, 'UInt32LE'], 12: [8, 'DoubleLE'] },
    directory = bytes.readUInt32LE(4),
    tags = {};
  for (let i = 0, at = directory + 2; i < bytes.readUInt16LE(directory); i++, at += 12) {
    const [size, type] = types[bytes.readUInt16LE(at + 2)],
      length = bytes.readUInt32LE(at + 4),
      start = length * size > 4 ? bytes.readUInt32LE(at + 8) : at + 8;
    tags[bytes.readUInt16LE(at)] = Array.from({ length }, (_, j) =>
      bytes[`read${type}`](start + j * size),
    );
  }
  const {
      256: [width],
      257: [height],
      258: bits,
      273: starts,
      279: sizes,
      317: [predictor] = [1],
    } = tags,
    data = Buffer.concat(starts.map((at, i) => inflateSync(bytes.subarray(at, at + sizes[i])))),
    rowSize = data.length / height;
  for (let at = 0; predictor > 1 && at < data.length; at += rowSize) {
    const row = data.subarray(at, at + rowSize);
    for (let i = bits.length; i < rowSize; i++) row[i] += row[i - bits.length];
    // A row of floats has all their highest bytes first.
    if (predictor === 3) row.set(row.map((_, i) => row[(3 - (i % 4)) * width + (i >> 2)]));
  }
  for (const layout of [259, 273, 278, 279, 317]) delete tags[layout];
  return { tags, data };
}

function zipContent(bytes) {
  const read = { png: pngContent, json: JSON.parse, txt: () => null };
  return Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, file]) => [
      name,
      (read[name.split('.')[1]] ?? ((data) => data))(Buffer.from(file)),
    ]),
  );
}

// By a resource's extension. Any other is JSON.
const readers = {
  png: pngContent,
  glb: glbContent,
  gltf: (bytes) => gltfContent(JSON.parse(bytes)),
  bin: decodeBin,
  obj: (bytes) => ({ text: String(bytes).replace(/^#.*\n/gm, '') }),
  stl: (bytes) => ({ data: bytes.subarray(80) }),
  r16: (data) => ({ data }),
  tif: tiffContent,
  zip: zipContent,
};

// `kind` is the same for all replies that have one structure.
export async function readContent(resource, bytes) {
  const name = resource.split('?')[0].split('/').at(-1),
    extension = name === 'sample.bin' ? 'r16' : name.split('.')[1];
  return extension in readers
    ? { kind: extension, content: await readers[extension](bytes) }
    : { kind: name, content: JSON.parse(bytes) };
}
