// Prints a table of deflaters, on what the daemon really deflates and in the slices that it uses.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import zlib from 'node:zlib';
import { binary, withDaemon } from '../e2e/support/daemon.js';

const cut = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );

// Bands of 32 filtered rows, as for any map with rows of 2 KB or more.
function pngBands(file) {
  const chunks = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  const rows = zlib.inflateSync(Buffer.concat(chunks));
  return cut(rows, (32 * rows.length) / file.readUInt32BE(20));
}

// Of an icosphere.
function binPlanes(file) {
  const n = file.readUInt32LE(8),
    perBlock = n * file.readUInt32LE(12),
    planes = [];
  for (let at = 32, left = 10 * n * n + 2; left > 0; left -= perBlock) {
    const block = file.subarray(at + 4, (at += 4 + file.readUInt32LE(at)));
    planes.push(...cut(zlib.inflateRawSync(block), Math.min(perBlock, left)));
  }
  return planes;
}

const tiles = (name) =>
  Array.from({ length: 40 }, (_, i) => `tiles/px/12/${100 * i}/${4000 - 90 * i}${name}`);
const whole = (file) => [file];

const inputs = [
  ['PNG rows', ['color', 'height', 'normal'].map((map) => `maps/${map}.png?width=2048`), pngBands],
  ['planet `.bin`', ['planet.bin?subdivisions=8'], binPlanes],
  ['tile `.bin`', tiles('.bin?'), (file) => [zlib.inflateRawSync(file.subarray(56, -4))]],
  ['tile GLB', tiles('.glb?'), whole],
  [
    'small JSON',
    ['planet.json?', 'sites.json?', 'cells.json?count=20', 'patches.json?depth=1'],
    whole,
  ],
];

await withDaemon([], async (daemon) => {
  const rows = new Map();
  const add = (row, cell) => rows.set(row, [...(rows.get(row) ?? [row]), cell]);
  const kilobytes = (bytes) => `${Number((bytes / 1e3).toPrecision(4)).toLocaleString('en')} KB`;
  for (const [name, resources, split] of inputs) {
    const slices = [];
    for (const resource of resources)
      slices.push(...split(await daemon.bytes(`${resource}&seed=42&radius=6371000`)));
    add('deflater and level', name);
    add('---', '---');
    add('none', kilobytes(slices.reduce((sum, slice) => sum + slice.length, 0)));
    const printed = execFileSync(path.join(path.dirname(binary), 'bench-deflate'), {
      input: Buffer.concat(
        slices.flatMap((slice) => [Buffer.from(Uint32Array.of(slice.length).buffer), slice]),
      ),
      encoding: 'utf8',
    });
    for (const [deflater, bytes, ms] of printed
      .trim()
      .split('\n')
      .map((line) => line.split('\t')))
      add(deflater, `${kilobytes(bytes)}, ${Number(Number(ms).toPrecision(3))} ms`);
  }
  for (const cells of rows.values()) console.log(`| ${cells.join(' | ')} |`);
});
