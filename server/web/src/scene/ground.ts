// Tiles, which take over from the whole-planet mesh when the camera comes close.
import { LRUCache } from '3d-tiles-renderer/core';
import { TilesRenderer } from '3d-tiles-renderer/three';
import { PerspectiveCamera, Vector2, type Object3D, type WebGLRenderer } from 'three';
import { fetchUrl, planets } from '../api';
import { RADIUS, type Camera } from './camera';
import { dressTile, SURFACE_OPTIONS } from './surface';
import { applyView, dispose, meshesOf, optionsFor, type Picture } from './views';

export interface TileFigures {
  loading: boolean;
  count: number;
  vertices: number;
  bytes: number;
}

/** A taller picture gets no finer tiles than one of this many pixels, which bounds their memory. */
const MOST_ROWS = 720;

export class Ground {
  /** Of the tiles that have loaded. */
  deepestLevel = 0;
  private tiles: TilesRenderer;
  /** Looks down from the eye, so that the ground underfoot is as fine as that in view. */
  private feet = new PerspectiveCamera(60, 1, 0.1, 4 * RADIUS);
  private faces = new Set<unknown>();
  private idleUpdates = 0;

  constructor(
    readonly picture: Picture,
    private camera: Camera,
    onChange: () => void,
    onError: (error: unknown) => void,
  ) {
    const { planet, view } = picture;
    const tiles = (this.tiles = new TilesRenderer(
      planets.url(`p/${planet.id}/tileset.json`, {
        ...optionsFor(picture),
        ...(view === 'color' && SURFACE_OPTIONS),
      }),
    ));
    // A tile that failed would be a hole. One that is still being tried leaves its parent on show.
    tiles.registerPlugin({
      fetchData: (url: string, { signal }: RequestInit) => fetchUrl(url, signal),
    });
    // In a shared cache, the tiles from before a stroke could leave no room for those after it.
    const { unloadPriorityCallback } = tiles.lruCache;
    tiles.lruCache = Object.assign(new LRUCache(), { unloadPriorityCallback });
    // A browser opens six connections to a host. The rest are for what the user does.
    Object.assign(tiles.downloadQueue, { maxJobsPerOrigin: 4 });
    tiles.errorTarget = view === 'wireframe' ? 50 : 12;
    // Tiles that are out of view stay in the scene, so a turn finds ground without an update.
    tiles.displayActiveTiles = true;
    tiles.autoDisableRendererCulling = false;
    tiles.setCamera(camera.lens);
    tiles.setCamera(this.feet);
    tiles.setResolution(this.feet, 48, 48);
    this.group.rotation.x = -Math.PI / 2;
    this.group.scale.setScalar(RADIUS / planet.recipe.radius);
    tiles.addEventListener('load-model', ({ scene, tile, url }) => {
      applyView(scene, picture);
      if (view === 'color') dressTile(scene, planet, camera);
      if (tile.parent === tiles.root) this.faces.add(tile);
      this.deepestLevel = Math.max(this.deepestLevel, Number(url.split('/').at(-3)));
    });
    tiles.addEventListener('dispose-model', ({ scene }) => {
      const grass = scene.getObjectByName('grass');
      if (grass) dispose(grass);
    });
    tiles.addEventListener('load-error', ({ error }) => onError(error));
    tiles.addEventListener('needs-update', onChange);
  }

  get group(): Object3D {
    return this.tiles.group;
  }

  /** Whether the tiles on show cover the planet. */
  get isWhole(): boolean {
    return this.faces.size === 6 && this.tiles.visibleTiles.size >= 6;
  }

  /** The queue is empty for a moment between one level and the next. */
  get loading(): boolean {
    return this.idleUpdates < 3;
  }

  get count(): number {
    return this.tiles.visibleTiles.size;
  }

  /** Of the tiles on show. */
  get figures(): TileFigures {
    const figures = { loading: this.loading, count: this.count, vertices: 0, bytes: 0 };
    for (const { geometry } of meshesOf(this.group)) {
      figures.vertices += geometry.attributes.position.count;
      for (const attribute of [geometry.index, ...Object.values(geometry.attributes)])
        figures.bytes += attribute?.array.byteLength ?? 0;
    }
    return figures;
  }

  update(renderer: WebGLRenderer): void {
    this.feet.lookAt(this.camera.eye.clone().negate());
    this.feet.updateMatrixWorld();
    const size = renderer.getSize(new Vector2());
    this.tiles.setResolution(
      this.camera.lens,
      size.multiplyScalar(Math.min(MOST_ROWS / size.y, 1)),
    );
    this.tiles.update();
    this.idleUpdates = this.tiles.loadProgress < 1 || !this.isWhole ? 0 : this.idleUpdates + 1;
  }

  dispose(): void {
    this.group.removeFromParent();
    this.tiles.dispose();
  }
}
