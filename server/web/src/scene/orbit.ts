// A camera that looks at a place on the ground, from orbit down to standing height.
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { Place } from '../api';

/** Every planet is drawn at this radius, which suits a logarithmic depth buffer. */
export const RADIUS = 6371000;

const NEAREST = 3 / RADIUS,
  FURTHEST = 8;

export function directionOf({ lat, lon }: Place): Vector3 {
  return new Vector3().setFromSphericalCoords(
    1,
    MathUtils.degToRad(90 - lat),
    MathUtils.degToRad(90 + lon),
  );
}

export function placeOf({ x, y, z }: Vector3): Place {
  return {
    lat: MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z))),
    lon: MathUtils.radToDeg(Math.atan2(-z, x)),
  };
}

export class Orbit {
  readonly camera = new PerspectiveCamera(36, 1, 0.2, 40 * RADIUS);
  readonly place: Place = { lat: 20, lon: 70 };
  readonly sun = new Vector3();
  /** In radii: from the place to the camera, and the ground's height there and under the camera. */
  distance = 2.9;
  ground = { place: 0, camera: 0 };
  onMove = (): void => {};
  onTap: (event: PointerEvent) => void = () => {};
  private pointers = new Map<number, PointerEvent>();
  private dragged = 0;

  constructor(private canvas: HTMLCanvasElement) {
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.dragged = this.pointers.size > 0 ? Infinity : 0;
      this.pointers.set(event.pointerId, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (this.pointers.delete(event.pointerId) && this.dragged < 5 && event.type === 'pointerup')
        this.onTap(event);
    };
    canvas.addEventListener('pointermove', (event) => this.drag(event));
    canvas.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        this.zoom(
          Math.exp(MathUtils.clamp(event.deltaY * (event.deltaMode ? 0.08 : 0.0025), -1, 1)),
        );
      },
      { passive: false },
    );
    canvas.addEventListener('keydown', (event) => this.press(event));
  }

  zoom(factor: number): void {
    this.distance = MathUtils.clamp(this.distance * factor, NEAREST, FURTHEST);
    this.onMove();
  }

  /** By shares of the canvas's height. */
  private turn(right: number, down: number): void {
    const { place } = this,
      degrees = 42 * this.distance;
    place.lon =
      MathUtils.euclideanModulo(
        place.lon +
          180 -
          (right * degrees) / Math.max(Math.cos(MathUtils.degToRad(place.lat)), 0.3),
        360,
      ) - 180;
    place.lat = MathUtils.clamp(place.lat + down * degrees, -89.9, 89.9);
    this.onMove();
  }

  private drag(event: PointerEvent): void {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find(
      ({ pointerId }) => pointerId !== event.pointerId,
    );
    const gap = (a: PointerEvent, b: PointerEvent): number =>
      Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.pointers.set(event.pointerId, event);
    this.dragged += gap(last, event);
    if (other) this.zoom(((gap(last, other) + 1) / (gap(event, other) + 1)) ** 2);
    else
      this.turn(
        (event.clientX - last.clientX) / this.canvas.clientHeight,
        (event.clientY - last.clientY) / this.canvas.clientHeight,
      );
  }

  private press(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => this.turn(0.08, 0),
      ArrowRight: () => this.turn(-0.08, 0),
      ArrowUp: () => this.turn(0, 0.08),
      ArrowDown: () => this.turn(0, -0.08),
      '+': () => this.zoom(0.6),
      '=': () => this.zoom(0.6),
      '-': () => this.zoom(1 / 0.6),
    };
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  }

  /** The view tips towards the horizon as it comes down, and the sun stays over its left shoulder. */
  update(aspect: number): void {
    const { camera, distance } = this,
      up = directionOf(this.place);
    const east = directionOf({ lat: 0, lon: this.place.lon + 90 }),
      north = up.clone().cross(east);
    const tilt = 1.32 * MathUtils.smoothstep(-Math.log10(distance), 0.2, 2.2);
    const target = up
      .clone()
      .multiplyScalar(RADIUS * (1 + this.ground.place * Math.min(1 / distance / 2, 1)));
    camera.position
      .copy(target)
      .addScaledVector(up, RADIUS * distance * Math.cos(tilt))
      .addScaledVector(north, -RADIUS * distance * Math.sin(tilt));
    camera.position.clampLength(RADIUS * (1 + this.ground.camera + 0.2 * distance), Infinity);
    camera.up.copy(north).addScaledVector(up, tilt);
    camera.lookAt(target);
    camera.aspect = aspect;
    camera.zoom = Math.min(aspect, 1);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.sun
      .copy(up)
      .multiplyScalar(0.72 - 0.15 * tilt)
      .addScaledVector(east, -0.62)
      .addScaledVector(north, 0.32 - 0.3 * tilt)
      .normalize();
  }
}
