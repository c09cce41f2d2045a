// The address bar. The recipe's numbers are its query. Its lists and images, and how the planet is
// looked at, go after the #, where no server limits their length.
import type { Recipe } from './api';

const LISTS = ['layers', 'strokes', 'palette'];
const LOOK = ['view', 'month', 'lat', 'lon', 'altitude', 'heading', 'pitch'];

/** JSON that does not parse is left as text, for the server to explain. */
export function parseList(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Every name in the address, spelled as the API spells it. */
export function readAddress(): Record<string, unknown> {
  const pairs = [
    ...new URLSearchParams(location.search),
    ...new URLSearchParams(location.hash.slice(1)),
  ];
  return Object.fromEntries(
    pairs
      .map(([name, value]) => [name.toLowerCase().replaceAll('-', '_'), value])
      .filter(([, value]) => value !== '')
      .map(([name, value]) => [name, LISTS.includes(name) ? parseList(value) : value]),
  );
}

const addressOf = (query: URLSearchParams | string, fragment: URLSearchParams): string =>
  Object.assign(new URL(location.href), { search: String(query), hash: String(fragment) }).href;

/** Keeps how the planet is looked at. */
export function writeRecipe(recipe: Recipe, asNewEntry: boolean): void {
  const query = new URLSearchParams(),
    fragment = new URLSearchParams();
  const look = Object.entries(readAddress()).filter(([name]) => LOOK.includes(name));
  for (const [name, value] of [...Object.entries(recipe), ...look])
    ([...LISTS, ...LOOK, 'sketch'].includes(name) ? fragment : query).set(
      name,
      typeof value === 'object' ? JSON.stringify(value) : String(value),
    );
  const address = addressOf(query, fragment);
  if (address !== location.href)
    history[asNewEntry ? 'pushState' : 'replaceState'](null, '', address);
}

/** Keeps the recipe, and makes no entry in the history. */
export function writeLook(look: Record<string, unknown>): void {
  const query = new URLSearchParams(location.search),
    fragment = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(look)) {
    query.delete(name);
    if (value === undefined) fragment.delete(name);
    else fragment.set(name, String(value));
  }
  history.replaceState(null, '', addressOf(query, fragment));
}
