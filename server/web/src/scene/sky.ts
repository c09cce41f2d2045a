// Stars and air. The air is drawn twice: behind the planet as sky, and over it as haze.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  CustomBlending,
  Group,
  Matrix3,
  Matrix4,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  Points,
  PointsMaterial,
  ShaderMaterial,
  Vector3,
} from 'three';
import { RADIUS, type Camera } from './camera';

const vertexShader = `
  uniform mat3 turn;
  uniform mat4 unproject;
  varying vec3 way;
  void main() {
    way = turn * (unproject * vec4(position.xy, -1.0, 1.0)).xyz;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`;

// Lengths are radii. Density falls exponentially, and is summed in steps along the ray.
const fragmentShader = `
  uniform vec3 eye, sun, tint;
  uniform float thickness, summit, strength;
  varying vec3 way;
  void main() {
    vec3 ray = normalize(way);
    float nearest = -dot(eye, ray), miss = dot(eye, eye) - nearest * nearest, top = 1.0 + 2.0 * thickness;
    // The sky goes on below the horizon, where ground that is lower than the sea would leave a gap.
    bool grounded = HAZE == 1 && miss < 1.0 && nearest > 0.0;
    if (miss > top * top || (HAZE == 1 && !grounded)) discard;
    float reach = sqrt(top * top - miss), start = max(nearest - reach, 0.0);
    float stride = max((grounded ? nearest - sqrt(1.0 - miss) : nearest + reach) - start, 0.0) / 12.0;
    float depth = 0.0, lit = 0.0;
    for (float i = 0.5; i < 12.0; i++) {
      vec3 at = eye + ray * (start + i * stride);
      float height = max(length(at) - 1.0, 0.0) / thickness;
      float density = max(exp(-3.0 * height) - 0.0025, 0.0) * stride / thickness;
      depth += density;
      lit += density * smoothstep(-0.3, 0.5, dot(normalize(at), sun));
    }
    float near = HAZE == 1 ? 0.0 : 1.0 - smoothstep(0.0, 2.0 * thickness, length(eye) - 1.0);
    float cover = strength * (1.0 - exp(-depth * mix(HAZE == 1 ? 0.2 : 0.42, 1.5, near)));
    vec3 light = mix(tint, vec3(1.0), 0.45 * cover * cover * cover) * (0.04 + lit / max(depth, 1e-6));
    // From within, the air pales towards the horizon and is deeper overhead.
    float radii = max(length(eye), 1.0), above = exp(-16.0 * max(radii - 1.0 - summit, 0.0) / thickness);
    float rise = max(dot(ray, normalize(eye)) + sqrt(1.0 - 1.0 / (radii * radii)), 0.0);
    vec3 overhead = light * vec3(0.8, 0.92, 0.95) * mix(exp(-7.0 * rise), 1.0, above);
    light = mix(light, mix(overhead, mix(tint, vec3(0.85), 0.7), exp(-rise * mix(30.0, 7.0, above))), near);
    float toSun = max(dot(ray, sun), 0.0);
    light += near * (0.12 * pow(toSun, 8.0) + 0.4 * pow(toSun, 300.0) + smoothstep(0.99988, 0.99994, toSun));
    gl_FragColor = vec4(light * cover, max(cover, near));
  }`;

function createStars(): Points {
  const count = 5000,
    positions = new Float32Array(3 * count),
    colors = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    new Vector3()
      .randomDirection()
      .multiplyScalar(30 * RADIUS)
      .toArray(positions, 3 * i);
    new Color()
      .setHSL(i % 3 ? 0.6 : 0.09, 0.4, 0.015 + 0.8 * Math.random() ** 7)
      .toArray(colors, 3 * i);
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('color', new BufferAttribute(colors, 3));
  return Object.assign(
    new Points(
      geometry,
      new PointsMaterial({
        vertexColors: true,
        size: 1.5,
        sizeAttenuation: false,
        depthWrite: false,
        fog: false,
      }),
    ),
    { renderOrder: -2 },
  );
}

export class Sky extends Group {
  /** sRGB, as the shaders write it. */
  readonly tint = new Vector3();
  /** In radii; 0 for none. */
  thickness = 0;
  /** In radii over sea level. */
  summit = 0;
  private shared = {
    turn: { value: new Matrix3() },
    unproject: { value: new Matrix4() },
    eye: { value: new Vector3() },
    sun: { value: new Vector3() },
    tint: { value: this.tint },
    thickness: { value: 1 },
    summit: { value: 0 },
  };
  private passes = [0, 1].map((haze) => {
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      defines: { HAZE: haze },
      uniforms: { ...this.shared, strength: { value: 1 } },
      transparent: haze === 1,
      depthTest: false,
      depthWrite: false,
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcAlphaFactor,
    });
    return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), {
      frustumCulled: false,
      renderOrder: haze ? 9 : -1,
    });
  });

  constructor() {
    super();
    this.add(createStars(), ...this.passes);
  }

  /** `haze` is 0 to 1. */
  update(camera: Camera, haze: number): void {
    const { turn, unproject, eye, sun, thickness, summit } = this.shared;
    turn.value.setFromMatrix4(camera.lens.matrixWorld);
    unproject.value.copy(camera.lens.projectionMatrixInverse);
    eye.value.copy(camera.eye).divideScalar(RADIUS);
    sun.value.copy(camera.sun);
    // A small planet's hills may stand out of its air, and yet be walked under a sky.
    thickness.value = Math.max(this.thickness, 4 * this.summit * camera.immersion);
    summit.value = this.summit;
    this.passes[1].material.uniforms.strength.value = haze;
    for (const pass of this.passes) pass.visible = this.thickness > 0;
  }
}
