import assert from 'node:assert/strict';
import { it } from 'node:test';
import { base64Png } from './support/png.js';
import {
  assertValidGltf,
  cubeFaces,
  glbJson,
  loadMeshes,
  pixelLatLon,
  readPng,
  somePixels,
  vectors,
} from './support/readers.js';
import { assertNear, assertProblem, suite } from './support/suite.js';

await suite('composed recipes', (daemon) => {
  const blank = { preset: 'blank', amplitude: 0.5, radius: 2 };
  const heights = async (recipe, points) =>
    (await daemon.json('sample', { ...blank, ...recipe, points })).samples.map(
      ({ height }) => height,
    );
  const tiny = base64Png(4, 4, (x) => x / 3);

  it('list presets whose layers rebuild them on a blank planet', async () => {
    const { presets } = await daemon.json('presets');
    assert.equal(presets.length, 14);
    for (const { name, description, recipe, layers } of presets) {
      assert.ok(description.length > 20);
      const map = (body) =>
        daemon.bytes('maps/height.r16?width=64&rivers=false', { body: { ...body, rivers: false } });
      assert.deepEqual(
        await map({ ...recipe, preset: 'blank', layers }),
        await map({ preset: name }),
        name,
      );
    }
  });

  it('come back from planet.json and from their id', async () => {
    const recipe = {
      preset: 'toy',
      Layers: [
        { TYPE: 'Craters', size: '12', mask: { by: 'latitude' } },
        { type: 'brushes', brush: ['mesa', 'dune'], blend: 'max', count: null },
        { type: 'brushes', image: `data:image/png;base64,${tiny}` },
        { type: 'heightmap', faces: Array(6).fill(tiny), opacity: 0.2 },
      ],
      strokes: [
        { brush: 'flatten', lat: 1, lon: 2 },
        { image: tiny, lat: -5, lon: 2, height: -0.25 },
      ],
      palette: {
        land: ['#f00', [0, 128, 0], { at: 1, color: '0000FF' }],
        biomes: { ocean: '#123456' },
        clouds: '#eee',
      },
    };
    const first = await daemon.json('planet.json', recipe);
    assert.deepEqual(await daemon.json('planet.json', first.recipe), first);
    assert.deepEqual(
      {
        ...(await daemon.json(`p/${first.id}/planet.json`, { strokes: recipe.strokes })),
        links: first.links,
      },
      first,
    );
    assertProblem(
      await daemon.send(`/v1/p/${first.id}/planet.json?strokes=[]`),
      400,
      /disagrees/,
      'strokes',
    );
    assert.equal(
      (await daemon.json('planet.json?preset=toy&layers=[]&palette={}')).id,
      (await daemon.json('planet.json?preset=toy')).id,
    );
  });

  it('fit 100 strokes of any values in an id, and have none when too long', async () => {
    const strokes = (length) =>
      Array.from({ length }, (_, i) => ({
        brush: 'volcano',
        lat: -89 + i / 7,
        lon: -179 + i / 3,
        size: 10 + i / 77,
        height: -3 - i / 333,
        falloff: 0.9 + i / 7777,
        rotation: -300 + i / 9,
      }));
    const { id, recipe } = await daemon.json('planet.json', {
      preset: 'blank',
      seed: 'a seed of some length',
      strokes: strokes(100),
    });
    assert.deepEqual((await daemon.json(`p/${id}/planet.json`)).recipe, recipe);
    assert.equal(
      (await daemon.json('planet.json', { preset: 'blank', strokes: strokes(300) })).id,
      null,
    );
  });

  it('read height maps of every ordinary kind of PNG', async () => {
    const grey = (x, y) => ((3 * x + 5 * y) % 16) / 15,
      pixels = somePixels(20, 10, 1);
    const kinds = [
      [0, 4],
      [0, 8],
      [0, 16],
      [2, 8],
      [2, 16],
      [3, 4],
      [3, 8],
      [4, 8],
      [4, 16],
      [6, 8],
      [6, 16],
    ];
    for (const [type, depth] of kinds)
      for (const interlaced of [false, true]) {
        const image = base64Png(20, 10, grey, { type, depth, interlaced, alpha: 0.6 });
        const found = await heights(
          { layers: [{ type: 'heightmap', image, detail: 0 }] },
          pixels.map((xy) => pixelLatLon(...xy, 20)),
        );
        pixels.forEach((xy, i) =>
          assertNear(
            found[i],
            (2 * grey(...xy) - 1) * (type & 4 ? 0.6 : 1),
            1e-4,
            `${type}/${depth}/${interlaced} at ${xy}`,
          ),
        );
      }
  });

  it('read six cube faces as one smooth surface, with detail on top', async () => {
    const smooth = ([x, y, z]) => (x + 2 * y - z) / (3 * Math.hypot(x, y, z));
    const faces = Object.fromEntries(
      Object.entries(cubeFaces).map(([name, place]) => [
        name,
        base64Png(32, 32, (x, y) => 0.5 + smooth(place((x - 15.5) / 16, (y - 15.5) / 16)) / 2, {
          depth: 16,
        }),
      ]),
    );
    const points = Array.from({ length: 400 }, (_, i) => [
      Math.sin(i),
      i % 2 ? Math.sin(i) : Math.cos(3 * i),
      Math.cos(7 * i),
    ]);
    const plain = await heights({ layers: [{ type: 'heightmap', faces, detail: 0 }] }, points);
    points.forEach((point, i) => assertNear(plain[i], smooth(point), 1e-3));
    const detailed = await heights({ layers: [{ type: 'heightmap', faces }] }, points);
    assertNear(Math.max(...detailed.map((height, i) => Math.abs(height - plain[i]))), 0.011, 0.009);
  });

  it("stamp the user's image upright, and turn it clockwise", async () => {
    const image = base64Png(16, 16, (x, y) => (y < 8 && x >= 8 ? 1 : 0)),
      corners = [
        [2, 2],
        [-2, 2],
        [-2, -2],
        [2, -2],
      ];
    const stamped = async (rotation) =>
      (
        await heights(
          { strokes: [{ image, lat: 0, lon: 0, size: 20, height: 1, rotation }] },
          corners,
        )
      ).map(Math.round);
    assert.deepEqual(await stamped(0), [1, 0, 0, 0]);
    assert.deepEqual(await stamped(90), [0, 1, 0, 0]);
  });

  it('show strokes and palettes in meshes, maps and queries alike', async () => {
    const body = {
      ...blank,
      strokes: [{ brush: 'hill', lat: 90, lon: 0, size: 60, height: 0.5 }],
      palette: ['#204060'],
    };
    const [mesh] = await loadMeshes(await daemon.bytes('planet.glb?resolution=16', { body }));
    assertNear(Math.max(...vectors(mesh, 'position').map(({ y }) => y)), 2.5, 0.02);
    assertNear((await heights(body, [[90, 0]]))[0], 0.5, 1e-3);
    const heightMap = readPng(await daemon.bytes('maps/height.png?width=64', { body }));
    assert.ok(heightMap.at(0, 0)[0] > 20000 + heightMap.at(0, 31)[0]);
    assert.deepEqual(
      readPng(await daemon.bytes('maps/color.png?width=16', { body })).at(3, 3),
      [32, 64, 96, 255],
    );
  });

  it('make lava glow and gas giants ringed', async () => {
    for (const query of ['', 'texture=64', 'water=shell', 'compression=meshopt&max_vertices=300']) {
      const glb = await daemon.bytes(`planet.glb?preset=lava&resolution=12&rings=true&${query}`);
      await assertValidGltf(glb);
      assert.ok(
        glbJson(glb).materials.some(({ emissiveFactor }) => emissiveFactor?.[0] > 0.5),
        query,
      );
      assert.ok(glbJson(glb).nodes.some(({ name }) => name === 'rings'));
    }
  });

  it('give regions as JSON and as a mesh, and sites', async () => {
    const { cells } = await daemon.json('cells.json?preset=regions');
    const glb = await daemon.bytes('cells.glb?preset=regions'),
      [mesh] = await loadMeshes(glb);
    await assertValidGltf(glb);
    assert.equal(cells.length, 260);
    assert.equal(new Set(mesh.geometry.attributes._cell.array).size, 260);
    const samples = await daemon.sample(
      'preset=regions',
      cells.map(({ center }) => center),
    );
    cells.forEach((cell, i) =>
      assert.deepEqual(
        [cell.biome, cell.land, cell.polygon.length],
        [samples[i].biome, samples[i].water === 0, cell.neighbors.length],
      ),
    );
    assert.equal((await daemon.json('cells.json?preset=toy&grid=hex&count=650')).cells.length, 642);
    const { sites } = await daemon.json('sites.json?preset=toy&count=12');
    assert.deepEqual((await daemon.json('sites.json?preset=toy&count=5')).sites, sites.slice(0, 5));
    assert.deepEqual((await daemon.json('sites.json?preset=toy&ocean=1')).sites, []);
  });

  it('clamp a layer on one side only, and hold any pile of layers to a finite range', async () => {
    const points = Array.from({ length: 200 }, (_, i) => [80 * Math.sin(i), 1.7 * i]);
    const free = await heights({ layers: [{ type: 'noise' }] }, points);
    assert.deepEqual(
      await heights({ layers: [{ type: 'noise', clamp_min: 0 }] }, points),
      free.map((height) => Math.max(height, 0)),
    );
    assert.deepEqual(
      await heights({ layers: [{ type: 'noise', clamp_max: 0.125 }] }, points),
      free.map((height) => Math.min(height, 0.125)),
    );
    const layers = Array.from({ length: 32 }, (_, i) => ({
      type: 'noise',
      octaves: 1,
      weight: 10,
      offset: 10,
      blend: i ? 'multiply' : 'add',
    }));
    assert.equal((await daemon.json('planet.json', { ...blank, layers })).height_range[1], 10);
  });

  it("read back the daemon's own strip of cube faces", async () => {
    const image = (
      await daemon.bytes('maps/height.png?preset=noise&octaves=2&width=64&projection=cube')
    ).toString('base64');
    const [low, high] = (await daemon.json('planet.json?preset=noise&octaves=2')).height_range,
      points = Array.from({ length: 50 }, (_, i) => [80 * Math.sin(i), 7 * i]);
    const found = await heights({ layers: [{ type: 'heightmap', image, detail: 0 }] }, points);
    (await daemon.sample('preset=noise&octaves=2', points)).forEach(({ height }, i) =>
      assertNear(low + ((high - low) * (found[i] + 1)) / 2, height, 1e-4),
    );
  });

  it("colour any preset's biomes as the user says", async () => {
    for (const preset of ['desert', 'moon', 'ice', 'gas', 'lava']) {
      const [{ biome }] = await daemon.sample(`preset=${preset}`, [[0, 0]]);
      const { samples } = await daemon.json('sample?lat=0&lon=0', {
        preset,
        palette: { biomes: { [biome]: '#f00' } },
      });
      assert.deepEqual(samples[0].color, [255, 0, 0], preset);
    }
  });

  it('keep building sites dry, and cities off gas and away from lava', async () => {
    const [lon, lat] = (await daemon.json('rivers.geojson?count=1')).features[0].geometry
      .coordinates[30];
    const { samples } = await daemon.json('sample', {
      lat,
      lon,
      strokes: [{ brush: 'flatten', lat, lon, size: 0.05 }],
    });
    assert.deepEqual(
      [(await daemon.sample('', [[lat, lon]]))[0].water > 0, samples[0].water],
      [true, 0],
    );
    const sitesOn = async (preset) => (await daemon.json(`sites.json?preset=${preset}`)).sites;
    assert.deepEqual([(await sitesOn('gas')).length, (await sitesOn('ocean')).length], [0, 50]);
    assert.ok((await sitesOn('lava')).every((site) => !site.fresh_water && !site.coastal));
  });

  const noise = { type: 'noise' };
  for (const [body, status, parameter, detail] of [
    [{ layers: 3 }, 400, 'layers', /must be a JSON list/],
    [{ layers: [noise, 'noise'] }, 400, 'layers[1]', /must be a JSON object/],
    [{ layers: [{}] }, 400, 'layers[0].type', /is missing.*craters/],
    [{ layers: [{ type: 'crater' }] }, 400, 'layers[0].type', /Did you mean "craters"/],
    [{ layers: [{ ...noise, octave: 3 }] }, 400, 'layers[0].octave', /Did you mean "octaves"/],
    [{ layers: [{ ...noise, count: 3 }] }, 400, 'layers[0].count', /not known here/],
    [
      { layers: [{ ...noise, main: true, warp: 1 }] },
      400,
      'layers[0].warp',
      /cannot be combined with main/,
    ],
    [
      { layers: [{ ...noise, mask: { by: 'height', to: '0,5' } }] },
      400,
      'layers[0].mask.to',
      /comma/,
    ],
    [{ layers: [{ type: 'heightmap' }] }, 400, 'layers[0].image', /is missing/],
    [{ layers: [{ type: 'heightmap', image: 'hills.png' }] }, 400, 'layers[0].image', /base64/],
    [
      { layers: [{ type: 'heightmap', image: 'R0lGODlhAQABAAAA' }] },
      400,
      'layers[0].image',
      /not a PNG/,
    ],
    [
      { layers: [{ type: 'heightmap', image: tiny.slice(0, 64) }] },
      400,
      'layers[0].image',
      /cut short/,
    ],
    [
      { layers: [{ type: 'heightmap', faces: { px: tiny } }] },
      400,
      'layers[0].faces.nx',
      /is missing/,
    ],
    [
      {
        layers: [
          { type: 'heightmap', image: base64Png(1, 1, () => 0, { claims: [16000, 16000] }) },
        ],
      },
      422,
      'layers[0].image',
      /16000 x 16000.*limit/,
    ],
    [{ layers: Array(33).fill(noise) }, 422, 'layers', /limit is 32/],
    [{ layers: [{ type: 'brushes', count: 90000 }] }, 422, 'layers[0].count', /times over/],
    [{ layers: [{ type: 'cells', count: 1e6 }] }, 400, 'layers[0].count', /100000/],
    [{ strokes: [{ lat: 0, lng: 0 }] }, 400, 'strokes[0].lng', /Did you mean "lon"/],
    [
      { strokes: [{ lat: 0, lon: 0, height: 200 }] },
      400,
      'strokes[0].height',
      /amplitude x radius/,
    ],
    [{ id: 'AQIBMWxd' }, 400, 'id', /goes in the path/],
    [{ strokes: [{ lat: 0 }] }, 400, 'strokes[0].lon', /is missing/],
    [{ strokes: [{ lat: 91, lon: 0 }] }, 400, 'strokes[0].lat', /-90 to 90/],
    [{ palette: { land: ['#12345'] } }, 400, 'palette.land[0]', /must be a colour/],
    [
      {
        palette: {
          sea: [
            { at: 1, color: '#fff' },
            { at: 0, color: '#000' },
          ],
        },
      },
      400,
      'palette.sea[1].at',
      /not be below/,
    ],
    [{ palette: { biomes: { dessert: '#fff' } } }, 400, 'palette.biomes.dessert', /"desert"/],
  ])
    it(`refuse ${parameter}: ${detail.source}`, async () =>
      assertProblem(await daemon.send('/v1/planet.json', { body }), status, detail, parameter));
});
