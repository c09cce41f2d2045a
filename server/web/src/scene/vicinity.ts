// Something that is built from maps of a window round the camera, and again when that has moved on.
import { Group, type BufferGeometry, type Mesh, type Points, type ShaderMaterial } from 'three';
import { fetchPixels, of, type Place, type Planet, type Recipe } from '../api';
import { directionOf } from './camera';
import type { Picture } from './views';

export type Built = Mesh<BufferGeometry, ShaderMaterial> | Points<BufferGeometry, ShaderMaterial>;

/** Of the window's side: how far the camera may go from its centre. */
const LEEWAY = 0.15;

/** Lengths are in radii. */
export abstract class Vicinity extends Group {
  protected built?: Built;
  protected planet: Planet;
  private centre?: Place;
  private loading?: AbortController;

  constructor(
    private picture: Picture,
    protected side: number,
    private onChange: () => void,
    private onError: (error: unknown) => void,
  ) {
    super();
    this.planet = picture.planet;
  }

  get isLoading(): boolean {
    return this.loading !== undefined;
  }

  dispose(): void {
    this.loading?.abort();
    this.replace(undefined);
  }

  protected abstract build(centre: Place, signal: AbortSignal): Promise<Built>;

  protected follow(place: Place): void {
    const gone = this.centre ? directionOf(this.centre).distanceTo(directionOf(place)) : Infinity;
    if (gone > LEEWAY * this.side && !this.loading) void this.load(place);
  }

  protected requestFor(map: string, centre: Place, width: number): [string, Recipe] {
    const { planet, month } = this.picture,
      size = this.side * planet.recipe.radius;
    return of(planet, `maps/${map}`, { ...centre, size, width, month });
  }

  protected fetchLayer(
    layer: string,
    centre: Place,
    width: number,
    signal: AbortSignal,
  ): Promise<ImageData> {
    return fetchPixels(...this.requestFor(`${layer}.png`, centre, width), signal);
  }

  private replace(built: Built | undefined): void {
    const last = this.built?.removeFromParent();
    last?.geometry.dispose();
    last?.material.uniforms.map?.value.dispose();
    last?.material.dispose();
    this.built = built;
    if (built) this.add(built);
  }

  private async load(centre: Place): Promise<void> {
    const { signal } = (this.loading = new AbortController());
    this.centre = centre;
    try {
      const built = await this.build(centre, signal);
      if (!signal.aborted) this.replace(built);
    } catch (error) {
      this.onError(error);
    }
    this.loading = undefined;
    this.onChange();
  }
}
