// Gives each fuzzer something real to start from, and runs it. Takes their folder and the seconds.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { binary } from '../e2e/support/daemon.js';
import { base64Png } from '../e2e/support/png.js';

const [folder, seconds] = process.argv.slice(2);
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
  ],
  recipe: recipes,
  id: recipes
    .slice(-30)
    .map((recipe) => Buffer.from(JSON.parse(get('planet.json', recipe)).id, 'base64url')),
  bin: [
    'planet.bin?resolution=2',
    'planet.bin?resolution=3&topology=cube',
    'tiles/px/9/1/1.bin?resolution=2',
    'patches/0.bin?rows=4&edge_rows=2',
  ].map((resource) => get(`${resource}&preset=toy`)),
};

for (const [name, inputs] of Object.entries(starts)) {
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
