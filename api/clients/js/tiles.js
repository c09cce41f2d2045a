// Finds the tiles at a place, in the default mapping, as docs/level-of-detail.md describes them.

/** @typedef {import('./index.d.ts').Point} Point */

const RADIANS = Math.PI / 180;

/** Each face's direction at a and b. @type {Record<string, (a: number, b: number) => number[]>} */
const FACES = {
  px: (a, b) => [1, -b, -a],
  nx: (a, b) => [-1, -b, a],
  py: (a, b) => [a, 1, b],
  ny: (a, b) => [a, -1, -b],
  pz: (a, b) => [a, -b, 1],
  nz: (a, b) => [-a, -b, -1],
};

/** @param {readonly number[]} vector */
const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));

/** Between unit vectors. @param {number[]} from @param {number[]} to */
const angle = (from, to) =>
  2 * Math.asin(Math.min(Math.hypot(...from.map((part, i) => part - to[i])) / 2, 1));

/** @param {Point} point */
function directionOf(point) {
  const numbers =
    'lat' in point ? [point.lat, point.lon] : 'x' in point ? [point.x, point.y, point.z] : point;
  const [lat, lon] = [numbers[0] * RADIANS, numbers[1] * RADIANS];
  const direction =
    numbers.length === 2
      ? [Math.cos(lat) * Math.cos(lon), Math.sin(lat), -Math.cos(lat) * Math.sin(lon)]
      : unit(numbers);
  if (direction.length !== 3 || !direction.every(Number.isFinite))
    throw new RangeError('A point must be [lat, lon], or [x, y, z] other than [0, 0, 0].');
  return direction;
}

/** @param {number} level */
function checkLevel(level) {
  if (!Number.isInteger(level) || level < 0 || level > 20)
    throw new RangeError(`A level must be a whole number from 0 to 20, not ${level}.`);
}

/** @param {Point} point @param {number} level */
export function tileAt(point, level) {
  checkLevel(level);
  const direction = directionOf(point),
    largest = Math.max(...direction.map(Math.abs)),
    [x, y, z] = direction.map((part) => part / largest);
  /** @type {[string, number, number]} */
  const [face, ...across] =
    Math.abs(x) === 1
      ? [x > 0 ? 'px' : 'nx', -x * z, -y]
      : Math.abs(y) === 1
        ? [y > 0 ? 'py' : 'ny', x, y * z]
        : [z > 0 ? 'pz' : 'nz', z * x, -y];
  const indices = across.map((a) => {
    const u = a * Math.sqrt(1.75 / (1 + 0.75 * a * a));
    return Math.min(Math.floor(((u + 1) / 2) * 2 ** level), 2 ** level - 1);
  });
  return ['tiles', face, level, ...indices].join('/');
}

/** `x` and `y` need not be whole. @param {string} face @param {number[]} address */
function directionIn(face, [level, x, y]) {
  const [a, b] = [x, y]
    .map((index) => (2 * index) / 2 ** level - 1)
    .map((u) => u / Math.sqrt(1.75 - 0.75 * u * u));
  return unit(FACES[face](a, b));
}

/**
 * @param {{lat: number, lon: number, size: number}} circle
 * @param {number} level @param {number} resolution
 */
export function tilesIn(circle, level, resolution = 64) {
  checkLevel(level);
  if (!(circle.size >= 0)) throw new RangeError('A circle needs a size: its diameter in degrees.');
  // No cell's diagonal is over 3 radians, divided by the cells along a face.
  const centre = directionOf(circle),
    reach = (circle.size * RADIANS) / 2 + 3 / (resolution * 2 ** level);
  /** @type {{path: string, away: number}[]} */
  const found = [];
  /** @param {string} face @param {number[]} address */
  function visit(face, [depth, x, y]) {
    const quarters = [0, 1, 2, 3].map((i) => [i % 2, i >> 1]),
      middle = directionIn(face, [depth, x + 0.5, y + 0.5]),
      corners = quarters.map(([i, j]) => directionIn(face, [depth, x + i, y + j])),
      away = angle(centre, middle);
    if (away > reach + Math.max(...corners.map((corner) => angle(middle, corner)))) return;
    if (depth === level) found.push({ path: ['tiles', face, level, x, y].join('/'), away });
    else for (const [i, j] of quarters) visit(face, [depth + 1, 2 * x + i, 2 * y + j]);
  }
  for (const face in FACES) visit(face, [0, 0, 0]);
  return found.sort((a, b) => a.away - b.away).map(({ path }) => path);
}
