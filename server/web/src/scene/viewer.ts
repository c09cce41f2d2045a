// Draws the planet, its clouds and its sky.
import {
  AmbientLight,
  Color,
  DirectionalLight,
  FogExp2,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  Raycaster,
  Scene,
  SphereGeometry,
  SRGBColorSpace,
  Texture,
  Vector2,
  WebGLRenderer,
} from 'three';
import type { Place, Planet } from '../api';
import { Ground, type TileFigures } from './ground';
import { Orbit, placeOf, RADIUS } from './orbit';
import { Sky } from './sky';
import { applyView, dispose, meshesOf, type View } from './views';

/** Radii from the ground at which tiles take over. */
const TILES_WITHIN = 0.9;

const fromBytes = ([red, green, blue]: number[]): Color =>
  new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);

export class Viewer {
  readonly orbit: Orbit;
  private renderer: WebGLRenderer;
  private sky = new Sky();
  private sun = new DirectionalLight(0xfff6ea, 3.4);
  private ambient = new AmbientLight(0xb8ccff, 0.16);
  private fog = new FogExp2(0, 0);
  private clouds = new Mesh(
    new SphereGeometry(RADIUS, 128, 64),
    new MeshLambertMaterial({ transparent: true, depthWrite: false }),
  );
  private scene = new Scene().add(this.sky, this.sun, this.ambient, this.clouds);
  private shown?: { model: Object3D; planet: Planet; view: View };
  private ground?: Ground;
  private onApproach?: () => Promise<void>;
  private stale = true;
  private tilesChanged = false;
  private justDrew = false;
  private drawnAt = 0;
  private frameCost = 0;
  private stillness = matchMedia('(prefers-reduced-motion)');

  constructor(
    private canvas: HTMLCanvasElement,
    private onError: (error: unknown) => void,
    private onTiles: (figures?: TileFigures) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, logarithmicDepthBuffer: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setClearColor(0x04060b);
    this.orbit = new Orbit(canvas);
    this.scene.fog = this.fog;
    new ResizeObserver(() => {
      this.renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      this.redraw();
    }).observe(canvas);
    this.renderer.setAnimationLoop((time) => this.frame(time));
  }

  redraw(): void {
    this.stale = true;
  }

  /** Takes over the model. */
  show(model: Object3D, planet: Planet, view: View): void {
    if (this.shown?.planet.id !== planet.id || this.shown.view !== view) this.dropGround();
    if (this.shown) dispose(this.shown.model);
    this.shown = { model, planet, view };
    applyView(model, view, planet);
    model.scale.setScalar(RADIUS / planet.recipe.radius);
    this.scene.add(model).updateMatrixWorld();
    const { color, height, cloud_height, cloud_color, present } = planet.atmosphere;
    this.sky.thickness = present && view === 'color' ? height / planet.recipe.radius : 0;
    this.sky.tint.fromArray(color).divideScalar(255);
    this.fog.color.copy(fromBytes(color.map((byte) => 0.6 * byte + 102)));
    this.clouds.scale.setScalar(1 + cloud_height / planet.recipe.radius);
    this.clouds.material.color.copy(fromBytes(cloud_color));
    this.ambient.intensity = view === 'color' ? 0.16 : 1.3;
    this.sun.intensity = view === 'color' ? 3.4 : 2.2;
    this.redraw();
  }

  /** Runs a task once the camera is near enough for tiles, in place of any that is waiting. */
  beforeTiles(task: () => Promise<void>): void {
    this.onApproach = task;
    this.redraw();
  }

  /** Takes over the map of the clouds' opacity. */
  showClouds(map: Texture | null): void {
    const { material } = this.clouds;
    material.alphaMap?.dispose();
    material.alphaMap = map;
    material.needsUpdate = true;
    this.redraw();
  }

  /** What lies under a point of the canvas. */
  pick(clientX: number, clientY: number): Place | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect(),
      ray = new Raycaster();
    ray.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.orbit.camera,
    );
    const [hit] = ray.intersectObjects(
      this.ground?.ready
        ? [this.ground.group]
        : this.shown
          ? meshesOf(this.shown.model).slice(0, 1)
          : [],
    );
    return hit && placeOf(hit.point);
  }

  private dropGround(): void {
    this.ground?.dispose();
    this.ground = undefined;
    this.onTiles();
  }

  private updateGround(planet: Planet, view: View): void {
    if (this.orbit.distance > TILES_WITHIN) return this.dropGround();
    this.onApproach?.().then(() => this.redraw(), this.onError);
    this.onApproach = undefined;
    if (!planet.id) return this.dropGround();
    this.ground ??= new Ground(
      planet,
      view,
      this.orbit.camera,
      () => (this.tilesChanged = true),
      this.onError,
    );
    if (!this.ground.group.parent) this.scene.add(this.ground.group);
    this.ground.update(this.orbit.camera, this.renderer);
    this.ground.group.visible = this.ground.ready;
  }

  /** What the user does is drawn at once. Drifting clouds and arriving tiles leave a slow machine time to spare. */
  private frame(time: number): void {
    const { orbit, clouds, shown, canvas } = this;
    this.frameCost = this.justDrew ? time - this.drawnAt : this.frameCost;
    this.justDrew = false;
    if (canvas.hidden && this.ground) this.dropGround();
    if (!shown || canvas.hidden) return;
    orbit.update(canvas.clientWidth / canvas.clientHeight);
    if (this.stale || this.tilesChanged) this.updateGround(shown.planet, shown.view);
    const drifts = clouds.visible && !this.stillness.matches;
    const rested = time - this.drawnAt > 25 + 6 * Math.max(this.frameCost - 25, 0);
    if (!this.stale && !(rested && (drifts || this.tilesChanged))) return;
    this.stale = false;
    this.tilesChanged = this.ground?.loading ?? false;
    this.justDrew = true;
    this.drawnAt = time;
    shown.model.visible = !this.ground?.ready;
    const high = MathUtils.smoothstep(orbit.distance, 0.15, 0.7);
    clouds.material.opacity = high;
    clouds.visible = high > 0 && clouds.material.alphaMap !== null;
    if (drifts)
      clouds.rotation.y = MathUtils.degToRad(
        ((time / 1000) * shown.planet.recipe.cloud_speed) % 360,
      );
    this.sun.position.copy(orbit.sun);
    this.sky.update(orbit.camera, orbit.sun, high);
    this.fog.density =
      this.sky.thickness > 0 ? (1 - high) / (RADIUS * (0.05 + 9 * orbit.distance)) : 0;
    this.renderer.render(this.scene, orbit.camera);
    const figures = this.ground?.figures;
    if (figures) this.onTiles(figures);
    canvas.dataset.tiles = String(figures && !figures.loading ? figures.count : 0);
  }
}
