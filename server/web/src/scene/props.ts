// The trees, bushes and rocks round the camera, from the tiles' props.json.
import {
  Color,
  Group,
  InstancedMesh,
  MathUtils,
  Object3D,
  Vector3,
  type BufferGeometry,
} from 'three';
import { fetchProps, tileAt, type Planet, type Prop } from '../api';
import { placeBeside, RADIUS, type Camera } from './camera';
import { modelOf } from './models';
import { propMaterial } from './surface';

/** Metres between props in thick forest on a large planet, which the models are sized for. */
const USUAL_SPACING = 10;

/** Where props are wanted, in tiles east and north of the camera. */
const STEPS = [0, -0.7, 0.7, -1.4, 1.4],
  OFFSETS = STEPS.flatMap((east) => STEPS.map((north) => [east, north]))
    .filter(([east, north]) => Math.hypot(east, north) < 1.7)
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

function instancesOf(model: BufferGeometry, props: Prop[], size: number): InstancedMesh {
  const mesh = new InstancedMesh(model, propMaterial, props.length),
    stand = new Object3D();
  mesh.position.fromArray(props[0].position);
  props.forEach(({ position, up, rotation, scale }, i) => {
    stand.position.fromArray(position).sub(mesh.position);
    stand.quaternion.setFromUnitVectors(Object3D.DEFAULT_UP, new Vector3(...up));
    stand.rotateY(MathUtils.degToRad(rotation)).scale.setScalar(scale * size);
    stand.updateMatrix();
    mesh.setMatrixAt(i, stand.matrix);
    const shade = 0.75 + 0.5 * ((rotation * 7) % 1);
    mesh.setColorAt(i, new Color(shade * (0.9 + rotation / 1500), shade, shade));
  });
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

export class Props extends Group {
  private tiles = new Map<string, Group>();
  private loading?: AbortController;
  private spacing: number;
  private level: number;

  constructor(
    private planet: Planet,
    private onChange: () => void,
    private onError: (error: unknown) => void,
  ) {
    super();
    const { radius } = planet.recipe;
    this.spacing = Math.max(Math.min(USUAL_SPACING, radius / 50), radius / 1e7);
    this.level = Math.round(Math.log2((0.5 * Math.PI * radius) / (30 * this.spacing)));
    this.scale.setScalar(RADIUS / radius);
  }

  /** Metres within which there are props on every side. */
  get reach(): number {
    return (1.1 * this.planet.recipe.radius * 0.5 * Math.PI) / 2 ** this.level;
  }

  get isLoading(): boolean {
    return this.loading !== undefined;
  }

  /**
   * Drops the tiles that are left behind, and asks for the nearest that is missing. Props stand on
   * the finest ground, so they wait until what is drawn is close to that.
   */
  update({ place, altitude }: Camera, groundLevel: number): void {
    const width = (0.5 * Math.PI) / 2 ** this.level;
    const wanted = (altitude < 2 * width && groundLevel >= this.level - 1 ? OFFSETS : []).map(
      ([east, north]) => tileAt(placeBeside(place, east * width, north * width), this.level),
    );
    for (const name of this.tiles.keys()) if (!wanted.includes(name)) this.drop(name);
    const missing = wanted.find((name) => !this.tiles.has(name));
    if (missing && !this.loading) void this.load(missing);
  }

  dispose(): void {
    this.loading?.abort();
    for (const name of this.tiles.keys()) this.drop(name);
  }

  private drop(name: string): void {
    for (const mesh of this.tiles.get(name)!.removeFromParent().children)
      (mesh as InstancedMesh).dispose();
    this.tiles.delete(name);
  }

  private async load(name: string): Promise<void> {
    const { signal } = (this.loading = new AbortController()),
      tile = new Group();
    try {
      const props = await fetchProps(this.planet, name, {}, signal);
      const modelFor = ({ type, kind }: Prop): BufferGeometry => modelOf(type, kind);
      for (const model of new Set(props.map(modelFor))) {
        const alike = props.filter((prop) => modelFor(prop) === model);
        tile.add(instancesOf(model, alike, Math.min(this.spacing / USUAL_SPACING, 1)));
      }
    } catch (error) {
      this.onError(error);
    }
    this.tiles.set(name, tile);
    this.add(tile);
    this.loading = undefined;
    this.onChange();
  }
}
