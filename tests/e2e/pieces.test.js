import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Mesh, MeshBasicMaterial, Raycaster, Vector3 } from 'three';
import {
  assertValidGltf,
  cubeFaces,
  glbJson,
  loadMeshes,
  readPng,
  vectors,
} from './support/readers.js';
import { assertNear, assertProblem, suite } from './support/suite.js';

await suite('tiles and patches', (daemon) => {
  const earth = 'seed=3&radius=6371000';
  const meshOf = async (resource) => (await loadMeshes(await daemon.bytes(resource)))[0];

  for (const piece of [
    'tiles/nz/14/9000/2500.glb?resolution=16',
    'tiles/py/0/0/0.glb?resolution=9&preset=lava',
    'patches/77.glb?rows=8',
  ])
    it(`${piece} is valid glTF in every variant`, async () => {
      for (const options of [
        '',
        'compression=meshopt',
        'texture=32',
        'texture=17&compression=meshopt',
        'water=shell',
        'attributes=height,biome,blend,uv,tangent',
      ])
        await assertValidGltf(await daemon.bytes(`${piece}&${earth}&${options}`));
    });

  it('tiles lie where the documented mapping says, on what queries give', async () => {
    const resource = `tiles/pz/16/40000/123.glb?${earth}&resolution=8&skirt=false&water=none`;
    const even = (u) => u / Math.sqrt(1.75 - 0.75 * u * u),
      place = (tile, i) => even((2 * (tile + i / 8)) / 2 ** 16 - 1);
    const points = Array.from({ length: 81 }, (_, i) =>
      cubeFaces.pz(place(40000, i % 9), place(123, Math.floor(i / 9))),
    );
    const samples = await daemon.sample(
      `${earth}&spacing=${await daemon.spacing(resource)}`,
      points,
    );
    for (const [options, tolerance] of [
      ['', 0.001],
      ['&compression=meshopt', 0.02],
    ])
      vectors(await meshOf(resource + options), 'position').forEach((position, i) =>
        assertNear(position.distanceTo(new Vector3(...samples[i].position)), 0, tolerance),
      );
  });

  it('gnomonic tiles lie on a plain grid of the cube', async () => {
    const tile = await meshOf(
      'tiles/pz/1/1/0.glb?preset=blank&resolution=4&skirt=false&mapping=gnomonic',
    );
    vectors(tile, 'position').forEach((position, i) =>
      assertNear(
        position.angleTo(new Vector3(...cubeFaces.pz((i % 5) / 4, Math.floor(i / 5) / 4 - 1))),
        0,
        1e-5,
      ),
    );
    assert.deepEqual(
      await daemon.bytes('tileset.json?mapping=even'),
      await daemon.bytes('tileset.json'),
    );
  });

  it('props, sites and cells stand on the ground at the spacing given, and are the same ones', async () => {
    for (const [resource, list, direction] of [
      ['tiles/nz/3/4/1/props.json?', 'props', 'position'],
      ['sites.json?count=9', 'sites', 'up'],
      ['cells.json?count=40', 'cells', 'center'],
    ]) {
      const [fine, coarse] = await Promise.all(
        ['', 50000].map(
          async (spacing) => (await daemon.json(`${resource}&${earth}&spacing=${spacing}`))[list],
        ),
      );
      assert.deepEqual(
        coarse.map(({ id }) => id),
        fine.map(({ id }) => id),
      );
      assert.notDeepEqual(coarse, fine);
      (
        await daemon.sample(
          `${earth}&spacing=50000`,
          coarse.map((each) => each[direction]),
        )
      ).forEach(({ height }, i) =>
        assertNear(coarse[i].height ?? Math.hypot(...coarse[i].position) - 6371000, height, 0.05),
      );
    }
  });

  it('neighbours share positions, normals and texels exactly', async () => {
    for (const options of ['', 'compression=meshopt']) {
      const [left, right] = await Promise.all(
        ['pz/12/4095/700', 'px/12/0/700'].map((tile) =>
          meshOf(`tiles/${tile}.glb?${earth}&${options}`),
        ),
      );
      for (const name of ['position', 'normal'])
        for (let row = 0; row <= 64; row += 8)
          assert.ok(vectors(left, name)[65 * row + 64].equals(vectors(right, name)[65 * row]));
    }
    const [left, right] = await Promise.all(
      [2000, 2001].map(async (x) => {
        const glb = await daemon.bytes(`tiles/nz/12/${x}/500.glb?${earth}&texture=32`),
          { images, bufferViews } = glbJson(glb);
        const { byteOffset, byteLength } = bufferViews[images[0].bufferView],
          start = 28 + glb.readUInt32LE(12) + byteOffset;
        return readPng(glb.subarray(start, start + byteLength));
      }),
    );
    for (let y = 0; y < 32; y++) assert.deepEqual(left.at(31, y), right.at(0, y));
  });

  it('skirts stop rays aimed at the border between two levels', async () => {
    const tiles = await Promise.all(
      ['nz/8/127/30', 'nz/10/512/120'].map((tile) =>
        meshOf(`tiles/${tile}.glb?${earth}&resolution=16&water=none`),
      ),
    );
    const targets = tiles.map((tile) =>
      Object.assign(new Mesh(tile.geometry, new MeshBasicMaterial()), {
        matrixWorld: tile.matrixWorld,
      }),
    );
    const [coarse, fine] = tiles.map((tile) => vectors(tile, 'position'));
    for (let row = 1; row < 16; row++) {
      const onFine = fine[17 * row],
        onCoarse = coarse[17 * Math.floor(row / 4) + 16]
          .clone()
          .lerp(coarse[17 * Math.floor(row / 4) + 33], (row % 4) / 4);
      const gap = onFine.clone().lerp(onCoarse, 0.5),
        across = fine[17 * row + 1].clone().sub(onFine).projectOnPlane(gap).normalize();
      const toHigher = across
        .multiplyScalar(onFine.length() > onCoarse.length() ? 1 : -1)
        .addScaledVector(gap.clone().normalize(), -1)
        .normalize();
      const [hit] = new Raycaster(
        gap.clone().addScaledVector(toHigher, -200),
        toHigher,
      ).intersectObjects(targets);
      assert.ok(hit?.distance < 260, `row ${row}`);
    }
  });

  it('a tileset leads to level 20 with falling errors, carrying the id and options', async () => {
    const { id } = await daemon.json(`planet.json?${earth}`);
    for (const start of [`tileset.json?${earth}&`, `p/${id}/tileset.json?`]) {
      let url = new URL(`http://host/v1/${start}resolution=16&attributes=height,biome`),
        node = (await daemon.json(url.href.slice(15))).root;
      while (node.children) {
        assert.ok(
          node.children.every(({ geometricError }) => geometricError < node.geometricError),
        );
        node = node.children[2];
        const next = new URL(node.content.uri, url);
        assert.match(
          next.href,
          new RegExp(
            `^http://host/v1/p/${id}/tiles/py/.*\\?resolution=16&attributes=height,biome$`,
          ),
        );
        if (!next.pathname.endsWith('.json')) continue;
        const { root } = await daemon.json(next.href.slice(15));
        assert.deepEqual(
          [root.boundingVolume, root.geometricError],
          [node.boundingVolume, node.geometricError],
        );
        [url, node] = [next, root];
      }
      assert.match(node.content.uri, /py\/20\//);
      assert.equal(node.geometricError, 0);
    }
  });

  it('patches.json culls for a camera and suggests rows that the patches then have', async () => {
    assert.equal((await daemon.json('patches.json?preset=toy')).patches.length, 128);
    const { patches, triangles } = await daemon.json('patches.json?preset=toy&camera=0,+1.3,0.1');
    assert.deepEqual(
      (await daemon.json('patches.json?preset=toy', { camera: [0, 1.3, 0.1] })).patches,
      patches,
    );
    assert.ok(patches.length < 100);
    assert.deepEqual(new Set(patches.map(({ rows }) => rows)), new Set([32, 16, 8]));
    const meshes = await Promise.all(patches.map(({ uri }) => meshOf(uri)));
    assert.equal(
      meshes.reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0),
      triangles,
    );
  });

  it('props are listed whole only on small tiles', async () => {
    const [far, near] = await Promise.all(
      ['5/16/4', '15/16400/4100'].map((tile) =>
        daemon.json(`tiles/nz/${tile}/props.json?${earth}&amplitude=0.001`),
      ),
    );
    assert.deepEqual([far.complete, near.complete], [false, true]);
    assert.deepEqual(Object.keys(far.props[0]), [
      'id',
      'type',
      'biome',
      'position',
      'up',
      'rotation',
      'scale',
    ]);
  });

  it('answers a burst of 200 tiles of a new planet', async () => {
    const replies = await Promise.all(
      Array.from({ length: 200 }, (_, x) =>
        daemon.send(`/v1/tiles/px/9/${x}/7.glb?seed=burst&resolution=16`),
      ),
    );
    assert.deepEqual(new Set(replies.map(({ status }) => status)), new Set([200]));
  });

  for (const [resource, status, detail] of [
    ['tiles/px/3/8/0.glb', 404, /x: 8.*0 to 7/],
    ['tiles/px/3/0/-1/props.json', 404, /y:.*0 to/],
    ['tiles/px/21/0/0.bin', 404, /0 to 20/],
    ['tiles/up/0/0/0/tileset.json', 404, /px, nx/],
    ['patches/128.glb', 404, /0 to 127/],
    ['patches.json?camera=1,5,2,5,3', 400, /three numbers/],
    ['patches.json?camera=1,2', 400, /three numbers/],
    ['tiles/px/0/0/0.bin?texture=64', 400, /cannot be combined/],
    ['tiles/px/0/0/0/props.json?prop_spacing=1e-9', 400, /at least 1e-07/],
  ])
    it(`refuses ${resource}`, async () =>
      assertProblem(await daemon.send(`/v1/${resource}`), status, detail));

  it('refuses a tileset for a recipe that has no id', async () => {
    const strokes = Array.from({ length: 500 }, (_, i) => ({ lat: i / 7, lon: i / 3 }));
    assertProblem(
      await daemon.send('/v1/tileset.json', { body: { strokes } }),
      422,
      /id.*limit is 4000/,
    );
  });
});
