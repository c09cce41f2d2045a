// Fetches a picture of a planet in ever finer steps.
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { fetchFile, of, save, type Recipe } from './api';
import { byId } from './dom';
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

const REFINEMENTS: Partial<Record<View, Recipe[]>> = {
  color: [{ resolution: 96 }, { resolution: 96, texture: 2048 }],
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
    if (view === 'koppen') picture.classes = await this.fetchClasses(picture, signal);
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
      for (const options of REFINEMENTS[view] ?? [{ resolution: 144 }])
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

  private async fetchClasses({ planet }: Picture, signal: AbortSignal): Promise<ImageData> {
    const { blob } = await fetchFile(...of(planet, 'maps/koppen.png', { width: 720 }), signal);
    const sheet = new OffscreenCanvas(720, 360).getContext('2d')!;
    sheet.drawImage(await createImageBitmap(blob), 0, 0);
    return sheet.getImageData(0, 0, 720, 360);
  }

  private async loadClouds({ planet, month }: Picture, signal: AbortSignal): Promise<void> {
    const request = of(planet, 'maps/clouds.png', { width: 2048, month }),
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
    showStats(`${width} x ${width / 2} pixels`, blob.size, performance.now() - start, headers);
    showLegend([]);
    URL.revokeObjectURL(map.src);
    map.src = URL.createObjectURL(blob);
  }
}
