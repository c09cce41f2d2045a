// Blades of grass on the finest tiles, wherever their cover has it.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Vector3,
} from 'three';
import { receiveHillShadows } from './hill-shadows';

const BLADES_PER_SQUARE_METRE = 70,
  COARSEST_SPACING_METRES = 0.25;

/** A tile's own vertices, which its skirt's follow. */
const VERTICES = 65 * 65;

/** `metre` is one in the tile's units. The blades become the tile's child, and are lit as its ground is. */
export function sowGrass(tile: Mesh, metre: number): void {
  const { position, normal, color, _blend, wet } = tile.geometry.attributes;
  const at = (i: number): Vector3 => new Vector3().fromBufferAttribute(position, i),
    up = tile.position.clone().normalize();
  const [across, down] = [1, 65].map((i) => at(i).sub(at(0)).projectOnPlane(up)),
    spacing = across.length() / metre;
  if (spacing > COARSEST_SPACING_METRES) return;
  const random = (): number => MathUtils.seededRandom() - 0.5,
    level = (length: number): Vector3 =>
      across.clone().multiplyScalar(random()).addScaledVector(down, random()).setLength(length);
  const blades: Record<string, number[]> = { position: [], normal: [], color: [] },
    corners: number[] = [];
  MathUtils.seededRandom(1);
  for (let i = 0; i < VERTICES; i++) {
    const share = wet.getX(i) ? 0 : _blend.getY(i) ** 2,
      ground = new Color().fromBufferAttribute(color, i);
    for (let left = share * BLADES_PER_SQUARE_METRE * spacing ** 2 + random(); left > 0.5; left--) {
      const root = at(i)
          .add(level(0.6 * spacing * metre))
          .addScaledVector(up, -0.04 * metre),
        side = level(0.011 * metre);
      const height = (0.27 + 0.3 * random()) * metre,
        tip = root
          .clone()
          .addScaledVector(up, height)
          .add(level(0.4 * height));
      const sunlit = ground.clone().multiplyScalar(1.5 + random()),
        first = blades.position.length / 3;
      sunlit.r *= 1.1 + 0.5 * random();
      blades.position.push(...root.clone().sub(side), ...root.add(side), ...tip);
      blades.color.push(...ground.clone().multiplyScalar(0.6), ...ground, ...sunlit);
      for (let k = 0; k < 3; k++)
        blades.normal.push(normal.getX(i), normal.getY(i), normal.getZ(i));
      corners.push(first, first + 1, first + 2, first + 2, first + 1, first);
    }
  }
  if (corners.length === 0) return;
  const geometry = new BufferGeometry().setIndex(corners);
  for (const [name, values] of Object.entries(blades))
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(values), 3));
  const grass = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
  grass.material.onBeforeCompile = receiveHillShadows;
  tile.add(Object.assign(grass, { name: 'grass', receiveShadow: true }));
}
