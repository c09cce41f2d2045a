// Mouse, fingers and keys, turned into moves of the camera.
import { MathUtils } from 'three';
import type { Camera } from './camera';

const DIRECTIONS: Record<string, [right: number, forward: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
};
const ZOOMS: Record<string, number> = { '+': 0.6, '=': 0.6, '-': 1 / 0.6 };

const gap = (a: PointerEvent, b: PointerEvent): number =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Steering {
  private pointers = new Map<number, PointerEvent>();
  /** Pixels since the press, or Infinity if it cannot be a tap. */
  private dragged = 0;

  /** Only the main button, a finger or a pen taps. */
  constructor(
    private canvas: HTMLElement,
    private camera: Camera,
    onTap: (event: PointerEvent) => void,
  ) {
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.dragged = this.pointers.size > 0 || event.button !== 0 || event.ctrlKey ? Infinity : 0;
      this.pointers.set(event.pointerId, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (this.pointers.delete(event.pointerId) && this.dragged < 5 && event.type === 'pointerup')
        onTap(event);
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener('pointermove', (event) => this.drag(event));
    canvas.addEventListener('keydown', (event) => this.press(event));
    canvas.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        camera.zoom(
          Math.exp(MathUtils.clamp(event.deltaY * (event.deltaMode ? 0.08 : 0.0025), -1, 1)),
        );
      },
      { passive: false },
    );
  }

  private drag(event: PointerEvent): void {
    const { camera, canvas } = this,
      last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find(
      ({ pointerId }) => pointerId !== event.pointerId,
    );
    const right = (event.clientX - last.clientX) / canvas.clientHeight,
      down = (event.clientY - last.clientY) / canvas.clientHeight;
    this.pointers.set(event.pointerId, event);
    this.dragged += gap(last, event);
    if (other) {
      camera.zoom(((gap(last, other) + 1) / (gap(event, other) + 1)) ** 2);
      camera.turn(-40 * right, 40 * down);
    } else if (event.buttons > 1 || event.shiftKey || camera.isLow)
      camera.turn(-80 * right, 80 * down);
    else camera.pull(right, down);
  }

  /** A held key repeats quickly, so its steps are shorter. */
  private press(event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key] ?? DIRECTIONS[event.code],
      zoom = ZOOMS[event.key],
      step = event.repeat ? 0.35 : 1;
    if (!(direction || zoom) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (zoom) this.camera.zoom(zoom ** step);
    else if (event.shiftKey) this.camera.turn(10 * step * direction[0], 5 * step * direction[1]);
    else this.camera.walk(step * direction[0], step * direction[1]);
  }
}
