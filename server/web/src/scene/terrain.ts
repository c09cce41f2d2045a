// The surface on show: the whole-planet mesh, or tiles. One gives way only when the next is whole.
import { Group, Raycaster, Vector3, type Object3D, type WebGLRenderer } from 'three';
import type { Place } from '../api';
import { isSame, merged } from '../recipes';
import { directionOf, RADIUS, type Camera } from './camera';
import { Ground, type TileFigures } from './ground';
import { Scenery } from './scenery';
import { applyView, dispose, meshesOf, type Picture } from './views';

/** Radii from the ground at which tiles take over. */
export const TILES_WITHIN = 0.9;

/** How long the tiles from before a stroke may stand in for those that are loading. */
const LONGEST_HANDOVER_MS = 20000;

const landOf = ({ planet, view }: Picture): unknown =>
  merged(planet.source, { strokes: undefined, view });

export class Terrain extends Group {
  picture?: Picture;
  private globe?: Object3D;
  /** The tiles on show, and those of the picture, which are the same once enough have loaded. */
  private shown?: Ground;
  private wanted?: Ground;
  private scenery?: Scenery;
  private wantedSince = 0;
  private prepare?: () => Promise<void>;
  private isPrepared = false;
  private lastHeight = { key: '', radii: 0 };

  constructor(
    private camera: Camera,
    private onChange: () => void,
    private onError: (error: unknown) => void,
  ) {
    super();
  }

  get loading(): boolean {
    return Boolean(this.wanted?.loading || this.scenery?.isLoading);
  }

  /** Whether natural ground is on show, close to. */
  get isLandscape(): boolean {
    return this.shown?.picture.view === 'color' && this.camera.immersion > 0;
  }

  get figures(): TileFigures | undefined {
    const { loading } = this;
    return this.wanted && { count: 0, vertices: 0, bytes: 0, ...this.shown?.figures, loading };
  }

  /** Takes over the model. */
  show(model: Object3D, picture: Picture): void {
    if (picture !== this.picture) {
      if (!this.shown || !isSame(landOf(this.shown.picture), landOf(picture))) this.dropTiles();
      else if (this.wanted !== this.shown) this.wanted?.dispose();
      this.wanted = this.prepare = undefined;
      this.isPrepared = false;
    }
    if (this.globe) dispose(this.globe);
    this.globe = model;
    this.picture = picture;
    applyView(model, picture);
    model.scale.setScalar(RADIUS / picture.planet.recipe.radius);
    model.visible = !this.shown;
    this.add(model);
  }

  /** The picture may have tiles, once `prepare` has run. It runs when the camera is near enough. */
  allowTiles(prepare: () => Promise<void>): void {
    this.prepare = prepare;
  }

  dropTiles(): void {
    for (const ground of new Set([this.shown, this.wanted])) ground?.dispose();
    this.scenery?.dispose();
    this.shown = this.wanted = this.scenery = undefined;
    if (this.globe) this.globe.visible = true;
  }

  updateTiles(renderer: WebGLRenderer): void {
    const { picture, globe } = this;
    if (!picture || !globe || this.camera.altitude > TILES_WITHIN) return this.dropTiles();
    this.prepare?.().then(
      () => {
        this.isPrepared ||= picture === this.picture;
        this.onChange();
      },
      (error) => {
        if (picture === this.picture) this.dropTiles();
        this.onError(error);
      },
    );
    this.prepare = undefined;
    if (!this.isPrepared) return;
    if (!this.wanted) {
      this.wanted = new Ground(picture, this.camera, this.onChange, this.onError);
      this.wanted.group.visible = false;
      this.wantedSince = performance.now();
      this.add(this.wanted.group).updateMatrixWorld(true);
    }
    const { wanted, shown } = this;
    wanted.update(renderer);
    if (wanted === shown) return this.updateScenery(picture);
    const isDue = shown
      ? performance.now() - this.wantedSince > LONGEST_HANDOVER_MS
      : wanted.count > 24;
    if (!wanted.isWhole || (wanted.loading && !isDue)) return;
    shown?.dispose();
    this.scenery?.dispose();
    this.scenery = undefined;
    this.shown = wanted;
    wanted.group.visible = true;
    globe.visible = false;
    this.updateScenery(picture);
  }

  private updateScenery(picture: Picture): void {
    if (picture.view !== 'color') return;
    if (!this.scenery) this.add((this.scenery = new Scenery(picture, this.onChange, this.onError)));
    this.scenery.update(this.camera, this.shown!.deepestLevel);
  }

  /** Where a ray meets the surface on show, from the planet's centre. */
  hit(ray: Raycaster): Vector3 | undefined {
    const surface = this.shown?.group ?? this.globe;
    const meshes = surface
      ? meshesOf(surface).filter(({ name }) => name !== 'glow' && name !== 'grass')
      : [];
    return ray.intersectObjects(meshes, false)[0]?.point.sub(this.position);
  }

  /** Sea level unless there are tiles: a ray against the whole globe is slow. */
  roughHeightAt(place: Place): number {
    return (this.shown && this.measure(place)) ?? 0;
  }

  /** Radii over sea level. It is measured on what is drawn, so it waits for no reply. */
  heightAt(place: Place): number {
    const key = this.shown ? '' : [place.lat, place.lon, this.globe?.id].join();
    if (key && key === this.lastHeight.key) return this.lastHeight.radii;
    this.lastHeight = { key, radii: this.measure(place) ?? this.lastHeight.radii };
    return this.lastHeight.radii;
  }

  private measure({ lat, lon }: Place): number | undefined {
    // Slightly off the place, where a round number would fall in the crack between two tiles.
    const up = directionOf({ lat: lat + 1e-7, lon: lon + 2e-7 }),
      start = up.clone().multiplyScalar(7 * RADIUS);
    const point = this.hit(new Raycaster(start.add(this.position), up.negate(), 0, 7 * RADIUS));
    return point && point.length() / RADIUS - 1;
  }
}
