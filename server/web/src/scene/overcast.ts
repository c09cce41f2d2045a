// The clouds from below: the planet's own map of them, broken into puffs by noise.
import {
  Color,
  LinearFilter,
  MathUtils,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Texture,
  BackSide,
} from 'three';
import type { Place } from '../api';
import { directionOf, placeBeside, RADIUS, type Camera } from './camera';
import { CELLS, uniforms } from './shading';
import { Vicinity, type Built } from './vicinity';
import { fromBytes, type Picture } from './views';

const vertexShader = `
  #include <common>
  #include <logdepthbuf_pars_vertex>
  varying vec3 spot;
  varying vec2 onMap;
  void main() {
    spot = position;
    onMap = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    #include <logdepthbuf_vertex>
  }`;

const fragmentShader = `
  #include <logdepthbuf_pars_fragment>
  uniform highp sampler3D noise;
  uniform sampler2D map;
  uniform vec3 sun, tint, skyLight;
  uniform float height, seconds, opacity;
  varying vec3 spot;
  varying vec2 onMap;

  float puffs(vec3 at, float pixel) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < 6; i++, weight *= 0.6, pixel *= 2.3, at = 2.3 * at.yzx)
      sum += weight * (1.0 - smoothstep(0.5, 2.0, pixel)) * (textureLod(noise, at / ${CELLS}.0, 0.0).r - 0.5);
    return sum;
  }

  void main() {
    #include <logdepthbuf_fragment>
    vec3 at = spot / (0.9 * height) + 0.004 * seconds;
    float pixel = 0.5 * length(fwidth(at)), cover = texture(map, onMap).g, here = puffs(at, pixel);
    float depth = here + 0.95 * sqrt(cover) - 0.6;
    float light = 0.9 - 0.55 * smoothstep(0.05, 0.9, depth) + 0.4 * (here - puffs(at + 0.15 * sun, pixel));
    float far = smoothstep(0.02, 0.42, length(onMap - 0.5));
    gl_FragColor = vec4(
      mix(tint * mix(0.45 * skyLight, vec3(1.0, 0.97, 0.93), clamp(light, 0.0, 1.0)), skyLight, 0.8 * far),
      opacity * smoothstep(0.0, 0.16, depth) * smoothstep(0.0, 0.03, cover) * (1.0 - far * far));
    #include <colorspace_fragment>
  }`;

/** In radii: just under the summit, as in view.png. */
const heightOf = ({ planet }: Picture): number =>
  Math.max((0.85 * planet.height_range[1]) / planet.recipe.radius, 8e-4);

export class Overcast extends Vicinity {
  private height: number;

  constructor(picture: Picture, onChange: () => void, onError: (error: unknown) => void) {
    const height = heightOf(picture),
      toHorizon = Math.acos(1 / (1 + height));
    super(picture, 2.4 * toHorizon, onChange, onError);
    this.height = height;
    this.scale.setScalar(RADIUS);
  }

  update({ eye, place }: Camera): void {
    const share = (eye.length() / RADIUS - 1) / this.height;
    this.visible = share < 1;
    if (this.visible) this.follow(place);
    if (this.built)
      this.built.material.uniforms.opacity.value = 1 - MathUtils.smoothstep(share, 0.8, 1);
  }

  protected async build(centre: Place, signal: AbortSignal): Promise<Built> {
    const map = Object.assign(new Texture(await this.fetchLayer('clouds', centre, 96, signal)), {
      minFilter: LinearFilter,
      needsUpdate: true,
    });
    const sheet = new PlaneGeometry(this.side, this.side, 32, 32),
      { position } = sheet.attributes;
    for (let i = 0; i < position.count; i++)
      directionOf(placeBeside(centre, position.getX(i), position.getY(i)))
        .multiplyScalar(1 + this.height)
        .toArray(position.array, 3 * i);
    const own = {
      map: { value: map },
      tint: { value: fromBytes(this.planet.atmosphere.cloud_color, new Color()) },
      height: { value: this.height },
      opacity: { value: 0 },
    };
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: { ...uniforms, ...own },
      side: BackSide,
      transparent: true,
      depthWrite: false,
    });
    return new Mesh(sheet, material);
  }
}
