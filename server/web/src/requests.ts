// Requests that outlast a restart or a lost network, and that never block a newer one.
import { showError } from './status';

const FIRST_TIMEOUT_MS = 30000,
  LONGEST_PAUSE_MS = 3000,
  GRACE_MS = 700;

let failing = 0;

const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

/** fetch fails with a TypeError when it gets no reply. */
const mayPass = (error: Error & { status?: number }): boolean =>
  error instanceof TypeError || [429, 502, 503, 504].includes(error.status ?? 0);

/** Tries until the server answers or `signal` aborts. An attempt that times out gets twice as long. */
export async function patiently<Result>(
  attempt: (signal: AbortSignal) => Promise<Result>,
  signal?: AbortSignal | null,
  firstTimeoutMs = FIRST_TIMEOUT_MS,
): Promise<Result> {
  let failures = 0;
  try {
    for (let limit = firstTimeoutMs; ;) {
      const timeout = AbortSignal.timeout(limit);
      try {
        return await attempt(signal ? AbortSignal.any([signal, timeout]) : timeout);
      } catch (error) {
        signal?.throwIfAborted();
        if (timeout.aborted) limit *= 2;
        else if (!mayPass(error as Error)) throw error;
      }
      if (failures++ === 0) failing++;
      showError('network', 'Cannot reach the server, or it is busy. Trying again…');
      await pause(Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS));
    }
  } finally {
    if (failures > 0 && --failing === 0) showError('network');
  }
}

/**
 * Runs one task at a time, and of those that arrive meanwhile only the last. The running one gets
 * a moment to finish, so that a moving slider or pointer has something to show, and is then aborted.
 */
export class Latest {
  private running = new AbortController();
  private over: Promise<unknown> = Promise.resolve();
  private turn = 0;

  async run(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const turn = ++this.turn;
    await this.over;
    if (turn !== this.turn) return;
    this.running.abort();
    const work = task((this.running = new AbortController()).signal);
    this.over = Promise.race([work.catch(() => {}), pause(GRACE_MS)]);
    await work;
  }

  abort(): void {
    this.turn++;
    this.running.abort();
  }
}
