// Gives each fuzzer something real to start from, and runs it. Takes their folder, the seconds,
// and perhaps the names of some.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { binary, root } from '../e2e/support/daemon.js';
import { base64Png } from '../e2e/support/png.js';
import { pinFiles, readPlanets } from '../released/pins.js';

const [folder, seconds, ...only] = process.argv.slice(2);
const get = (resource, input = '{}') =>
  execFileSync(binary, ['get', resource, '--body', '-'], { input });
const image = base64Png(3, 2, (x) => x / 2, { type: 4, interlaced: true });
const recipes = [
  ...[1, 2]
    .flatMap((edition) => JSON.parse(get(`v${edition}/presets`, '{}')).presets)
    .flatMap(({ recipe, layers }) => [
      recipe,
      ...layers.map((layer) => ({ preset: 'blank', edition: recipe.edition, layers: [layer] })),
    ]),
  {
    preset: 'blank',
    strokes: [
      { brush: 'flatten', lat: 1, lon: 2, size: 3 },
      { image, lat: 0, lon: 0 },
    ],
    palette: { land: ['#123', { at: 1, color: [1, 2, 3] }], biomes: { lake: '#fff' } },
  },
  {
    edition: 2,
    preset: 'blank',
    strokes: [
      { brush: 'road', max_grade: 0.1, size_m: 0.02, path: [[1, 2], { lat: 3, lon: 4 }] },
      { brush: 'canal', height_m: 0.01, path: [[3, 2], { lat: 1, lon: 4 }] },
    ],
  },
  { preset: 'blank', layers: [{ type: 'brushes', image, count: 2 }] },
  { preset: 'blank', layers: [{ type: 'heightmap', image }] },
  { layers: [{ type: 'heightmap', faces: Array(6).fill(image) }] },
].map((recipe) => JSON.stringify(recipe));

const released = `${root}/tests/released`,
  filesIn = (path, names) =>
    fs
      .readdirSync(path)
      .filter((name) => names.test(name))
      .map((name) => fs.readFileSync(`${path}/${name}`)),
  pinned = pinFiles(2).flatMap((file) => readPlanets(2, file)),
  packed = pinned.filter(({ id }) => !/^[s-]/.test(id)),
  small = (list) => list.filter(({ length }) => length < 2000),
  oneOfEach = (list, kindOf) => [...new Map(list.map((each) => [kindOf(each), each])).values()];

// Only a blank planet is cheap enough to be sampled.
const blanks = oneOfEach(packed, ({ recipe }) =>
    JSON.stringify(recipe)
      .match(/"\w+":/g)
      .join(),
  ).map(({ recipe }) => JSON.stringify({ edition: 2, ...recipe, preset: 'blank' })),
  resources = oneOfEach(
    pinned.flatMap(({ pins }) => pins.map(({ resource }) => resource)),
    (resource) => resource.replace(/=[^&]*|\d/g, ''),
  ).map((resource) =>
    /^(system|presets)/.test(resource)
      ? resource
      : `${resource}${resource.includes('?') ? '&' : '?'}preset=blank&radius=6371000`,
  ),
  body = recipes.at(-4);

const starts = {
  query: [
    'planet.glb?seed=a+b&subdivisions=3&attributes=uv,height&clouds=on',
    'maps/color.png?face=px&width=9',
    'sample?points=[[1,2],[0,1,0]]',
    'sample.bin?points=[[1,2]]&fields=normal,height',
    'raycast?rays=[{"origin":[2,0,0],"direction":{"x":-1,"y":0,"z":0},"length":3}]',
    'maps/height.tif?lat=1&lon=2&size=0.5&east=1&width=9',
    'xyz/surface/2/1/3.png?width=8&low=-1&high=1',
    'terrain.glb?lat=90&lon=2&size=3&width=4&texture=8',
    'terrain.zip?lat=1&lon=2&size=0.01&width=4&engine=godot',
    'tiles/px/3/1/2/tileset.json?skirt=0',
    'patches.json?camera=1,2,3e+1',
    'system.json?edition=2&star=M&planets=3&habitable=1',
    'cells.geojson?count=9',
    'cells.json?strokes=[{"lat":1,"lon":2}]',
    'sample?preset=blank&points=[{"lat":1,"lon":2},{"x":0,"y":1,"z":0}]',
    `recipe.json?sketch=${image}`,
    `p/s${'0a'.repeat(23)}/planet.json`,
    ...resources,
  ],
  recipe: [
    ...recipes,
    ...small(blanks),
    gzipSync(body),
    Buffer.concat([gzipSync(body.slice(0, 9)), gzipSync(body.slice(9))]),
    deflateSync(body, { level: 0 }),
    Buffer.from(`\ufeff${body}`, 'utf16le'),
    'edition=2&preset=blank&spin=locked&strokes=%5B%7B"lat":1,"lon":2%7D%5D',
  ],
  id: [
    ...recipes.slice(-30).map((recipe) => JSON.parse(get('planet.json?summary=false', recipe)).id),
    ...packed.map(({ id }) => id),
  ].map((id) => Buffer.from(id, 'base64url')),
  // Bytes at the end choose an image's use.
  image: small([
    Buffer.from(image, 'base64'),
    ...filesIn(`${released}/edition-2/images`, /./),
  ]).flatMap((file) => [0, 1, 2].map((extra) => Buffer.concat([file, Buffer.alloc(extra)]))),
  saved: [
    ...filesIn(`${released}/store-1`, /^s/),
    // With no image, a record holds the bytes of a packed id.
    ...packed.map(({ id }) =>
      Buffer.concat([
        Buffer.from('planetd recipe 1\n\n'),
        Buffer.from(id, 'base64url').subarray(0, -2),
      ]),
    ),
  ],
  header: [
    'bytes=0-99',
    'Bytes= -5',
    'bytes=18446744073709551615-',
    'planets.example:8080',
    '[::1]:80',
  ],
  bin: [
    'planet.bin?resolution=2',
    'planet.bin?resolution=3&topology=cube',
    'tiles/px/9/1/1.bin?resolution=2',
    'patches/0.bin?rows=4&edge_rows=2',
  ].map((resource) => get(`${resource}&preset=toy`)),
};

for (const [name, inputs] of Object.entries(starts)) {
  if (only.length > 0 && !only.includes(name)) continue;
  const corpus = `${folder}/corpus-${name}`;
  fs.mkdirSync(corpus, { recursive: true });
  inputs.forEach((input, i) => fs.writeFileSync(`${corpus}/start-${i}`, input));
  const { status, stderr } = spawnSync(
    `${folder}/fuzz-${name}`,
    [`-max_total_time=${seconds}`, '-seed=1', `-artifact_prefix=${folder}/`, corpus],
    { encoding: 'utf8', maxBuffer: 1e9 },
  );
  console.log(`${name}: ${status === 0 ? stderr.trim().split('\n').at(-1) : stderr.slice(-6000)}`);
  if (status !== 0) process.exit(1);
}
