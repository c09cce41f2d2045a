// The shadows of the land itself. They reach for kilometres, so they have a depth map of their
// own, which is drawn again only when the tiles change or the eye has gone some way.
import {
  DepthTexture,
  DoubleSide,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  RedFormat,
  ShaderMaterial,
  Vector3,
  WebGLRenderTarget,
  type Object3D,
  type Scene,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three';
import { RADIUS, type Camera } from './camera';
import { DETAIL } from './detail';
import { insert } from './shading';

/** The layer of the meshes that cast these shadows. */
export const HILLS = 1;

const PIXELS = 2048 * DETAIL,
  LEAST_REACH_METRES = 7000;

const depthTexture = Object.assign(new DepthTexture(PIXELS, PIXELS), {
  compareFunction: LessEqualCompare,
  minFilter: LinearFilter,
  magFilter: LinearFilter,
});

export const hillUniforms = {
  hillDepths: { value: depthTexture },
  viewToHills: { value: new Matrix4() },
  hillTexel: { value: 1 },
  hillStrength: { value: 0 },
};

/** The share of the sun that reaches a point, which is given with its normal in the eye's axes. */
export const SUNLIT = `
  uniform highp sampler2DShadow hillDepths;
  uniform mat4 viewToHills;
  uniform float hillTexel, hillStrength;
  float sunlit(vec3 point, vec3 facing) {
    vec3 at = (viewToHills * vec4(point + hillTexel * facing, 1.0)).xyz;
    float within = hillStrength * (1.0 - smoothstep(0.8, 1.0, length(at.xy))), lit = 0.0;
    if (within <= 0.0) return 1.0;
    at = 0.5 * at + vec3(0.5, 0.5, 0.5 - ${0.3 / PIXELS});
    for (int i = 0; i < 4; i++)
      lit += textureLod(hillDepths, at + vec3(vec2(i & 1, i >> 1) - 0.5, 0.0) / ${PIXELS}.0, 0.0);
    return mix(1.0, lit / 4.0, within);
  }
`;

/** For one of three.js's lit materials. */
export function receiveHillShadows(shader: WebGLProgramParametersWithUniforms): void {
  const dim = `
    float sunShare = sunlit(-vViewPosition, nonPerturbedNormal);
    reflectedLight.directDiffuse *= sunShare;
    reflectedLight.directSpecular *= sunShare;`;
  Object.assign(shader.uniforms, hillUniforms);
  shader.fragmentShader = SUNLIT + insert(shader.fragmentShader, 'lights_fragment_end', dim);
}

export class HillShadows {
  private target = new WebGLRenderTarget(PIXELS, PIXELS, { depthTexture, format: RedFormat });
  private lens = new OrthographicCamera();
  private material = new ShaderMaterial({ colorWrite: false, side: DoubleSide });
  /** Where the eye was, from the planet's centre, when the map was drawn. */
  private drawnFrom = new Vector3();
  private drawnTiles?: unknown;

  constructor(
    private renderer: WebGLRenderer,
    private scene: Scene,
  ) {
    this.lens.layers.set(HILLS);
    renderer.domElement.addEventListener(
      'webglcontextrestored',
      () => (this.drawnTiles = undefined),
    );
  }

  /** `tiles` is anything that changes when they do, and undefined if there are none. */
  update(camera: Camera, tiles: unknown): void {
    hillUniforms.hillStrength.value = tiles === undefined ? 0 : camera.immersion;
    // The shaders need the map to exist, even while they do not read it.
    this.renderer.initRenderTarget(this.target);
    if (tiles === undefined) return;
    if (
      tiles !== this.drawnTiles ||
      camera.eye.distanceTo(this.drawnFrom) > 0.03 * this.lens.right
    ) {
      this.drawnTiles = tiles;
      this.draw(camera);
    }
  }

  /** Before a picture is taken through a lens. */
  prepareFor({ eye }: Camera, through: Object3D): void {
    hillUniforms.viewToHills.value
      .multiplyMatrices(this.lens.projectionMatrix, this.lens.matrixWorldInverse)
      .multiply(new Matrix4().makeTranslation(eye.clone().sub(this.drawnFrom)))
      .multiply(through.matrixWorld);
  }

  private draw({ eye, sun, altitude, metresPerUnit }: Camera): void {
    const { lens, renderer, scene } = this,
      reach = Math.min(LEAST_REACH_METRES / metresPerUnit + 5 * altitude * RADIUS, RADIUS);
    const box = { left: -reach, right: reach, bottom: -reach, top: reach };
    Object.assign(lens, box, { near: -3 * reach, far: 3 * reach }).updateProjectionMatrix();
    lens.up.copy(eye).normalize();
    lens.position.copy(lens.up).multiplyScalar(-altitude * RADIUS);
    lens.lookAt(lens.position.clone().addScaledVector(sun, -reach));
    hillUniforms.hillTexel.value = (2 * reach) / PIXELS;
    this.drawnFrom.copy(eye);
    scene.overrideMaterial = this.material;
    renderer.setRenderTarget(this.target);
    renderer.render(scene, lens);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
  }
}
