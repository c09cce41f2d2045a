// A small model, in metres with Y up, for each kind of prop.
import {
  BufferAttribute,
  Color,
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  MathUtils,
  type BufferGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Dents a shape by a share of a metre, keeping its normals, and darkens its underside. */
function part(shape: BufferGeometry, hex: number, dents = 0): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape,
    { position, normal } = geometry.attributes,
    colors = new Float32Array(3 * position.count);
  for (let i = 0; i < position.count; i++) {
    const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
    const seed = Math.round(50 * x) * 7919 + Math.round(50 * y) * 104729 + Math.round(50 * z) * 31;
    const [a, b, c, shade] = [0, 1, 2, 3].map((k) => MathUtils.seededRandom(seed + k) - 0.5);
    position.setXYZ(i, x + a * dents, y + b * dents, z + c * dents);
    new Color(hex)
      .multiplyScalar(0.85 + 0.25 * normal.getY(i) + 0.6 * shade)
      .toArray(colors, 3 * i);
  }
  return geometry.setAttribute('color', new BufferAttribute(colors, 3));
}

/** It starts under the ground, which may slope. */
const stem = (radius: number, height: number, hex = 0x54432f): BufferGeometry =>
  part(
    new CylinderGeometry(0.6 * radius, radius, height + 1, 5, 1, true).translate(
      0,
      height / 2 - 0.5,
      0,
    ),
    hex,
  );

const clump = (radius: number, [x, y, z]: number[], hex: number, detail = 0): BufferGeometry => {
  const ball = new IcosahedronGeometry(radius, detail);
  // Normals that point away from the middle make a few faces look round.
  ball.setAttribute('normal', ball.attributes.position.clone()).normalizeNormals();
  return part(ball.scale(1, 0.8, 1).translate(x, y, z), hex, 0.45 * radius);
};

const around = (count: number, make: (i: number) => BufferGeometry): BufferGeometry[] =>
  Array.from({ length: count }, (_, i) => make(i).rotateY(2.4 * i));

const PARTS: Record<string, () => BufferGeometry[]> = {
  conifer: () => [
    stem(0.28, 5),
    ...around(6, (i) =>
      part(
        new ConeGeometry(3.1 - 0.45 * i, 4.6, 7, 1, true).translate(0, 4.8 + 2.1 * i, 0),
        0x34502c,
        0.7,
      ),
    ),
  ],
  broadleaf: () => [
    stem(0.35, 8),
    ...around(3, (i) =>
      stem(0.16, 4)
        .rotateZ(-0.8)
        .translate(0.3, 3.6 + 0.7 * i, 0),
    ),
    ...around(13, (i) => clump(2, [3.9 * Math.cos(0.15 * i - 0.4), 6 + 0.5 * i, 0], 0x4c602c)),
  ],
  palm: () => [
    stem(0.22, 10, 0x7a6648),
    ...around(9, (i) =>
      part(
        new ConeGeometry(1.3, 4.4, 4)
          .scale(0.35, 1, 1)
          .translate(0, 2, 0)
          .rotateZ(1 + 0.12 * i)
          .translate(0, 10, 0),
        0x4c7a30,
      ),
    ),
  ],
  shrub: () => around(3, (i) => clump(0.7, [0.45, 0.35 + 0.15 * i, 0], 0x566a34)),
  cactus: () => [
    stem(0.25, 3, 0x5c7c48),
    ...around(2, (i) =>
      stem(0.15, 0.3, 0x5c7c48)
        .rotateZ(-0.5)
        .translate(0.5, 1.9 + 0.4 * i, 0),
    ),
  ],
  reeds: () =>
    around(9, (i) =>
      part(
        new ConeGeometry(0.04, 2, 3, 1, true).translate(0.06 * i, 0.8, 0).rotateZ(-0.03 * i),
        0x8c9450,
      ),
    ),
  boulder: () => [clump(0.8, [0, 0.15, 0], 0x7c766e, 1)],
};

/** Edition 1's props have a type but no kind. */
const USUAL_KINDS: Record<string, string> = { tree: 'broadleaf', bush: 'shrub', rock: 'boulder' };

const made = new Map<string, BufferGeometry>();

/** The model is shared, and lasts as long as the page. */
export function modelOf(type: string, kind = ''): BufferGeometry {
  const name = kind in PARTS ? kind : USUAL_KINDS[type];
  if (!made.has(name)) made.set(name, mergeGeometries(PARTS[name]()));
  return made.get(name)!;
}
