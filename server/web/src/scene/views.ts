// The ways of colouring a mesh.
import {
  BufferAttribute,
  Color,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  SRGBColorSpace,
  Texture,
  Vector3,
} from 'three';
import type { Planet, Recipe } from '../api';
import { brief, spaced } from '../dom';
import { placeOf } from './camera';

export const VIEWS = {
  color: 'Colour',
  height: 'Height',
  biome: 'Biome',
  climate: 'Climate',
  koppen: 'Köppen',
  wireframe: 'Wireframe',
  map: 'Flat map',
};
export type View = keyof typeof VIEWS;

const OPTIONS: Partial<Record<View, Recipe>> = {
  height: { attributes: 'height', water: 'none' },
  biome: { attributes: 'biome' },
  koppen: { attributes: 'height' },
  climate: { attributes: 'temperature,moisture,height' },
};

/** A planet, and how it is drawn. */
export interface Picture {
  planet: Planet;
  view: View;
  month?: number;
  /** The least and greatest value of the view's quantity, as measured on the whole planet. */
  range?: [number, number];
  /** The map that the Köppen view takes its colours from. */
  classes?: ImageData;
}

export const optionsFor = ({ view, month }: Picture): Recipe => ({ ...OPTIONS[view], month });

function ramp(...stops: number[]): (share: number, out: Color) => Color {
  const colors = stops.map((hex) => new Color(hex));
  return (share, out) => {
    const place = Math.min(Math.max(share || 0, 0), 0.9999) * (colors.length - 1),
      below = Math.floor(place);
    return out.lerpColors(colors[below], colors[below + 1], place - below);
  };
}

const land = ramp(0x3c8850, 0xd8d088, 0xb07848, 0x987870, 0xffffff),
  sea = ramp(0xa0d8f0, 0x3070b8, 0x101c50);
const warmth = ramp(0xf0f0ff, 0x4870d8, 0x48c0b0, 0xe8e058, 0xd83820),
  dry = new Color(0xd8c8a8),
  openSea = new Color(0x18243c);

export const fromBytes = ([red, green, blue]: Iterable<number>, out: Color): Color =>
  out.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);

const isSea = (planet: Planet, height: number): boolean => planet.ocean > 0 && height < 0;

function heightColor({ planet, range = [0, 1] }: Picture, height: number, out: Color): Color {
  const [low, high] = range;
  if (planet.ocean === 0) return land((height - low) / (high - low), out);
  return height < 0 ? sea(height / low, out) : land(Math.sqrt(height / high), out);
}

const warmthColor = ({ range = [0, 1] }: Picture, temperature: number, out: Color): Color =>
  warmth((temperature - range[0]) / (range[1] - range[0]), out);

/** Of heights, or of the land's temperatures, by the view. */
export function measureRange(model: Object3D, { planet, view }: Picture): Picture['range'] {
  const { _height, _temperature } = meshesOf(model)[0].geometry.attributes;
  if (view !== 'height' && view !== 'climate') return undefined;
  let low = Infinity,
    high = -Infinity;
  for (let i = 0; i < _height.count; i++) {
    if (view === 'climate' && isSea(planet, _height.getX(i))) continue;
    const value = (view === 'height' ? _height : _temperature).getX(i);
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? [low, high] : undefined;
}

export interface LegendEntry {
  label: string;
  color: string;
  title?: string;
}

export function legendFor(picture: Picture): LegendEntry[] {
  const { planet, view, range } = picture,
    [low, high] = range ?? [0, 0];
  const entry = (label: string, color: Color): LegendEntry => ({ label, color: color.getStyle() });
  const seaEntry = planet.ocean > 0 ? [entry('sea', openSea)] : [];
  const even = range ? [...new Set([0, 1, 2, 3, 4].map((i) => low + ((high - low) * i) / 4))] : [];
  if (view === 'biome')
    return planet.biomes
      .filter(({ share }) => share > 0)
      .map(({ name, color }) => ({ label: spaced(name), color: `rgb(${color.join()})` }));
  if (view === 'koppen')
    return [
      ...(planet.koppen ?? []).map(({ name, description, color }) => ({
        label: name,
        title: description,
        color: `rgb(${color.join()})`,
      })),
      ...seaEntry,
    ];
  if (view === 'height')
    return (planet.ocean > 0 ? [...new Set([low, low / 4, 0, high / 16, high / 4, high])] : even)
      .filter((height) => planet.ocean === 0 || (height >= low && height <= high))
      .map((height) => entry(`${brief(height, 2)} m`, heightColor(picture, height, new Color())));
  if (view !== 'climate') return [];
  return [
    ...even.map((degrees) =>
      entry(`${Math.round(degrees)} °C`, warmthColor(picture, degrees, new Color())),
    ),
    entry('paler: arid', dry),
    ...seaEntry,
  ];
}

function painterFor(
  picture: Picture,
  mesh: Mesh,
): ((vertex: number, out: Color) => Color) | undefined {
  const { planet, view, classes } = picture,
    { position, _height, _biome, _temperature, _moisture } = mesh.geometry.attributes;
  if (view === 'height' && _height) return (i, out) => heightColor(picture, _height.getX(i), out);
  if (view === 'biome' && _biome)
    return (i, out) => fromBytes(planet.biomes[_biome.getX(i)].color, out);
  if (view === 'climate' && _moisture)
    return (i, out) =>
      isSea(planet, _height.getX(i))
        ? out.copy(openSea)
        : warmthColor(picture, _temperature.getX(i), out).lerp(
            dry,
            0.45 * (1 - _moisture.getX(i)) ** 2,
          );
  if (classes && _height)
    return (i, out) => {
      if (isSea(planet, _height.getX(i))) return out.copy(openSea);
      const { lat, lon } = placeOf(
        new Vector3().fromBufferAttribute(position, i).add(mesh.position),
      );
      const row = Math.min(Math.floor((0.5 - lat / 180) * classes.height), classes.height - 1),
        at = row * classes.width + (Math.floor((lon / 360 + 0.5) * classes.width) % classes.width);
      return fromBytes(classes.data.subarray(4 * at, 4 * at + 3), out);
    };
}

export function meshesOf(model: Object3D): Mesh<Mesh['geometry'], MeshStandardMaterial>[] {
  return model.getObjectsByProperty('isMesh', true) as Mesh<
    Mesh['geometry'],
    MeshStandardMaterial
  >[];
}

export function applyView(model: Object3D, picture: Picture): void {
  const { view } = picture;
  for (const mesh of meshesOf(model)) {
    mesh.visible = view === 'color' || mesh.name !== 'glow';
    mesh.material.wireframe = view === 'wireframe';
    if (view === 'wireframe') mesh.material.emissive.set(0x34445c);
    const paint = painterFor(picture, mesh);
    if (!paint) continue;
    const { count } = mesh.geometry.attributes.position,
      colors = new Float32Array(3 * count),
      color = new Color();
    for (let i = 0; i < count; i++) paint(i, color).toArray(colors, 3 * i);
    mesh.geometry.setAttribute('color', new BufferAttribute(colors, 3));
  }
}

export function dispose(model: Object3D): void {
  model.removeFromParent();
  for (const { geometry, material } of meshesOf(model)) {
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    geometry.dispose();
    material.dispose();
  }
}
