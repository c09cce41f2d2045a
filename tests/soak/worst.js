// The legal requests that are hardest on other clients. Each takes a number, so that no two are alike.
import zlib from 'node:zlib';
import { PNG } from 'pngjs';

const earth = 'radius=6371000';
const dearLayer = { type: 'noise', noise: 'cellular', octaves: 32, lacunarity: 1, warp: 4 };
const spiral = (count, degrees) =>
  Array.from({ length: count }, (_, i) => {
    const reach = degrees * Math.sqrt(i / count);
    return [reach * Math.sin(2.4 * i), reach * Math.cos(2.4 * i)].map((x) => +x.toFixed(4));
  });
const gzipped = (json) => zlib.gzipSync(JSON.stringify(json));
const crowd = (count, size) => spiral(count, 3).map(([lat, lon]) => ({ lat, lon, size }));

const flatImage = PNG.sync.write(
  { width: 4096, height: 2048, data: Buffer.alloc(4096 * 2048) },
  { colorType: 0, inputColorType: 0, filterType: 0 },
);
const bodies = {
  layers: gzipped({ octaves: 32, layers: Array(13).fill(dearLayer) }),
  crowd: gzipped({ strokes: crowd(10000, 3) }),
  pile: gzipped({ strokes: crowd(1000, 6) }),
  image: gzipped({ layers: [{ type: 'heightmap', image: flatImage.toString('base64') }] }),
  values: gzipped({ points: Array(250000).fill([1, 2]) }),
  lone: gzipped({ points: spiral(5000, 60) }),
};

// Each gives a path, and perhaps a body.
export const worst = {
  '13 dear layers on a new world': (i) => [`/v1/sample?lat=1&lon=2&seed=${i}`, bodies.layers],
  'a new world each time': (i) => [`/v2/sample?lat=1&lon=2&${earth}&seed=w${i}`],
  'maps just small enough for the small lane': (i) => [`/v1/maps/normal.png?width=740&seed=m${i}`],
  'a moon at full detail': (i) => [`/v1/maps/normal.png?width=740&spacing=0&preset=moon&seed=${i}`],
  '10,000 crowded strokes': (i) => [`/v1/sample?lat=50&lon=2&radius=${i + 1}`, bodies.crowd],
  'a small map under 1,000 strokes, which its estimate misses': (i) => [
    `/v1/maps/normal.png?${earth}&lat=0&lon=0&width=300&size=${1e5 + i}`,
    bodies.pile,
  ],
  'an image that inflates': (i) => [`/v2/sample?lat=1&lon=2&seed=${i}`, bodies.image],
  'JSON that inflates': (i) => [`/v1/sample.bin?preset=blank&seed=${i}`, bodies.values],
  'lone points': (i) => [`/v2/sample.bin?${earth}&spacing=${i / 1e6}`, bodies.lone],
};
