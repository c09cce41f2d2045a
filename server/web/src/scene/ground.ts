// Tiles, which take over from the whole-planet mesh when the camera comes close.
import { TilesRenderer } from '3d-tiles-renderer/three';
import type { Object3D, PerspectiveCamera, WebGLRenderer } from 'three';
import { planets, type Planet } from '../api';
import { RADIUS } from './orbit';
import { applyView, meshesOf, optionsFor, type View } from './views';

export interface TileFigures {
  loading: boolean;
  count: number;
  vertices: number;
  bytes: number;
}

export class Ground {
  private tiles: TilesRenderer;
  /** Whether there is enough to show in place of the whole planet. */
  ready = false;

  constructor(
    planet: Planet,
    view: View,
    camera: PerspectiveCamera,
    onChange: () => void,
    onError: (error: unknown) => void,
  ) {
    this.tiles = new TilesRenderer(planets.url(`p/${planet.id}/tileset.json`, optionsFor(view)));
    this.tiles.errorTarget = view === 'wireframe' ? 50 : 12;
    this.tiles.setCamera(camera);
    this.group.rotation.x = -Math.PI / 2;
    this.group.scale.setScalar(RADIUS / planet.recipe.radius);
    this.tiles.addEventListener('load-model', ({ scene }) => applyView(scene, view, planet));
    this.tiles.addEventListener('load-error', ({ error }) => onError(error));
    this.tiles.addEventListener('needs-update', onChange);
  }

  get group(): Object3D {
    return this.tiles.group;
  }

  get loading(): boolean {
    return this.tiles.loadProgress < 1;
  }

  /** Of the tiles on show. */
  get figures(): TileFigures {
    const figures = { loading: this.loading, count: 0, vertices: 0, bytes: 0 };
    if (!this.ready) return figures;
    figures.count = this.tiles.visibleTiles.size;
    for (const { geometry } of meshesOf(this.group)) {
      figures.vertices += geometry.attributes.position.count;
      for (const attribute of [geometry.index, ...Object.values(geometry.attributes)])
        figures.bytes += attribute?.array.byteLength ?? 0;
    }
    return figures;
  }

  update(camera: PerspectiveCamera, renderer: WebGLRenderer): void {
    this.group.updateMatrixWorld();
    this.tiles.setResolutionFromRenderer(camera, renderer);
    this.tiles.update();
    this.ready ||=
      this.tiles.visibleTiles.size > 0 && (!this.loading || this.tiles.visibleTiles.size > 24);
  }

  dispose(): void {
    this.group.removeFromParent();
    this.tiles.dispose();
  }
}
