// The trees beyond the props: one sprite each, sown on the map of the forest. Like view.png's,
// they are hints for the picture, and do not stand where props would.
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  MathUtils,
  Points,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector3,
} from 'three';
import { fetchFile, fetchProps, tilesIn, type Place } from '../api';
import { directionOf, RADIUS, type Camera } from './camera';
import { DETAIL } from './detail';
import { hillUniforms, SUNLIT } from './hill-shadows';
import { uniforms } from './shading';
import { Vicinity, type Built } from './vicinity';
import { fromBytes, type Picture } from './views';

const SIDE_METRES = 7000,
  HIGHEST_EYE_METRES = 2500,
  TREES_PER_SQUARE_METRE = 1 / 150;

const WIDTH = 384 * DETAIL,
  COLOR_WIDTH = WIDTH / 4;

/** Trees take their kinds from props: this many across a tile, and this many of a like height. */
const PROPS_ACROSS = 16,
  PEERS = 8;

/** In a finer tile, so many would be closer than props can be. */
const FINEST_LEVEL = 19;

// A tree's traits are its height in metres, whether it is a conifer, and a random number.
const vertexShader = `
  #include <common>
  #include <fog_pars_vertex>
  #include <logdepthbuf_pars_vertex>
  ${SUNLIT}
  attribute vec3 color, traits;
  uniform vec3 sun, up;
  uniform float focalLength, metresPerUnit, nearest;
  varying vec3 leaf, sunward, tree;
  void main() {
    vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
    vec3 upward = mat3(viewMatrix) * up;
    float metres = length(mvPosition.xyz) * metresPerUnit;
    leaf = color;
    sunward = mat3(viewMatrix) * sun * sunlit(mvPosition.xyz, upward);
    tree = vec3(abs(dot(upward, normalize(mvPosition.xyz))), traits.yz);
    gl_PointSize = traits.x * focalLength / (-mvPosition.z * metresPerUnit);
    bool isShown = metres > nearest * (0.9 + 0.3 * traits.z) && metres < ${SIDE_METRES}.0 * (0.3 + 0.25 * traits.z);
    gl_Position = isShown ? projectionMatrix * mvPosition : vec4(2.0, 2.0, 2.0, 1.0);
    #include <logdepthbuf_vertex>
    #include <fog_vertex>
  }`;

const fragmentShader = `
  #include <fog_pars_fragment>
  #include <logdepthbuf_pars_fragment>
  uniform highp sampler3D noise;
  uniform vec3 skyLight;
  varying vec3 leaf, sunward, tree;
  void main() {
    #include <logdepthbuf_fragment>
    vec2 at = (2.0 * gl_PointCoord - 1.0) * vec2(1.0, -1.0);
    vec3 rough = textureLod(noise, vec3(0.12 * at, 9.0 * tree.z), 0.0).rgb - 0.5;
    float overhead = smoothstep(0.5, 0.95, tree.x);
    float ball = sqrt(max(1.0 - at.y * at.y, 0.0)), cone = 0.5 - 0.5 * at.y;
    float reach = mix(0.7 * ball, 0.48 * mix(cone, ball, overhead), tree.y) * (1.0 + 0.7 * rough.r);
    if (abs(at.x) >= reach) discard;
    float across = at.x / reach;
    vec3 normal = normalize(vec3(across, 0.4 + 0.5 * at.y, sqrt(1.0 - across * across)) + rough);
    float lit = max(dot(normal, sunward) + 0.25 * length(sunward), 0.0);
    gl_FragColor = vec4(leaf * (0.75 + 0.4 * at.y) * (1.9 * lit + 0.45 * skyLight), 1.0);
    #include <colorspace_fragment>
    #include <fog_fragment>
  }`;

export class Woods extends Vicinity {
  constructor(
    picture: Picture,
    /** Within this many metres the props stand in for these. */
    private nearest: number,
    onChange: () => void,
    onError: (error: unknown) => void,
  ) {
    const { radius } = picture.planet.recipe;
    super(picture, SIDE_METRES / radius, onChange, onError);
    this.scale.setScalar(RADIUS / radius);
  }

  update({ place, altitude }: Camera): void {
    if (altitude * this.planet.recipe.radius < HIGHEST_EYE_METRES) this.follow(place);
  }

  protected async build(centre: Place, signal: AbortSignal): Promise<Built> {
    const forest = await this.fetchLayer('forest', centre, WIDTH, signal),
      up = directionOf(centre);
    const hasTrees = forest.data.some((share, i) => i % 4 === 0 && share > 0);
    const own = {
      up: { value: up },
      nearest: { value: this.nearest },
      metresPerUnit: { value: 1 / this.scale.x },
    };
    const woods = new Points(
      hasTrees ? await this.sow(forest, centre, signal) : new BufferGeometry(),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms: { ...UniformsUtils.clone(UniformsLib.fog), ...uniforms, ...hillUniforms, ...own },
        fog: true,
      }),
    );
    woods.position.copy(up).multiplyScalar(this.planet.recipe.radius);
    return Object.assign(woods, { visible: hasTrees });
  }

  /** Gives metres over sea level at a column and a row, which need not be whole. */
  private async fetchHeights(
    centre: Place,
    signal: AbortSignal,
  ): Promise<(x: number, y: number) => number> {
    const request = this.requestFor('height.r16', centre, WIDTH),
      { blob, headers } = await fetchFile(...request, signal);
    const levels = new Uint16Array(await blob.arrayBuffer()),
      [low, high] = headers.get('Planet-Height-Range')!.split(',').map(Number);
    return (x, y) => {
      const along = (at: number): number => MathUtils.lerp(levels[at], levels[at + 1], x % 1),
        first = Math.floor(y) * WIDTH + Math.floor(x);
      const level = MathUtils.lerp(along(first), along(first + WIDTH), y % 1);
      return MathUtils.lerp(low, high, level / 65535);
    };
  }

  /** Gives whether a tree is a conifer, from its metres over sea level and a random number. */
  private async fetchKinds(
    centre: Place,
    signal: AbortSignal,
  ): Promise<(height: number, luck: number) => boolean> {
    const { radius } = this.planet.recipe,
      level = Math.min(Math.floor(Math.log2((0.5 * Math.PI) / this.side)), FINEST_LEVEL),
      spacing = Math.round((0.5 * Math.PI * radius) / 2 ** level / PROPS_ACROSS);
    const tiles = tilesIn({ ...centre, size: MathUtils.radToDeg(this.side) }, level).slice(0, 4),
      options = { prop_spacing: spacing };
    const trees = (
      await Promise.all(tiles.map((tile) => fetchProps(this.planet, tile, options, signal)))
    )
      .flat()
      .filter(({ type }) => type === 'tree')
      .map(({ kind, position }) => ({ kind, height: Math.hypot(...position) - radius }))
      .sort((a, b) => a.height - b.height);
    return (height, luck) => {
      let [first, end] = [0, trees.length];
      while (end - first > PEERS) {
        const middle = (first + end) >> 1;
        [first, end] = trees[middle].height < height ? [middle, end] : [first, middle];
      }
      return trees[Math.floor(MathUtils.lerp(first, end, luck))]?.kind === 'conifer';
    };
  }

  /** In metres from sea level at the centre. */
  private async sow(
    forest: ImageData,
    centre: Place,
    signal: AbortSignal,
  ): Promise<BufferGeometry> {
    const [heightAt, colors, isConiferAt] = await Promise.all([
      this.fetchHeights(centre, signal),
      this.fetchLayer('color', centre, COLOR_WIDTH, signal),
      this.fetchKinds(centre, signal),
    ]);
    const { radius } = this.planet.recipe,
      step = SIDE_METRES / (WIDTH - 1);
    const up = directionOf(centre),
      east = directionOf({ lat: 0, lon: centre.lon + 90 }),
      south = east.clone().cross(up);
    const trees: Record<string, number[]> = { position: [], color: [], traits: [] },
      random = (): number => MathUtils.seededRandom(),
      point = new Vector3(),
      color = new Color();
    function plant(x: number, y: number): void {
      const ground = heightAt(x, y),
        tall = 13 + 11 * random(),
        isConifer = isConiferAt(ground, random());
      point
        .copy(up)
        .multiplyScalar(radius)
        .addScaledVector(east, x * step - SIDE_METRES / 2)
        .addScaledVector(south, y * step - SIDE_METRES / 2)
        .setLength(radius + ground + 0.45 * tall)
        .addScaledVector(up, -radius);
      const pixel = 4 * ((y >> 2) * COLOR_WIDTH + (x >> 2));
      fromBytes(colors.data.subarray(pixel, pixel + 3), color).multiplyScalar(0.8 + 0.8 * random());
      trees.position.push(point.x, point.y, point.z);
      trees.color.push(
        color.r * (0.8 + 0.5 * random()),
        color.g,
        Math.min(color.b, 0.35 * color.g),
      );
      trees.traits.push(tall, Number(isConifer), random());
    }
    MathUtils.seededRandom(1);
    for (let y = 0; y < WIDTH - 1; y++)
      for (let x = 0; x < WIDTH - 1; x++) {
        const count = (forest.data[4 * (y * WIDTH + x)] / 255) * TREES_PER_SQUARE_METRE * step ** 2;
        for (let left = count + random(); left > 1; left--) plant(x + random(), y + random());
      }
    const geometry = new BufferGeometry();
    for (const [name, values] of Object.entries(trees))
      geometry.setAttribute(name, new Float32BufferAttribute(values, 3));
    return geometry;
  }
}
