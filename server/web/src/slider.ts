// A slider whose key steps can be retraced exactly, and that a scrolling finger leaves alone.
import type { Schema } from './api';
import { element, spaced } from './dom';

/** Changes with one `id` make one entry in the history. While `moving`, more are on their way. */
export interface Gesture {
  id: symbol;
  moving: boolean;
}

type Curve = (value: number) => number;

const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

function curvesFor(name: string, minimum: number, maximum: number): [Curve, Curve] {
  if (minimum > 0 && maximum / minimum > 500) return [Math.log, Math.exp];
  return name === 'cloud_speed' ? [Math.asinh, Math.sinh] : [Number, Number];
}

export class Slider {
  readonly input: HTMLInputElement;
  private toPosition: Curve;
  private valueAt: Curve;
  private step: number;
  private shown: { given?: unknown; position: number } = { position: 0 };
  /** Where a run of key presses began, and how far it has gone. */
  private run?: { given?: unknown; position: number; steps: number; last?: unknown };
  private gesture = Symbol();
  /** A finger that has not yet shown that it means to slide. */
  private touch?: PointerEvent;

  constructor(
    name: string,
    { minimum = 0, maximum = 1, type }: Schema,
    private report: (value: unknown, gesture: Gesture) => void,
  ) {
    const [toPosition, fromPosition] = curvesFor(name, minimum, maximum),
      [min, max] = [minimum, maximum].map(toPosition);
    this.toPosition = toPosition;
    this.valueAt = (position) => {
      const exact = Math.round(1e9 * fromPosition(position)) / 1e9,
        rounded = type === 'integer' ? Math.round(exact) : Number(exact.toPrecision(3));
      return Math.min(Math.max(rounded, minimum), maximum);
    };
    this.step = type === 'integer' && toPosition === Number ? 1 : (max - min) / 200;
    this.input = element('input', {
      type: 'range',
      ariaLabel: `${spaced(name)} slider`,
      min: String(min),
      max: String(max),
      step: 'any',
      oninput: () => this.slide(true),
      onchange: () => this.slide(false),
      onkeydown: (event) => this.press(event),
      onblur: () => this.beginGesture(),
      onpointerdown: (event) => {
        this.beginGesture();
        this.touch = event.pointerType === 'mouse' ? undefined : event;
      },
      onpointermove: ({ clientX, clientY }) => {
        const { touch } = this;
        if (touch && Math.abs(clientX - touch.clientX) > 8 + Math.abs(clientY - touch.clientY))
          this.touch = undefined;
      },
      onpointerup: () => (this.touch = undefined),
    });
  }

  show(given: unknown, fallback: unknown): void {
    if (given !== this.run?.last) this.run = undefined;
    this.input.value = String(this.toPosition(Number(given ?? fallback ?? 0)));
    this.shown = { given, position: this.input.valueAsNumber };
  }

  private beginGesture(): void {
    this.gesture = Symbol();
    this.run = undefined;
  }

  private slide(moving: boolean): void {
    if (this.touch) this.input.value = String(this.shown.position);
    else this.report(this.valueAt(this.input.valueAsNumber), { id: this.gesture, moving });
  }

  private press(event: KeyboardEvent): void {
    this.touch = undefined;
    const steps = KEY_STEPS[event.key];
    if (!steps || event.altKey || event.metaKey) return;
    event.preventDefault();
    const run = (this.run ??= { ...this.shown, steps: 0, last: this.shown.given }),
      room = Number(steps > 0 ? this.input.max : this.input.min) - this.input.valueAsNumber;
    if (Math.abs(room) < 1e-9) return;
    run.steps += steps;
    run.last = run.steps === 0 ? run.given : this.valueAt(run.position + run.steps * this.step);
    this.report(run.last, { id: this.gesture, moving: false });
  }
}
