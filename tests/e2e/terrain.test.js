import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { Vector3 } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import {
  coast,
  EARTH,
  heightRange,
  offsetPlace,
  queryOf,
  recipeOf,
  sampleWindow,
  upland,
} from './support/places.js';
import {
  assertValidGltf,
  glbJson,
  loadMeshes,
  readPng,
  somePixels,
  vectors,
} from './support/readers.js';
import { assertNear, assertProblem, scratchFolder, suite } from './support/suite.js';

const earth = { edition: 2, seed: 3, radius: EARTH };

await suite('terrains', (daemon) => {
  const meshes = async (window) =>
    loadMeshes(await daemon.bytes(`terrain.glb?${queryOf({ texture: 0, ...window })}`));
  const shore = async (planet) => ({ ...(await coast(daemon, planet)), size: planet.radius / 5 });

  it('are valid glTF for every preset, with textures or without', async () => {
    for (const [i, { name: preset }] of (await daemon.json('presets')).presets.entries()) {
      const options = [{ texture: 16 }, { texture: 0 }, { texture: 9, water: 'flat', east: 1 }][
        i % 3
      ];
      const window = { preset, edition: 1 + (i % 2), lat: 80, lon: 180, size: 1.5, width: 12 };
      await assertValidGltf(
        await daemon.bytes(`terrain.glb?${queryOf({ ...window, ...options })}`),
      );
    }
    const bytes = await daemon.bytes(
      `terrain.glb?${queryOf(await shore({ ...earth, edition: 1 }))}`,
    );
    await assertValidGltf(bytes);
    const { nodes, images, materials, extensionsRequired } = glbJson(bytes);
    assert.deepEqual(
      [nodes.map(({ name }) => name), images.length, extensionsRequired],
      [['terrain', 'water'], 4, undefined],
    );
    const other = glbJson(await daemon.bytes('terrain.glb?lat=1&lon=2&size=1&texture=8&width=2'));
    assert.notEqual(other.materials[0].name, materials[0].name);
  });

  it('are flat, with X east, Y up and Z south, and water over the wet ground', async () => {
    const window = { ...(await shore(earth)), width: 41 },
      step = window.size / 40;
    const [ground, water] = await meshes(window),
      [lifted, ...others] = await meshes({ ...window, water: 'flat' });
    assert.equal(others.length, 0);
    const pixels = somePixels(41, 41, 1),
      samples = await sampleWindow(daemon, window, pixels);
    const [places, tops] = [ground, lifted].map((mesh) => vectors(mesh, 'position'));
    const levels = new Map(
      vectors(water, 'position').map(({ x, y, z }) => [
        Math.round(z / step + 20) * 41 + Math.round(x / step + 20),
        y,
      ]),
    );
    samples.forEach(({ height, water }, i) => {
      const [x, z] = pixels[i].map((index) => (index - 20) * step);
      assertNear(places[i].distanceTo(new Vector3(x, height, z)), 0, 0.1);
      assertNear(tops[i].y, height + water, 0.01);
      if (water > 0.01) assertNear(levels.get(i), height + water, 0.01);
      else assert.ok(!(levels.get(i) > height + 0.02), 'water over dry ground');
    });
    assert.ok(levels.size > 100 && levels.size < 41 * 41, `${levels.size} vertices of water`);
    for (const { geometry } of [ground, water]) {
      geometry.computeVertexNormals();
      assert.ok(vectors({ geometry }, 'normal').every(({ y }) => y > 0));
    }
  });

  it('meet their neighbours exactly, in place', async () => {
    const window = { ...(await upland(daemon, earth)), size: 1000, width: 9 };
    const [[own], [east]] = [await meshes(window), await meshes({ ...window, east: 1 })];
    for (const name of ['position', 'normal', 'color'])
      assert.deepEqual(
        vectors(own, name).filter((_, i) => i % 9 === 8),
        vectors(east, name).filter((_, i) => i % 9 === 0),
      );
  });

  it('have a normal map that adds nothing to normals as fine as itself', async () => {
    const window = { ...(await upland(daemon, earth)), size: 3000, width: 32, water: 'none' };
    const bytes = await daemon.bytes(`terrain.glb?${queryOf({ ...window, texture: 32 })}`);
    const { images, bufferViews } = glbJson(bytes);
    const view = bufferViews[images.find(({ name }) => name === 'normal').bufferView];
    const start = 28 + bytes.readUInt32LE(12) + view.byteOffset,
      image = readPng(bytes.subarray(start, start + view.byteLength));
    for (const xy of somePixels(32, 32, 1))
      assertNear(Math.hypot(image.at(...xy)[0] - 128, image.at(...xy)[1] - 128), 0, 2);
  });

  it('print as closed solids', async () => {
    const window = { ...(await upland(daemon, earth)), size: 5000, width: 20 };
    for (const [options, side, up] of [
      [{}, 5000, 'y'],
      [{ print: 120, width: 2 }, 120, 'z'],
    ]) {
      const bytes = await daemon.bytes(`terrain.stl?${queryOf({ ...window, ...options })}`);
      const geometry = new STLLoader().parse(new Uint8Array(bytes).buffer),
        { position } = geometry.attributes;
      const corner = (i) => new Vector3().fromBufferAttribute(position, i),
        edges = new Set();
      let volume = 0;
      for (let i = 0; i < position.count; i += 3) {
        const corners = [0, 1, 2].map((k) => corner(i + k));
        corners.forEach((from, k) => edges.add(`${[...from]}>${[...corners[(k + 1) % 3]]}`));
        volume += corners[0].dot(corners[1].clone().cross(corners[2])) / 6;
      }
      assert.equal(edges.size, position.count);
      assert.ok([...edges].every((edge) => edges.has(edge.split('>').reverse().join('>'))));
      geometry.computeBoundingBox();
      const { min, max } = geometry.boundingBox;
      assert.equal(max.x - min.x, side);
      assert.ok(volume > 0.0299 * side ** 3 && volume < side * side * (max[up] - min[up]));
      if (options.print) assert.equal(min.z, 0);
    }
  });

  async function unpack(window) {
    const folder = scratchFolder(),
      archive = path.join(folder, 'terrain.zip');
    const reply = await daemon.send(`/v1/terrain.zip?${queryOf(window)}`);
    fs.writeFileSync(archive, reply.body);
    execFileSync('unzip', ['-tq', archive]);
    execFileSync('unzip', ['-q', archive, '-d', folder]);
    const read = (name) => fs.readFileSync(path.join(folder, name));
    const note = String(read('README.txt'));
    const numbers = (label) =>
      note
        .split(label)[1]
        .split('\n')[0]
        .match(/-?\d[\d.]*(e[-+]\d+)?/g)
        .map(Number);
    const weights = fs.readdirSync(path.join(folder, 'weights'));
    return { reply, read, numbers, weights, note };
  }

  // Each follows its note as the engine would, and gives a sample's metres east, up and north.
  const importers = {
    unity({ read, numbers }, width, x, y) {
      const [size, corner] = [numbers('Terrain Size:'), numbers('Position to')];
      const row = width - 1 - y,
        value = read('height.raw').readUInt16LE(2 * (row * width + x));
      return [x / (width - 1), value / 65536, row / (width - 1)].map(
        (share, axis) => corner[axis] + share * size[axis],
      );
    },
    unreal({ read, numbers }, width, x, y) {
      const [scale, middle] = [numbers('Scale:'), numbers('Location:')];
      const value = readPng(read('height.png')).at(x, y)[0],
        half = (width - 1) / 2;
      const [east, south, up] = [x - half, y - half, (value - 32768) / 128].map(
        (steps, axis) => (middle[axis] + steps * scale[axis]) / 100,
      );
      return [east, up, -south];
    },
    godot({ read, numbers }, width, x, y) {
      const [[step], [low, high], [left, top]] = ['Spacing:', 'Range:', 'belongs at'].map(numbers);
      const value = read('height.r16').readUInt16LE(2 * (y * width + x));
      return [left + x * step, low + ((high - low) * value) / 65535, -(top + y * step)];
    },
  };
  const propPlaces = {
    unity: ([x, y, z]) => [x, y, z],
    unreal: ([x, y, z]) => [x / 100, z / 100, -y / 100],
    godot: ([x, y, z]) => [x, y, -z],
  };

  for (const [engine, width] of Object.entries({ unity: 65, unreal: 127, godot: 50 }))
    it(`land in the right place when ${engine}'s note is followed`, async () => {
      const place = await upland(daemon, earth);
      const window = { ...place, size: 900, width, east: 2, north: -1 },
        spacing = 900 / (width - 1);
      const files = await unpack({ ...window, engine });
      const [low, high] = heightRange(files.reply);
      const facts = JSON.parse(files.read('terrain.json'));
      assert.deepEqual(facts.height_range, [low, high]);
      assert.ok(String(files.read('README.txt')).includes(`255: ${facts.weights.join(', ')}.`));
      async function assertOnGround(places, tolerance) {
        const samples = await daemon.sample(
          `${recipeOf(window)}&spacing=${spacing}`,
          places.map(([east, , north]) => offsetPlace(window, east, north)),
        );
        samples.forEach(({ height }, i) => assertNear(places[i][1], height, tolerance));
        assert.ok(places.every(([east, , north]) => Math.hypot(east - 1800, north + 900) < 637));
      }
      const pixels = somePixels(width, width, 4 * width + 3);
      await assertOnGround(
        pixels.map((xy) => importers[engine](files, width, ...xy)),
        (high - low) / 65535 + 0.002,
      );
      const [head, ...props] = String(files.read('props.csv')).trim().split('\n');
      assert.equal(head, 'id,type,kind,x,y,z,rotation,scale');
      assert.ok(props.length > 50 && new Set(props).size === props.length);
      await assertOnGround(
        props.map((line) => propPlaces[engine](line.split(',').slice(3).map(Number))),
        0.02,
      );
      const pictures = { ...window, spacing, width: width - (engine === 'unity') };
      assert.equal(files.weights.length, 9);
      for (const name of ['color.png', 'water.png', 'weights/rock.png', 'weights/grass.png']) {
        const map = await daemon.bytes(`maps/${path.basename(name)}?${queryOf(pictures)}`);
        assert.ok(readPng(files.read(name)).data.equals(readPng(map).data), name);
      }
    });

  it("pack Unity's weights four to a picture, in the note's order", async () => {
    for (const edition of [1, 2]) {
      const { read, note } = await unpack({ edition, lat: 30, lon: 90, size: 2, width: 33 });
      const names = /summing to 255: (.*)\./.exec(note)[1].split(', ');
      assert.equal(names.length, edition === 1 ? 4 : 9);
      names.forEach((name, i) => {
        const [grey, splat] = [`weights/${name}`, `splat_${i >> 2}`].map((file) =>
          readPng(read(`${file}.png`)),
        );
        for (const xy of somePixels(32, 32, 1))
          assert.equal(splat.at(...xy)[i % 4], grey.at(...xy)[0]);
      });
    }
  });

  it("have every prop of the tiles, at full detail, across a cube's corner", async () => {
    const planet = { preset: 'toy', ocean: 0, radius: 300, prop_spacing: 9 };
    const window = { ...planet, lat: 35.26438968, lon: -45, size: 400, width: 33, spacing: 0 };
    const listed = String((await unpack(window)).read('props.csv')).match(/^\d+/gm);
    const centre = new Vector3(1, 1, 1).normalize(),
      east = new Vector3(1, 0, -1).normalize(),
      north = centre.clone().cross(east);
    const expected = [];
    for (const face of ['px', 'py', 'pz']) {
      const { complete, props } = await daemon.json(
        `tiles/${face}/0/0/0/props.json?${queryOf(planet)}`,
      );
      assert.ok(complete);
      for (const { id, up } of props) {
        const way = new Vector3(...up),
          angle = way.angleTo(centre);
        const reach = Math.max(Math.abs(way.dot(east)), Math.abs(way.dot(north)));
        if ((300 * reach * angle) / Math.sin(angle) < 200) expected.push(String(id));
      }
    }
    assert.ok(expected.length > 100);
    assert.deepEqual(listed.sort(), expected.sort());
  });

  it('refuse what the engine could not import', async () => {
    const window = 'lat=1&lon=2&size=4000&radius=6371000';
    for (const [resource, status, detail, parameter] of [
      ['terrain.glb', 400, /lat is missing/, 'lat'],
      [`terrain.zip?${window}&width=1024`, 400, /Unity, which takes 33, .*2049 or 4097/, 'width'],
      [`terrain.zip?${window}&engine=Unreal&width=1025`, 400, /1009/, 'width'],
      [`terrain.zip?${window}&engine=godot&width=1`, 400, /2 or more/, 'width'],
      [`terrain.zip?${window}&engine=unty`, 400, /unity/, 'engine'],
      [`terrain.zip?${window}&prop_spacing=1`, 400, /this size .* 7.8125/, 'prop_spacing'],
      [`terrain.stl?${window}&water=shell`, 400, /flat or none/, 'water'],
      [`terrain.glb?${window}&texture=4`, 400, /from 8/, 'texture'],
      [`terrain.glb?${window}&width=4097`, 422, /--max-vertices/, 'width'],
    ])
      assertProblem(await daemon.send(`/v2/${resource}`), status, detail, parameter);
  });
});
