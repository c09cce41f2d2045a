// What a reply says, apart from how it is compressed or laid out: plain objects, lists and bytes.
import { PNG } from 'pngjs';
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

// By a resource's extension. Any other is JSON.
const readers = {
  png: pngContent,
  glb: glbContent,
  gltf: (bytes) => gltfContent(JSON.parse(bytes)),
  bin: decodeBin,
  obj: (bytes) => ({ text: String(bytes).replace(/^#.*\n/gm, '') }),
  stl: (bytes) => ({ data: bytes.subarray(80) }),
  r16: (data) => ({ data }),
};

// `kind` is the same for all replies that have one structure.
export async function readContent(resource, bytes) {
  const name = resource.split('?')[0].split('/').at(-1),
    extension = name.split('.')[1];
  return extension in readers
    ? { kind: extension, content: await readers[extension](bytes) }
    : { kind: name, content: JSON.parse(bytes) };
}
