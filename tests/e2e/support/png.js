// Writes PNGs of every ordinary kind, which pngjs cannot.
import zlib from 'node:zlib';
import checksums from 'pngjs/lib/crc.js';

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeInt32BE(checksums.crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

const adam7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

// grey(x, y) is 0 to 1. `type` is PNG's colour type; a palette runs from white to black.
export function base64Png(
  width,
  height,
  grey,
  { type = 0, depth = 8, interlaced = false, alpha = 1, claims } = {},
) {
  const most = 2 ** depth - 1,
    rows = [];
  const channels = (g) =>
    ({ 0: [g], 2: [g, g, g], 3: [1 - g], 4: [g, alpha], 6: [g, g, g, alpha] })[type];
  for (const [left, top, across, down] of interlaced ? adam7 : [[0, 0, 1, 1]])
    for (let y = top; y < height && left < width; y += down) {
      let bits = '00000000';
      for (let x = left; x < width; x += across)
        for (const value of channels(grey(x, y)))
          bits += Math.round(value * most)
            .toString(2)
            .padStart(depth, '0');
      rows.push(Buffer.from(bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, '0'), 2))));
    }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, type, 0, 0, interlaced ? 1 : 0]);
  (claims ?? [width, height]).forEach((size, i) => header.writeUInt32BE(size, 4 * i));
  const palette = () =>
    Buffer.from(
      Array.from({ length: 3 * (most + 1) }, (_, i) => 255 - (Math.floor(i / 3) * 255) / most),
    );
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', header),
    ...(type === 3 ? [chunk('PLTE', palette())] : []),
    chunk('IDAT', zlib.deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]).toString('base64');
}
