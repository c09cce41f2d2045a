// When to draw. A still picture costs nothing, and what the user does is drawn at once.

/** A longer gap between ticks is more likely a hidden tab than a slow frame. */
const LONGEST_FRAME_MS = 1000;

const SHORTEST_REST_MS = 25;

export class Frames {
  private isAwake = false;
  private tickedAt = 0;
  private drawnAt = 0;
  private costMs = 0;

  /** `tick` says whether it wants to be called again. */
  constructor(private tick: (time: number) => boolean) {}

  wake(): void {
    if (this.isAwake) return;
    this.isAwake = true;
    this.tickedAt = performance.now();
    requestAnimationFrame((time) => this.run(time));
  }

  /** Whether it is time to draw what moves by itself, which leaves a slow machine time to spare. */
  isRested(time: number, leastMs: number): boolean {
    const restMs = SHORTEST_REST_MS + 6 * Math.max(this.costMs - SHORTEST_REST_MS, 0);
    return time - this.drawnAt > Math.max(restMs, leastMs);
  }

  noteDrawn(time: number): void {
    this.drawnAt = time;
    this.costMs /= 2;
  }

  private run(time: number): void {
    // A slow GPU holds up a later tick than the one that drew.
    this.costMs = Math.min(Math.max(this.costMs, time - this.tickedAt), LONGEST_FRAME_MS);
    this.isAwake = false;
    if (this.tick(time)) this.wake();
    this.tickedAt = time;
  }
}
