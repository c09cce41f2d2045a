// Ways of making one recipe from another, or from a link.
import { fetchJson, fetchPlanet, fetchPresets, type Preset, type Recipe } from './api';

const EARTH_RADIUS = 6371000;

/** Metres, for the presets that stand for something other than Earth. */
const RADII: Record<string, number> = {
  moon: 1737400,
  asteroid: 100000,
  desert: 3389500,
  ice: 1560800,
  lava: 6051800,
  venus: 6051800,
  gas: 69911000,
  toy: 1000,
};

/** The members that a preset's recipe may lack. */
const OPTIONAL = ['sea_level', 'layers', 'strokes', 'palette', 'sketch'];

const presetOf = (recipe: Recipe): string => String(recipe.preset ?? 'earth').toLowerCase();

const radiusOf = (preset: string): number => RADII[preset] ?? EARTH_RADIUS;

export const listIn = (recipe: Recipe, name: 'strokes' | 'layers'): Recipe[] =>
  Array.isArray(recipe[name]) ? recipe[name] : [];

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Undefined values are dropped. */
export const merged = (recipe: Recipe, changes: Recipe): Recipe =>
  Object.fromEntries(
    Object.entries({ ...recipe, ...changes }).filter(([, value]) => value !== undefined),
  );

export function withValue(recipe: Recipe, name: string, value: unknown): Recipe {
  const rival = { ocean: 'sea_level', sea_level: 'ocean' }[name];
  return merged(recipe, { ...(rival && { [rival]: undefined }), [name]: value });
}

/** All that the user has set is kept. A radius that was the last preset's own follows the new one. */
export function withPreset(recipe: Recipe, preset: string): Recipe {
  if (preset === presetOf(recipe)) return recipe;
  const follows = Number(recipe.radius) === radiusOf(presetOf(recipe));
  return { ...recipe, preset, ...(follows && { radius: radiusOf(preset) }) };
}

export const withoutChanges = ({ seed, preset, edition }: Recipe): Recipe =>
  merged(
    { seed, preset, edition },
    { radius: Number(edition) > 1 ? radiusOf(presetOf({ preset })) : undefined },
  );

export const OPENING = withoutChanges({ seed: '3', edition: 2 });

/** Undoes what the server refused at `path`, such as `strokes[2].size`, or failing that everything. */
export function mended(refused: Recipe, path: string, accepted: Recipe): Recipe {
  const [name, index] = path.split(/[.[\]]/),
    strokes = listIn(refused, 'strokes');
  if (name === 'strokes' && strokes[+index] && +index >= listIn(accepted, 'strokes').length)
    return merged(refused, {
      strokes: strokes.length > 1 ? strokes.filter((_, i) => i !== +index) : undefined,
    });
  return isSame(refused[name], accepted[name])
    ? accepted
    : merged(refused, { [name]: accepted[name] });
}

/** Without the defaults, so that they go on following the preset and the radius. */
export async function recipeOfId(id: string, signal?: AbortSignal): Promise<Recipe> {
  const whole = await fetchJson<Recipe>(
    `p/${encodeURIComponent(id.trim())}/recipe.json`,
    {},
    signal,
  );
  const defaults = (await fetchPresets(whole.edition)).find(({ name }) => name === whole.preset);
  const own = Object.entries(whole).filter(
    ([name, value]) =>
      name !== 'amplitude' &&
      (['seed', 'preset', 'edition'].includes(name) || value !== defaults?.recipe[name]),
  );
  // Some members change the defaults of others, so the server has the last word.
  const { recipe: resolved } = await fetchPlanet(Object.fromEntries(own), signal);
  const differing = Object.entries(whole).filter(
    ([name, value]) => typeof value !== 'object' && value !== resolved[name],
  );
  return Object.fromEntries([...own, ...differing]);
}

/** A link with no edition dates from edition 1, unless it names something that edition lacks. */
export async function recipeOfLink(
  link: Record<string, unknown>,
  presets: Preset[],
  signal: AbortSignal,
): Promise<Recipe> {
  const takenBy = (among: Preset[], name: string): boolean =>
    OPTIONAL.includes(name) || among.some(({ recipe }) => Object.hasOwn(recipe, name));
  const named = Object.fromEntries(Object.entries(link).filter(([name]) => takenBy(presets, name)));
  if (link.id) return { ...(await recipeOfId(String(link.id), signal)), ...named };
  if (Object.keys(named).length === 0) return OPENING;
  if (named.edition) return { seed: '0', ...named };
  const first = await fetchPresets(1),
    hasPreset = (among: Preset[]): boolean => among.some(({ name }) => name === presetOf(named));
  const isNewer =
    hasPreset(presets) !== hasPreset(first) ||
    Object.keys(named).some((name) => name === 'sketch' || !takenBy(first, name));
  return { seed: '0', ...named, edition: isNewer ? 2 : 1 };
}
