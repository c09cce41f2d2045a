// What water mirrors: the scene as an eye under its surface would see it. Only one level of water
// gets this, the one that fills most of the view round the eye. The rest mirror the sky's colour.
import {
  Color,
  Matrix4,
  PerspectiveCamera,
  Plane,
  SRGBColorSpace,
  Vector2,
  Vector3,
  Vector4,
  WebGLRenderTarget,
  type Object3D,
  type Texture,
  type WebGLRenderer,
} from 'three';
import type { Camera } from './camera';

/** A tile's water, in the tile's axes: a point on it, and its area. */
export interface Pool {
  point: Vector3;
  area: number;
}

/** Steradians. Water that looks smaller than this is not worth a second picture. */
const LEAST_SIZE = 0.002;

/** From higher, the water's curve would bend what it mirrors. */
const HIGHEST_METRES = 3000;

export const mirrorUniforms = {
  mirrorMap: { value: null as Texture | null },
  /** The water's surface, in the eye's axes. */
  mirrorPlane: { value: new Vector4() },
  mirrorStrength: { value: 0 },
  perPixel: { value: new Vector2() },
};

/** Gives a premultiplied colour, for a point in the eye's axes and the tilt of its ripple. */
export const MIRRORED = `
  uniform sampler2D mirrorMap;
  uniform vec4 mirrorPlane;
  uniform float mirrorStrength;
  uniform vec2 perPixel;
  vec4 mirroredAt(vec3 point, vec3 tilt) {
    float off = abs(dot(mirrorPlane, vec4(point, 1.0))) / length(point);
    float steep = dot(mirrorPlane.xyz, -normalize(point));
    vec2 at = gl_FragCoord.xy * perPixel + vec2(0.5 * tilt.x, 2.0 * tilt.z) * min(steep, 0.15);
    return mirrorStrength * (1.0 - smoothstep(0.004, 0.012, off)) *
      textureLod(mirrorMap, vec2(1.0 - at.x, at.y), 0.0);
  }
`;

/** How far the eye is over the water that looks largest from it, if any does. */
function heightOverWater(land: Object3D, { eye, metresPerUnit }: Camera): number | undefined {
  let largest = LEAST_SIZE,
    found: number | undefined;
  land.traverseVisible(({ userData, matrixWorld }) => {
    const pool = userData.pool as Pool | undefined;
    if (!pool) return;
    const point = pool.point.clone().applyMatrix4(matrixWorld),
      size = (pool.area * matrixWorld.getMaxScaleOnAxis() ** 2) / point.lengthSq(),
      height = eye.length() - point.add(eye).length();
    if (size > largest && height > 0 && height * metresPerUnit < HIGHEST_METRES)
      [largest, found] = [size, height];
  });
  return found;
}

export class Mirror {
  private target = new WebGLRenderTarget(1, 1, { colorSpace: SRGBColorSpace });
  private lens = new PerspectiveCamera();

  constructor(private renderer: WebGLRenderer) {}

  /** `draw` renders all but the sky. `land` is undefined if no natural ground is near. */
  update(
    camera: Camera,
    land: Object3D | undefined,
    draw: (lens: PerspectiveCamera) => void,
  ): void {
    const { renderer, target } = this,
      height = land && heightOverWater(land, camera);
    mirrorUniforms.mirrorStrength.value = 0;
    mirrorUniforms.mirrorMap.value = null;
    if (height === undefined) return;
    const water = new Plane(camera.eye.clone().normalize(), height),
      size = renderer.getDrawingBufferSize(new Vector2()),
      background = renderer.getClearColor(new Color());
    this.placeUnder(water, camera.lens);
    target.setSize(Math.ceil(size.x / 2), Math.ceil(size.y / 2));
    renderer.setRenderTarget(target);
    renderer.setClearColor(0, 0);
    draw(this.lens);
    renderer.setRenderTarget(null);
    renderer.setClearColor(background, 1);
    const { normal, constant } = water.applyMatrix4(camera.lens.matrixWorldInverse);
    mirrorUniforms.mirrorPlane.value.set(normal.x, normal.y, normal.z, constant);
    mirrorUniforms.perPixel.value.set(1 / size.x, 1 / size.y);
    mirrorUniforms.mirrorStrength.value = 1;
    mirrorUniforms.mirrorMap.value = target.texture;
  }

  private placeUnder(water: Plane, above: PerspectiveCamera): void {
    const lens = this.lens.copy(above, false),
      [up, back] = [1, 2].map((axis) =>
        new Vector3().setFromMatrixColumn(above.matrixWorld, axis).reflect(water.normal),
      );
    lens.position.copy(water.normal).multiplyScalar(-2 * water.constant);
    lens.quaternion.setFromRotationMatrix(
      new Matrix4().makeBasis(up.clone().cross(back), up, back),
    );
    lens.updateMatrixWorld();
    // The water is made the near plane, which cuts off what lies under it. Depths are logarithmic,
    // and do not come from this row.
    const { normal, constant } = water.clone().applyMatrix4(lens.matrixWorldInverse),
      { elements } = lens.projectionMatrix;
    for (const [column, part] of [...normal, constant].entries())
      elements[4 * column + 2] = 0.1 * part - elements[4 * column + 3];
  }
}
