// Fetches a planet in ever finer steps, and drops whatever a newer request has made stale.
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { latestOnly, planets, type Planet, type Recipe } from './api';
import { byId } from './dom';
import type { Viewer } from './scene/viewer';
import { dispose, meshesOf, optionsFor, type View } from './scene/views';
import { report, showStats } from './status';

const REFINEMENTS: Partial<Record<View, Recipe[]>> = {
  color: [{ resolution: 96 }, { resolution: 96, texture: 2048 }],
  wireframe: [],
};

export class Loader {
  private queue = latestOnly();
  private refining = new AbortController();

  /** There is no viewer without WebGL. `onResult` gets the planet, or else why there is none. */
  constructor(
    private viewer: Viewer | undefined,
    private onResult: (planet?: Planet, error?: unknown) => void,
  ) {}

  /** A coarse planet is always finished and shown, so that a moving slider has something to show. */
  load(recipe: Recipe, view: View, committed: boolean): void {
    this.refining.abort();
    const { signal } = (this.refining = new AbortController());
    this.queue(() =>
      report(
        this.loadCoarse(recipe, view).then((planet) => {
          if (committed && !signal.aborted) void report(this.refine(recipe, planet, view, signal));
        }),
      ),
    );
  }

  private async loadCoarse(recipe: Recipe, view: View): Promise<Planet> {
    const planet = await planets
      .json<Planet>('planet.json', { ...recipe, summary: false })
      .catch((error) => {
        this.onResult(undefined, error);
        throw error;
      });
    this.onResult(planet);
    await (view === 'map'
      ? this.loadMap(recipe, 320)
      : this.loadMesh({ ...recipe, resolution: 32 }, planet, view));
    if (view !== 'color' || planet.recipe.cloud_min === 1) this.viewer?.showClouds(null);
    return planet;
  }

  private async refine(
    recipe: Recipe,
    planet: Planet,
    view: View,
    signal: AbortSignal,
  ): Promise<void> {
    if (view === 'map') return this.loadMap(recipe, 2048, signal);
    // Tiles need an id. A store keeps all that it is given, so it gets only what is looked at closely.
    if (!planet.id)
      this.viewer?.beforeTiles(async () => {
        if (!signal.aborted) planet.id = await planets.save(recipe);
      });
    const clouds =
      view === 'color' && planet.recipe.cloud_min < 1 && this.loadClouds(recipe, signal);
    const meshes = async (): Promise<void> => {
      for (const options of REFINEMENTS[view] ?? [{ resolution: 144 }])
        await this.loadMesh({ ...recipe, ...options }, planet, view, signal);
    };
    await Promise.all([clouds, meshes()]);
  }

  private async loadMesh(
    request: Recipe,
    planet: Planet,
    view: View,
    signal?: AbortSignal,
  ): Promise<void> {
    const start = performance.now(),
      reply = await planets.fetch('planet.glb', { ...request, ...optionsFor(view) }, signal);
    const bytes = await reply.arrayBuffer(),
      milliseconds = performance.now() - start;
    const { scene } = await new GLTFLoader().parseAsync(bytes, '');
    if (signal?.aborted) return dispose(scene);
    showStats(
      `${meshesOf(scene)[0].geometry.attributes.position.count.toLocaleString('en')} vertices`,
      bytes.byteLength,
      milliseconds,
      reply,
    );
    this.viewer?.show(scene, planet, view);
  }

  private async loadClouds(recipe: Recipe, signal: AbortSignal): Promise<void> {
    const reply = await planets.fetch('maps/clouds.png', { ...recipe, width: 2048 }, signal);
    const image = await createImageBitmap(await reply.blob(), { imageOrientation: 'flipY' });
    if (!signal.aborted)
      this.viewer?.showClouds(
        Object.assign(new Texture(image), { anisotropy: 8, needsUpdate: true }),
      );
  }

  private async loadMap(recipe: Recipe, width: number, signal?: AbortSignal): Promise<void> {
    const start = performance.now(),
      reply = await planets.fetch('maps/color.png', { ...recipe, width }, signal);
    const png = await reply.blob(),
      map = byId<HTMLImageElement>('map');
    showStats(`${width} x ${width / 2} pixels`, png.size, performance.now() - start, reply);
    URL.revokeObjectURL(map.src);
    map.src = URL.createObjectURL(png);
  }
}
