import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { it } from 'node:test';
import { Color, SRGBColorSpace, Vector3 } from 'three';
import { assertValidGltf, glbJson, loadMeshes, vectors } from './support/readers.js';
import { assertNear, scratchFolder, suite } from './support/suite.js';

const everyAttribute = 'attributes=height,biome,temperature,moisture,blend,uv,tangent';
const variants = [
  '',
  'resolution=1',
  'topology=cube',
  'topology=cube&mapping=gnomonic',
  'topology=octahedron',
  'water=none',
  'water=shell',
  'shading=flat',
  'max_vertices=100',
  'texture=64',
  'texture=16&resolution=1',
  'texture=64&topology=cube',
  everyAttribute,
  `${everyAttribute}&shading=flat&max_vertices=500`,
  'clouds=true&cloud_speed=-3&texture=32',
  'clouds=true&cloud_speed=0',
  'atmosphere=true',
  'radius=1e10',
  'radius=0.001&amplitude=0',
  'amplitude=0.5&persistence=1&frequency=50&water=none',
  'water=shell&clouds=true&atmosphere=true&texture=64&max_vertices=300',
];

await suite('meshes', (daemon) => {
  const folder = scratchFolder();
  const load = async (query) => loadMeshes(await daemon.bytes(`planet.glb?${query}`));
  function facesInAssimp(name, bytes) {
    fs.writeFileSync(`${folder}/${name}`, bytes);
    return Number(
      /^Faces: +(\d+)/m.exec(execFileSync('assimp', ['info', `${folder}/${name}`, '--raw']))[1],
    );
  }

  for (const variant of variants)
    it(`are valid glTF with "${variant}"`, async () => {
      const query = variant.includes('resolution') ? variant : `resolution=8&${variant}`;
      const plain = await daemon.bytes(`planet.glb?${query}`),
        embedded = await daemon.bytes(`planet.gltf?${query}`);
      const packed = await daemon.bytes(`planet.glb?${query}&compression=meshopt`);
      for (const bytes of [
        plain,
        embedded,
        packed,
        await daemon.bytes(`planet.gltf?${query}&compression=meshopt`),
      ])
        await assertValidGltf(bytes);
      const json = glbJson(plain);
      assert.equal(json.extensionsUsed, undefined);
      const triangles = json.meshes.reduce(
        (sum, mesh) => sum + json.accessors[mesh.primitives[0].indices].count / 3,
        0,
      );
      assert.equal(facesInAssimp('a.glb', plain), triangles);
      assert.equal(facesInAssimp('a.gltf', embedded), triangles);
      for (const bytes of json.images ? [] : [plain, packed])
        assert.equal(
          (await loadMeshes(bytes)).reduce((sum, mesh) => sum + mesh.geometry.index.count / 3, 0),
          triangles,
        );
    });

  it("have a root and materials that no other planet's share, from edition 2", async () => {
    const names = [];
    for (const change of [
      'seed=1',
      'seed=2',
      'seed=1&palette=[%22f00%22,%2200f%22]',
      'seed=1&texture=32',
    ]) {
      const query = `edition=2&preset=noise&resolution=2&clouds=true&${change}`,
        { nodes, materials } = glbJson(
          await daemon.bytes(
            `planet.glb?${query}${query.includes('texture') ? '' : '&texture=16'}`,
          ),
        );
      names.push(nodes.at(-1).name, ...materials.map(({ name }) => name));
    }
    assert.match(names[0], /^planet_[0-9a-f]{8}$/);
    assert.deepEqual([names.length, new Set(names).size], [12, 12]);
  });

  it('are by default one welded mesh with positions, normals and colours', async () => {
    const [mesh, ...others] = await load('');
    assert.deepEqual(others, []);
    assert.deepEqual(Object.keys(mesh.geometry.attributes), ['position', 'normal', 'color']);
    assert.equal(new Set(vectors(mesh, 'position').map((p) => `${[...p]}`)).size, 40962);
    assert.equal(mesh.material.metalness, 0);
  });

  it('have the vertices that point queries give at their spacing', async () => {
    const query = `radius=500&resolution=12&${everyAttribute}`;
    const [mesh] = await load(query);
    const positions = vectors(mesh, 'position'),
      colors = vectors(mesh, 'color');
    const samples = await daemon.sample(
      `radius=500&spacing=${await daemon.spacing(`planet.glb?${query}`)}`,
      positions.map((p) => [...p]),
    );
    const { biomes } = await daemon.json('planet.json');
    const { _height, _biome, _temperature, _moisture, _blend } = mesh.geometry.attributes;
    samples.forEach((sample, i) => {
      assertNear(positions[i].length(), 500 + sample.height + sample.water, 1e-3);
      assertNear(_height.getX(i), sample.height, 1e-3);
      assertNear(_temperature.getX(i), sample.temperature, 0.01);
      assertNear(_moisture.getX(i), sample.moisture, 1e-3);
      assert.equal(biomes[_biome.getX(i)].name, sample.biome);
      assertNear(_blend.getX(i) + _blend.getY(i) + _blend.getZ(i) + _blend.getW(i), 1, 1e-6);
      const linear = new Color().setRGB(...sample.color.map((byte) => byte / 255), SRGBColorSpace);
      assertNear(colors[i].distanceTo(new Vector3(...linear)), 0, 0.012, 'linear colour');
    });
  });

  it('decode from meshopt to the plain vertices, with the stream versions that EXT allows', async () => {
    const bytes = await daemon.bytes('planet.glb?radius=70&resolution=20&compression=meshopt');
    const [plain] = await load('radius=70&resolution=20'),
      [packed] = await loadMeshes(bytes);
    for (const [name, tolerance] of [
      ['position', 70 / 30000],
      ['normal', 0.025],
      ['color', 0.004],
    ]) {
      const expected = vectors(plain, name);
      vectors(packed, name).forEach((vector, i) =>
        assertNear(vector.distanceTo(expected[i]), 0, tolerance, name),
      );
    }
    const first = (view) =>
      bytes[28 + bytes.readUInt32LE(12) + view.extensions.EXT_meshopt_compression.byteOffset];
    assert.deepEqual(glbJson(bytes).bufferViews.map(first), [0xa0, 0xa0, 0xa0, 0xe1]);
  });

  it('index correctly on either side of 65,535 vertices', async () => {
    for (const [resolution, type] of [
      [127, Uint16Array],
      [128, Uint32Array],
    ]) {
      const [{ geometry }] = await load(`topology=octahedron&resolution=${resolution}`);
      assert.ok(geometry.index.array instanceof type);
      assert.equal(
        geometry.index.array.reduce((a, b) => Math.max(a, b)),
        4 * resolution ** 2 + 1,
      );
    }
  });

  for (const compression of ['none', 'meshopt'])
    it(`split into 16-bit chunks with identical borders (${compression})`, async () => {
      const chunks = await load(`resolution=100&max_vertices=30000&compression=${compression}`);
      const normalAt = new Map();
      for (const chunk of chunks) {
        assert.ok(
          chunk.geometry.index.array instanceof Uint16Array &&
            chunk.geometry.attributes.position.count <= 30000,
        );
        const normals = vectors(chunk, 'normal');
        vectors(chunk, 'position').forEach((position, i) => {
          const place = `${[...position]}`;
          assert.ok(normals[i].equals(normalAt.get(place) ?? normals[i]));
          normalAt.set(place, normals[i]);
        });
      }
      assert.equal(chunks.length, 4);
      assert.equal(normalAt.size, 100002);
    });

  it('are flat-shaded with one normal and colour to a triangle', async () => {
    const [mesh] = await load('resolution=5&shading=flat');
    for (const name of ['normal', 'color'])
      vectors(mesh, name).forEach((vector, i, all) => assert.ok(vector.equals(all[i - (i % 3)])));
  });

  it('need no vertex colours when textured, and describe their air', async () => {
    const json = glbJson(await daemon.bytes('planet.glb?resolution=4&texture=64&atmosphere=true'));
    assert.deepEqual(Object.keys(json.meshes[0].primitives[0].attributes), [
      'POSITION',
      'NORMAL',
      'TEXCOORD_0',
      'TANGENT',
    ]);
    assert.deepEqual(
      json.images.map((image) => image.name),
      ['color', 'normal', 'roughness'],
    );
    const { extras } = json.nodes.find((node) => node.name === 'atmosphere');
    assert.equal(extras.height, (await daemon.json('planet.json')).atmosphere.height);
    assert.equal(extras.scattering_color.length, 3);
  });

  it('have no sky where there is no air, from edition 2', async () => {
    for (const [recipe, shells] of [
      ['edition=2&preset=asteroid', []],
      ['edition=2&preset=blank&pressure=0', []],
      ['edition=2&preset=asteroid&pressure=1', ['clouds', 'atmosphere']],
      ['preset=asteroid', ['clouds', 'atmosphere']],
    ]) {
      const options = 'resolution=2&texture=16&clouds=true&atmosphere=true',
        { meshes } = glbJson(await daemon.bytes(`planet.glb?${recipe}&${options}`));
      assert.deepEqual(meshes.map(({ name }) => name).slice(1), shells, recipe);
    }
  });

  it("keep the sea's ice on a translucent shell", async () => {
    const sea = (await loadMeshes(await daemon.bytes('planet.glb?seed=42&water=shell'))).find(
      ({ name }) => name === 'sea',
    );
    const { color } = sea.geometry.attributes,
      positions = vectors(sea, 'position');
    const nearest = (y) => positions.findIndex((position) => Math.abs(position.y - y) < 0.01);
    assert.ok(color.getX(nearest(1)) > 0.5 && color.getW(nearest(1)) === 1);
    assert.ok(color.getX(nearest(0)) < 0.1 && color.getW(nearest(0)) < 0.85);
  });

  it('load as OBJ, and as an STL that is closed', async () => {
    for (const query of ['', '&attributes=uv', '&shading=flat'])
      assert.equal(
        facesInAssimp('a.obj', await daemon.bytes(`planet.obj?resolution=9${query}`)),
        1620,
      );
    const stl = await daemon.bytes('planet.stl?resolution=9');
    assert.equal(facesInAssimp('a.stl', stl), 1620);
    const edges = new Set();
    for (let at = 96; at < stl.length; at += 50) {
      const corner = (i) => stl.toString('hex', at + 12 * (i % 3), at + 12 * (i % 3) + 12);
      for (let i = 0; i < 3; i++) edges.add(`${corner(i)} ${corner(i + 1)}`);
    }
    assert.equal(edges.size, 3 * 1620);
    for (const edge of edges) assert.ok(edges.has(edge.split(' ').reverse().join(' ')));
  });
});
