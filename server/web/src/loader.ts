// Fetches a picture of a planet in ever finer steps.
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile, fetchPixels, of, save, type Recipe } from './api';
import { byId } from './dom';
import { DETAIL } from './scene/detail';
import type { Viewer } from './scene/viewer';
import {
  dispose,
  legendFor,
  measureRange,
  meshesOf,
  optionsFor,
  type Picture,
  type View,
} from './scene/views';
import { report, showLegend, showStats } from './status';

const MAP_WIDTH = 2048 * DETAIL;

const REFINEMENTS: Partial<Record<View, Recipe[]>> = {
  color: [{ resolution: 96 * DETAIL }, { resolution: 96 * DETAIL, texture: MAP_WIDTH }],
  wireframe: [],
};

export class Loader {
  private refining = new AbortController();
  /** The first mesh is coarser still, so that a planet shows within a megabyte of downloads. */
  private coarseResolution = 16;

  /** There is no viewer without WebGL. */
  constructor(readonly viewer: Viewer | undefined) {}

  async showCoarse(picture: Picture, signal: AbortSignal): Promise<void> {
    const { view, planet } = picture,
      resolution = view === 'wireframe' ? 32 : this.coarseResolution;
    if (view === 'koppen')
      picture.classes = await fetchPixels(...of(planet, 'maps/koppen.png', { width: 720 }), signal);
    await (view === 'map'
      ? this.loadMap(picture, 320, signal)
      : this.loadMesh(picture, { resolution }, signal));
    this.coarseResolution = 32;
    if (view !== 'color' || planet.recipe.cloud_min === 1) this.viewer?.showClouds(null);
  }

  stopRefining(): void {
    this.refining.abort();
  }

  async refine(picture: Picture): Promise<void> {
    this.stopRefining();
    const { signal } = (this.refining = new AbortController()),
      { view, planet } = picture;
    if (view === 'map') return this.loadMap(picture, 2048, signal);
    // Tiles need an id. A store keeps all that it is given, so it gets only what is looked at closely.
    this.viewer?.allowTiles(async () => {
      planet.id ??= await save(planet.source);
    });
    this.viewer?.inOrbit(() => void report('picture', this.refineGlobe(picture, signal)));
  }

  private async refineGlobe(picture: Picture, signal: AbortSignal): Promise<void> {
    const { view, planet } = picture;
    const clouds =
      view === 'color' && planet.recipe.cloud_min < 1 && this.loadClouds(picture, signal);
    const meshes = async (): Promise<void> => {
      for (const options of REFINEMENTS[view] ?? [{ resolution: 144 * DETAIL }])
        await this.loadMesh(picture, options, signal);
    };
    await Promise.all([clouds, meshes()]);
  }

  private async loadMesh(picture: Picture, options: Recipe, signal: AbortSignal): Promise<void> {
    const start = performance.now(),
      request = of(picture.planet, 'planet.glb', { ...options, ...optionsFor(picture) });
    const { blob, headers } = await fetchFile(...request, signal),
      milliseconds = performance.now() - start;
    const { scene } = await new GLTFLoader().parseAsync(await blob.arrayBuffer(), '');
    if (signal.aborted) dispose(scene);
    signal.throwIfAborted();
    const { count } = meshesOf(scene)[0].geometry.attributes.position;
    showStats(`${count.toLocaleString('en')} vertices`, blob.size, milliseconds, headers);
    picture.range = measureRange(scene, picture);
    showLegend(legendFor(picture));
    this.viewer?.show(scene, picture);
  }

  private async loadClouds({ planet, month }: Picture, signal: AbortSignal): Promise<void> {
    const request = of(planet, 'maps/clouds.png', { width: MAP_WIDTH, month }),
      { blob } = await fetchFile(...request, signal);
    const image = await createImageBitmap(blob, { imageOrientation: 'flipY' });
    if (!signal.aborted)
      this.viewer?.showClouds(
        Object.assign(new Texture(image), { anisotropy: 8, needsUpdate: true }),
      );
  }

  private async loadMap(picture: Picture, width: number, signal: AbortSignal): Promise<void> {
    const start = performance.now(),
      request = of(picture.planet, 'maps/color.png', { width, month: picture.month });
    const { blob, headers } = await fetchFile(...request, signal),
      map = byId<HTMLImageElement>('map');
    const milliseconds = performance.now() - start;
    URL.revokeObjectURL(map.src);
    map.src = URL.createObjectURL(blob);
    // This fails only if a newer map has taken its place.
    await map.decode().catch(() => {});
    signal.throwIfAborted();
    showStats(`${width} x ${width / 2} pixels`, blob.size, milliseconds, headers);
    showLegend([]);
  }
}
