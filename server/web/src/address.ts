// The address bar holds the recipe. Lists go after the #, where no server limits their length.
import type { Recipe } from './api';

const LISTS = ['layers', 'strokes', 'palette'];

/** JSON that does not parse is left as text, for the server to explain. */
export function parseList(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function readAddress(isKnown: (name: string) => boolean): Recipe {
  const pairs = [
    ...new URLSearchParams(location.search),
    ...new URLSearchParams(location.hash.slice(1)),
  ];
  return Object.fromEntries(
    pairs
      .map(([name, value]) => [name.toLowerCase().replaceAll('-', '_'), value])
      .filter(([name, value]) => isKnown(name) && value !== '')
      .map(([name, value]) => [name, LISTS.includes(name) ? parseList(value) : value]),
  );
}

export function pushAddress(recipe: Recipe): void {
  const query = new URLSearchParams(),
    fragment = new URLSearchParams();
  for (const [name, value] of Object.entries(recipe))
    (LISTS.includes(name) ? fragment : query).set(
      name,
      typeof value === 'object' ? JSON.stringify(value) : String(value),
    );
  const url = Object.assign(new URL(location.href), {
    search: String(query),
    hash: String(fragment),
  });
  if (url.href !== location.href) history.pushState(null, '', url);
}
