// Reads edition-N/pins/*.txt, and hashes what a daemon gives for their lines under /vN/.
//
//   planet ID RECIPE      the recipe has that id. With - for the id, the recipe is POSTed each time.
//     HASH RESOURCE       that planet's reply. A sample with no place is asked for POINTS.
//
// A saved id is read from store-1. A string such as "@relief" in a recipe stands for one of IMAGES,
// and "@map.png" for a file in edition-N/images. Only the members listed in edition-N/members.json
// are hashed, so a reply may gain others.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../e2e/support/daemon.js';
import { base64Png } from '../e2e/support/png.js';
import { scratchFolder } from '../e2e/support/suite.js';
import { readContent } from './content.js';

const folderOf = (release) => `${root}/tests/released/edition-${release}`;
export const membersFile = (release) => `${folderOf(release)}/members.json`;
export const pinFiles = (release) =>
  fs.readdirSync(`${folderOf(release)}/pins`).map((name) => `${folderOf(release)}/pins/${name}`);

// A daemon's flags. It saves into a copy of the store.
export function pinFlags() {
  const store = scratchFolder();
  fs.cpSync(`${root}/tests/released/store-1`, store, { recursive: true });
  return ['--store', store, '--public-url', 'https://planets.example'];
}

// The lists that may grow at the end, with their released lengths.
const BIOMES = 22;
const GROWING_LISTS = {
  1: { '.biomes': BIOMES, '.legend': BIOMES, 'images.legend': BIOMES, '.presets': 14 },
  2: { '.biomes': BIOMES, '.legend': BIOMES, 'images.legend': BIOMES, '.presets': 15 },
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

const imageNamed = (release, name) =>
  IMAGES[name] ?? fs.readFileSync(`${folderOf(release)}/images/${name}`, 'base64');

// Gives [{release, id, recipe, line, pins: [{hash, resource, line}]}], where `line` counts from 0.
export function readPlanets(release, file) {
  const planets = [];
  fs.readFileSync(file, 'utf8')
    .split('\n')
    .forEach((text, line) => {
      if (/^(#|$)/.test(text)) return;
      const [, start, word, rest] = /^(planet| ) (\S+) (.+)$/.exec(text);
      if (start === ' ') return planets.at(-1).pins.push({ hash: word, resource: rest, line });
      const recipe = JSON.parse(rest, (_, value) =>
        typeof value === 'string' && value[0] === '@' ? imageNamed(release, value.slice(1)) : value,
      );
      planets.push({ release, id: word, recipe, line, pins: [] });
    });
  return planets;
}

const urlOf = ({ release, id }, resource) =>
  id === '-' ? `/v${release}/${resource}` : `/v${release}/p/${id}/${resource}`;

async function ask(daemon, url, body) {
  const reply = await daemon.send(url, { body });
  if (reply.status !== 200) assert.fail(`${url}: ${reply.status} ${reply.body}`);
  return reply;
}

// Of the kind that the planet's line has.
export async function idOf(daemon, { release, id, recipe }) {
  if (id === '-') return id;
  const resource = id[0] === 's' ? 'recipes' : `planet.json${release > 1 ? '?summary=false' : ''}`;
  return JSON.parse((await ask(daemon, `/v${release}/${resource}`, recipe)).body).id;
}

// Spares a world's build. The daemon takes no spelling of a packed id but the one that it writes.
async function agreesWithId(daemon, planet) {
  if (/^[s-]/.test(planet.id)) return false;
  const ofId = await ask(daemon, urlOf(planet, 'recipe.json')),
    ofRecipe = await ask(daemon, `/v${planet.release}/recipe.json`, planet.recipe);
  return ofId.body.equals(ofRecipe.body);
}

// Keeps the members for which isReleased('holder.member') is true, in order of their names.
function releasedPart(value, lengths, isReleased, name = '') {
  if (ArrayBuffer.isView(value)) return createHash('sha256').update(value).digest('hex');
  if (Array.isArray(value))
    return value.map((item) => releasedPart(item, lengths, isReleased, name));
  if (value === null || typeof value !== 'object') return Object.is(value, -0) ? '-0' : value;
  const members = Object.keys(value)
    .sort()
    .filter((key) => isReleased(`${name}.${key}`))
    .map((key) => {
      const length = Array.isArray(value[key]) && lengths[`${name}.${key}`];
      return [
        key,
        releasedPart(length ? value[key].slice(0, length) : value[key], lengths, isReleased, key),
      ];
    })
    .filter(([, member]) => member !== undefined);
  return members.length ? Object.fromEntries(members) : undefined;
}

// isReleased(kind, 'holder.member') says which members count.
export async function hashOf(daemon, planet, resource, isReleased) {
  const posted = {
      ...(planet.id === '-' && planet.recipe),
      ...(/^sample(?!.*(lat|points)=)/.test(resource) && { points: POINTS }),
    },
    isPost = Object.keys(posted).length > 0 || /^recipes/.test(resource),
    { headers, body } = await ask(daemon, urlOf(planet, resource), isPost ? posted : undefined),
    { kind, content } = await readContent(resource, body);
  // These repeat the images' bytes, which depend on Node's zlib.
  if (planet.id === '-') for (const member of ['id', 'recipe', 'links']) delete content[member];
  const released = releasedPart(content, GROWING_LISTS[planet.release], (member) =>
      isReleased(kind, member),
    ),
    later = planet.release > 1 ? [headers['planet-height-range']] : [];
  return createHash('sha256')
    .update(
      JSON.stringify([headers['content-type'], headers['planet-spacing'], released, ...later]),
    )
    .digest('hex')
    .slice(0, 12);
}

export function releasedMembers(release) {
  const members = JSON.parse(fs.readFileSync(membersFile(release)));
  return (kind, member) => members[kind].includes(member);
}

// Ids come last, so that a saved planet is read as it was stored and not as it is saved now.
export async function assertPinsHold(daemon, release, file) {
  const isReleased = releasedMembers(release),
    changed = [],
    note = (line, what) => changed.push(`${path.relative(root, file)}:${line + 1}: ${what}`);
  for (const planet of readPlanets(release, file)) {
    for (const { hash, resource, line } of planet.pins)
      if ((await hashOf(daemon, planet, resource, isReleased)) !== hash)
        note(line, `${urlOf(planet, resource)} differs`);
    if (release > 1 && (await agreesWithId(daemon, planet))) continue;
    const id = await idOf(daemon, planet);
    if (id !== planet.id) note(planet.line, `the id is now ${id}`);
  }
  assert.equal(changed.length, 0, [`${changed.length} changed:`, ...changed].join('\n'));
}
