// The ways of colouring a mesh.
import {
  BufferAttribute,
  Color,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  SRGBColorSpace,
  Texture,
} from 'three';
import type { Planet, Recipe } from '../api';
import { brief, spaced } from '../dom';

export const VIEWS = {
  color: 'Colour',
  height: 'Height',
  biome: 'Biome',
  climate: 'Climate',
  wireframe: 'Wireframe',
  map: 'Flat map',
};
export type View = keyof typeof VIEWS;

const OPTIONS: Partial<Record<View, Recipe>> = {
  height: { attributes: 'height', water: 'none' },
  biome: { attributes: 'biome' },
  climate: { attributes: 'temperature,moisture,height' },
};

export const optionsFor = (view: View): Recipe => OPTIONS[view] ?? {};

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
  dry = new Color(0xd8c8a8);

const heightColor = (height: number, [low, high]: number[], out: Color): Color =>
  height < 0 ? sea(height / low, out) : land(Math.sqrt(height / high), out);

const climateColor = (temperature: number, moisture: number, out: Color): Color =>
  warmth((temperature + 25) / 60, out).lerp(dry, 0.7 * (1 - moisture) ** 2);

export interface LegendEntry {
  label: string;
  color: string;
}

export function legendFor(view: View, planet: Planet): LegendEntry[] {
  const entry = (label: string, color: Color): LegendEntry => ({ label, color: color.getStyle() }),
    [low, high] = planet.height_range;
  if (view === 'biome')
    return planet.biomes
      .filter(({ share }) => share > 0)
      .map(({ name, color }) => ({ label: spaced(name), color: `rgb(${color.join()})` }));
  if (view === 'height')
    return [...new Set([low, low / 4, 0, high / 16, high / 4, high])]
      .filter((height) => height >= low && height <= high)
      .map((height) =>
        entry(`${brief(height, 2)} m`, heightColor(height, planet.height_range, new Color())),
      );
  if (view !== 'climate') return [];
  return [
    ...[-25, -10, 5, 20, 35].map((degrees) =>
      entry(`${degrees} °C`, climateColor(degrees, 1, new Color())),
    ),
    entry('arid', dry),
  ];
}

function painterFor(
  view: View,
  planet: Planet,
  { geometry }: Mesh,
): ((vertex: number, out: Color) => Color) | undefined {
  const { _height, _biome, _temperature, _moisture } = geometry.attributes;
  if (view === 'height' && _height)
    return (i, out) => heightColor(_height.getX(i), planet.height_range, out);
  if (view === 'biome' && _biome)
    return (i, out) => {
      const [red, green, blue] = planet.biomes[_biome.getX(i)].color;
      return out.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
    };
  if (view === 'climate' && _moisture)
    return (i, out) =>
      planet.ocean > 0 && _height.getX(i) < 0
        ? climateColor(_temperature.getX(i), 1, out).multiplyScalar(0.3)
        : climateColor(_temperature.getX(i), _moisture.getX(i), out);
}

export function meshesOf(model: Object3D): Mesh<Mesh['geometry'], MeshStandardMaterial>[] {
  return model.getObjectsByProperty('isMesh', true) as Mesh<
    Mesh['geometry'],
    MeshStandardMaterial
  >[];
}

export function applyView(model: Object3D, view: View, planet: Planet): void {
  for (const mesh of meshesOf(model)) {
    mesh.visible = view === 'color' || mesh.name !== 'glow';
    mesh.material.wireframe = view === 'wireframe';
    if (view === 'wireframe') mesh.material.emissive.set(0x34445c);
    const paint = painterFor(view, planet, mesh);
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
