// The same work done by other programs.
import fs from 'node:fs';
import zlib from 'node:zlib';
import { createNoise3D } from 'simplex-noise';
import { IcosahedronGeometry, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { withNginx } from '../e2e/support/nginx.js';
import { run, timed } from './measure.js';

// A welded 655,362-vertex icosphere with 8 octaves and normals.
export const timeThree = () =>
  timed(() => {
    const geometry = mergeVertices(
      new IcosahedronGeometry(1, 255).deleteAttribute('normal').deleteAttribute('uv'),
    );
    const noise = createNoise3D(),
      { position } = geometry.attributes,
      point = new Vector3();
    for (let i = 0; i < position.count; i++) {
      point.fromBufferAttribute(position, i);
      let height = 0;
      for (let scale = 1; scale <= 128; scale *= 2)
        height += noise(point.x * scale, point.y * scale, point.z * scale) / scale;
      position.setXYZ(i, ...point.multiplyScalar(1 + 0.03 * height));
    }
    geometry.computeVertexNormals();
  });

// Draco reads PLY; this one has the mesh's positions, normals and 8-bit colours.
export function encodeWithDraco(mesh, folder) {
  const { position, normal, color } = mesh.geometry.attributes,
    indices = mesh.geometry.index.array;
  const properties = [
    ...['x', 'y', 'z', 'nx', 'ny', 'nz'].map((name) => `float ${name}`),
    ...['red', 'green', 'blue'].map((name) => `uchar ${name}`),
  ];
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${position.count}`,
    ...properties.map((property) => `property ${property}`),
    `element face ${indices.length / 3}`,
    'property list uchar int vertex_indices',
    'end_header\n',
  ];
  const data = Buffer.alloc(27 * position.count + (13 * indices.length) / 3);
  let at = 0;
  for (let i = 0; i < position.count; i++) {
    for (const source of [position, normal])
      for (let axis = 0; axis < 3; axis++) at = data.writeFloatLE(source.getComponent(i, axis), at);
    for (let channel = 0; channel < 3; channel++)
      data[at++] = Math.round(255 * color.getComponent(i, channel));
  }
  indices.forEach((index, i) => {
    if (i % 3 === 0) data[at++] = 3;
    at = data.writeInt32LE(index, at);
  });
  fs.writeFileSync(`${folder}/in.ply`, Buffer.concat([Buffer.from(header.join('\n')), data]));
  const ms = timed(() =>
    run(
      'draco_encoder',
      '-qp',
      '16',
      '-qn',
      '8',
      '-i',
      `${folder}/in.ply`,
      '-o',
      `${folder}/out.drc`,
    ),
  );
  // Rounding each axis to 16 bits of the box moves a point by up to half a cell's diagonal.
  const side = Math.max(...mesh.geometry.boundingBox.getSize(new Vector3()));
  return {
    ms,
    bytes: fs.statSync(`${folder}/out.drc`).size,
    error: ((side / 65535) * Math.sqrt(3)) / 2,
  };
}

// Gzipped bytes, and the time without gzip.
export function encodeWithGltfpack(glb, folder) {
  fs.writeFileSync(`${folder}/plain.glb`, glb);
  const ms = timed(() =>
    run('gltfpack', '-cc', '-vp', '16', '-i', `${folder}/plain.glb`, '-o', `${folder}/packed.glb`),
  );
  return { ms, bytes: zlib.gzipSync(fs.readFileSync(`${folder}/packed.glb`)).length };
}

export function withStaticNginx(bytes, folder, use) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${folder};`,
  );
  fs.writeFileSync(`${folder}/file`, bytes);
  return withNginx(
    folder,
    (port) => `master_process off; pid ${folder}/pid; error_log stderr; events {}
    http { access_log off; sendfile on; tcp_nopush on; keepalive_requests 10000000; ${temporary.join(' ')}
    server { listen 127.0.0.1:${port}; root ${folder}; } }`,
    use,
  );
}
