// Draws the planet, its clouds and its sky.
import {
  BufferGeometry,
  Color,
  FogExp2,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  Points,
  PointsMaterial,
  Raycaster,
  Scene,
  SphereGeometry,
  Texture,
  Vector2,
  WebGLRenderer,
  type PerspectiveCamera,
} from 'three';
import type { Place } from '../api';
import { Camera, directionOf, placeOf, RADIUS } from './camera';
import { Daylight } from './daylight';
import { Frames } from './frames';
import type { TileFigures } from './ground';
import { HillShadows } from './hill-shadows';
import { Mirror } from './mirror';
import { updateShading } from './shading';
import { Sky } from './sky';
import { Terrain, TILES_WITHIN } from './terrain';
import { fromBytes, type Picture } from './views';

/** Radii from the ground within which neither clouds nor a finer globe are wanted. */
const ORBIT_BEYOND = 0.15;

/** How far one sees through the air of a small planet. */
const LEAST_SIGHT_METRES = 4000;

/** While tiles load, how often more are chosen, and how often a still picture is drawn. */
const TILE_UPDATE_MS = 40,
  LOADING_FRAME_MS = 700;

const DOT = new PointsMaterial({
  color: 0xffd040,
  size: 6,
  sizeAttenuation: false,
  depthTest: false,
  transparent: true,
  fog: false,
});

export class Viewer {
  readonly camera = new Camera();
  private terrain: Terrain;
  private renderer: WebGLRenderer;
  private hillShadows: HillShadows;
  private mirror: Mirror;
  private sky = new Sky();
  private daylight = new Daylight();
  private fog = new FogExp2(0, 0);
  private clouds = new Mesh(
    new SphereGeometry(RADIUS, 128, 64),
    new MeshLambertMaterial({ transparent: true, depthWrite: false }),
  );
  private marks = new Map<string, Points>();
  private scene = new Scene().add(this.sky, this.daylight);
  private onOrbit?: () => void;
  private stale = true;
  private tilesArrived = false;
  private tilesAreUndrawn = false;
  private tilesUpdatedAt = 0;
  private frames = new Frames((time) => this.tick(time));
  private stillness = matchMedia('(prefers-reduced-motion)');

  constructor(
    private canvas: HTMLCanvasElement,
    onError: (error: unknown) => void,
    private onTiles: (figures?: TileFigures) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, logarithmicDepthBuffer: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.renderer.setClearColor(0x04060b);
    this.hillShadows = new HillShadows(this.renderer, this.scene);
    this.mirror = new Mirror(this.renderer);
    const onTerrainChange = (): void => {
      this.tilesArrived = true;
      this.frames.wake();
    };
    this.terrain = new Terrain(this.camera, onTerrainChange, onError);
    this.scene.add(this.terrain.add(this.clouds));
    this.camera.onMove.push(() => this.redraw());
    this.scene.fog = this.fog;
    new ResizeObserver(() => {
      this.renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      this.redraw();
    }).observe(canvas);
    canvas.addEventListener('webglcontextrestored', () => this.redraw());
  }

  redraw(): void {
    this.stale = true;
    this.canvas.ariaBusy = 'true';
    this.frames.wake();
  }

  /** Takes over the model. */
  show(model: Object3D, picture: Picture): void {
    const { planet, view } = picture;
    this.terrain.show(model, picture);
    this.camera.setRadius(planet.recipe.radius);
    const { color, height, cloud_height, cloud_color, present } = planet.atmosphere;
    this.sky.thickness = present && view === 'color' ? height / planet.recipe.radius : 0;
    this.sky.summit = planet.height_range[1] / planet.recipe.radius;
    this.sky.tint.fromArray(color).divideScalar(255);
    fromBytes(
      color.map((byte) => 0.5 * byte + 106),
      this.fog.color,
    );
    this.clouds.scale.setScalar(1 + cloud_height / planet.recipe.radius);
    fromBytes(cloud_color, this.clouds.material.color);
    this.redraw();
  }

  /** Lets the picture on show have tiles, for which `prepare` is run first. */
  allowTiles(prepare: () => Promise<void>): void {
    this.terrain.allowTiles(prepare);
    this.redraw();
  }

  /** Runs a task once the globe is in view, in place of any that is waiting. */
  inOrbit(task: () => void): void {
    this.onOrbit = task;
    this.redraw();
  }

  /** Puts dots on the ground, in place of the last that had this name. */
  mark(name: string, places: Place[]): void {
    const last = this.marks.get(name);
    if (!last && places.length === 0) return;
    last?.removeFromParent().geometry.dispose();
    this.marks.delete(name);
    this.redraw();
    if (places.length === 0) return;
    const points = places.map((place) =>
      directionOf(place).multiplyScalar(RADIUS * (1 + this.terrain.roughHeightAt(place))),
    );
    const offsets = points.map((point) => point.clone().sub(points[0])),
      dots = new Points(new BufferGeometry().setFromPoints(offsets), DOT);
    dots.position.copy(points[0]);
    this.marks.set(name, dots);
    this.terrain.add(dots);
  }

  /** Takes over the map of the clouds' opacity. */
  showClouds(map: Texture | null): void {
    const { material } = this.clouds;
    material.alphaMap?.dispose();
    material.alphaMap = map;
    material.needsUpdate = true;
    this.redraw();
  }

  /** What lies under the pointer, or in the middle of the canvas. */
  pick(event?: MouseEvent): Place | undefined {
    if (!this.terrain.picture || this.canvas.hidden) return undefined;
    // A new mesh, or a camera that has moved, is not in its place until the next frame.
    if (this.stale) this.stand();
    const { left, top, width, height } = this.canvas.getBoundingClientRect(),
      at = new Vector2(),
      ray = new Raycaster();
    if (event)
      at.set((2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / height);
    ray.setFromCamera(at, this.camera.lens);
    const point = this.terrain.hit(ray);
    return point && placeOf(point);
  }

  /** Puts the eye over the surface that is about to be drawn. From afar, that is sea level. */
  private stand(): void {
    const { camera, terrain, canvas } = this,
      { planet } = terrain.picture!;
    const reach = Math.max(TILES_WITHIN, (2 * planet.height_range[1]) / planet.recipe.radius),
      share = 1 - MathUtils.smoothstep(camera.altitude, reach / 2, reach);
    terrain.updateMatrixWorld(true);
    const ground = share > 0 ? share * terrain.heightAt(camera.place) : 0;
    camera.update(canvas.clientWidth / canvas.clientHeight, ground);
    terrain.position.copy(camera.eye).negate();
    terrain.updateMatrixWorld(true);
  }

  private tick(time: number): boolean {
    const { camera, terrain, canvas } = this;
    if (canvas.hidden && terrain.figures) {
      terrain.dropTiles();
      this.onTiles();
    }
    if (!terrain.picture || canvas.hidden) return false;
    if (camera.altitude > ORBIT_BEYOND) {
      this.onOrbit?.();
      this.onOrbit = undefined;
    }
    const wantsTiles = this.tilesArrived || terrain.loading;
    if (this.stale || (wantsTiles && time - this.tilesUpdatedAt > TILE_UPDATE_MS)) {
      this.tilesArrived = false;
      this.tilesAreUndrawn = true;
      this.tilesUpdatedAt = time;
      this.stand();
      terrain.updateTiles(this.renderer);
    }
    const restMs = terrain.loading && !this.isAnimated ? LOADING_FRAME_MS : 0;
    if (
      this.stale ||
      ((this.tilesAreUndrawn || this.isAnimated) && this.frames.isRested(time, restMs))
    ) {
      this.stale = this.tilesAreUndrawn = false;
      this.frames.noteDrawn(time);
      this.draw(this.stillness.matches ? 0 : time / 1000);
    }
    return this.tilesArrived || this.tilesAreUndrawn || terrain.loading || this.isAnimated;
  }

  private get isAnimated(): boolean {
    const hasWeather = this.terrain.isLandscape && this.sky.thickness > 0;
    return (this.clouds.visible || hasWeather) && !this.stillness.matches;
  }

  private render(lens: PerspectiveCamera): void {
    this.hillShadows.prepareFor(this.camera, lens);
    this.renderer.render(this.scene, lens);
  }

  private draw(seconds: number): void {
    const { camera, clouds, canvas } = this,
      high = MathUtils.smoothstep(camera.altitude, ORBIT_BEYOND, 0.7);
    this.stand();
    clouds.rotation.y = MathUtils.degToRad(
      (seconds * this.terrain.picture!.planet.recipe.cloud_speed) % 360,
    );
    clouds.material.opacity = high;
    clouds.visible = high > 0 && clouds.material.alphaMap !== null;
    const hasAir = this.sky.thickness > 0;
    this.daylight.update(
      camera,
      this.terrain.picture!.view === 'color',
      hasAir ? this.fog.color : undefined,
    );
    updateShading(camera, hasAir ? this.fog.color : new Color(0), seconds, canvas.height);
    this.sky.update(camera, high);
    const sight = Math.max(0.007 * RADIUS, LEAST_SIGHT_METRES / camera.metresPerUnit);
    this.fog.density = hasAir ? (1 - high) / (sight + 18 * RADIUS * camera.altitude) : 0;
    const { figures, isLandscape } = this.terrain;
    this.hillShadows.update(camera, isLandscape ? figures?.bytes : undefined);
    // The props' shadows are drawn once, for the mirror and the eye.
    this.renderer.shadowMap.needsUpdate = true;
    this.sky.visible = false;
    this.mirror.update(camera, isLandscape ? this.terrain : undefined, (lens) => this.render(lens));
    this.sky.visible = true;
    this.render(camera.lens);
    this.onTiles(figures);
    canvas.ariaBusy = 'false';
    canvas.dataset.tiles = String(figures && !figures.loading ? figures.count : 0);
    canvas.dataset.height = String(camera.eye.length() / RADIUS - 1);
  }
}
