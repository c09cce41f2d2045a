// Reads edition-1/pins/*.txt, and hashes what a daemon gives for their lines.
//
//   planet ID RECIPE      the recipe has that id. With - for the id, the recipe is POSTed each time.
//     HASH RESOURCE       that planet's reply. A sample with no lat is asked for POINTS.
//
// A string such as "@relief" in a recipe stands for one of IMAGES. Only the members listed in
// edition-1/members.json are hashed, so a reply may gain others.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { root } from '../e2e/support/daemon.js';
import { base64Png } from '../e2e/support/png.js';
import { readContent } from './content.js';

const folder = `${root}/tests/released/edition-1`;
export const pinFiles = fs.readdirSync(`${folder}/pins`).map((name) => `${folder}/pins/${name}`);
export const membersFile = `${folder}/members.json`;

// The lists that may grow at the end, with their released lengths.
const BIOMES = 22;
const GROWING_LISTS = {
  '.biomes': BIOMES,
  '.legend': BIOMES,
  'images.legend': BIOMES,
  '.presets': 14,
};

const POINTS = [
  ...Array.from({ length: 150 }, (_, i) => [((i * 67.31) % 180) - 90, ((i * 137.508) % 360) - 180]),
  [90, 0],
  [0, 180],
  [1, 1, 1],
  [0, -3, 4],
];

const hills = (x, y) => ((x * x * 7 + y * y * 13 + x * y * 5) % 97) / 96;
const IMAGES = {
  relief: base64Png(96, 48, hills, { depth: 16 }),
  odd: base64Png(37, 19, hills, { type: 2 }),
  faint: base64Png(16, 8, hills, { type: 6, alpha: 0.6 }),
  indexed: base64Png(12, 12, hills, { type: 3, depth: 4, interlaced: true }),
  square: base64Png(16, 16, hills),
  faintSquare: base64Png(9, 9, hills, { type: 4, depth: 16, alpha: 0.5 }),
  strip: base64Png(8, 48, hills),
  dot: base64Png(1, 1, () => 0.75),
};

// Gives [{id, recipe, line, pins: [{hash, resource, line}]}], where `line` counts from 0.
export function readPlanets(file) {
  const planets = [];
  fs.readFileSync(file, 'utf8')
    .split('\n')
    .forEach((text, line) => {
      if (/^(#|$)/.test(text)) return;
      const [, start, word, rest] = /^(planet| ) (\S+) (.+)$/.exec(text);
      if (start === ' ') return planets.at(-1).pins.push({ hash: word, resource: rest, line });
      const recipe = JSON.parse(rest, (_, value) =>
        typeof value === 'string' && value[0] === '@' ? IMAGES[value.slice(1)] : value,
      );
      planets.push({ id: word, recipe, line, pins: [] });
    });
  return planets;
}

export const urlOf = ({ id }, resource) =>
  id === '-' ? `/v1/${resource}` : `/v1/p/${id}/${resource}`;

// Keeps the members for which isReleased('holder.member') is true, in order of their names.
function releasedPart(value, isReleased, name = '') {
  if (ArrayBuffer.isView(value)) return createHash('sha256').update(value).digest('hex');
  if (Array.isArray(value)) return value.map((item) => releasedPart(item, isReleased, name));
  if (value === null || typeof value !== 'object') return Object.is(value, -0) ? '-0' : value;
  const members = Object.keys(value)
    .sort()
    .filter((key) => isReleased(`${name}.${key}`))
    .map((key) => {
      const length = Array.isArray(value[key]) && GROWING_LISTS[`${name}.${key}`];
      return [
        key,
        releasedPart(length ? value[key].slice(0, length) : value[key], isReleased, key),
      ];
    })
    .filter(([, member]) => member !== undefined);
  return members.length ? Object.fromEntries(members) : undefined;
}

// isReleased(kind, 'holder.member') says which members count.
export async function hashOf(daemon, planet, resource, isReleased) {
  const url = urlOf(planet, resource),
    posted = {
      ...(planet.id === '-' && planet.recipe),
      ...(/^sample(?!.*lat=)/.test(resource) && { points: POINTS }),
    },
    { status, headers, body } = await daemon.send(url, {
      body: Object.keys(posted).length ? posted : undefined,
    });
  if (status !== 200) assert.fail(`${url}: ${status} ${body}`);
  const { kind, content } = await readContent(resource, body);
  // These repeat the images' bytes, which depend on Node's zlib.
  if (planet.id === '-') for (const member of ['id', 'recipe', 'links']) delete content[member];
  const released = releasedPart(content, (member) => isReleased(kind, member));
  return createHash('sha256')
    .update(JSON.stringify([headers['content-type'], headers['planet-spacing'], released]))
    .digest('hex')
    .slice(0, 12);
}
