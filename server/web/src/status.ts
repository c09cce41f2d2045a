// Progress, errors and figures.
import type { Place, Sample } from './api';
import { brief, byId, spaced } from './dom';

let pending = 0;

export function showError(error?: unknown): void {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  const message =
    error instanceof TypeError
      ? `Cannot reach the server (${error.message}).`
      : error instanceof Error
        ? error.message
        : '';
  Object.assign(byId('error'), { hidden: !message, textContent: message });
}

/** Shows progress until the work ends, and its error if it fails. */
export async function report(work: Promise<unknown>): Promise<void> {
  pending++;
  byId('progress').hidden = false;
  await work.catch(showError);
  byId('progress').hidden = --pending === 0;
}

export function showStats(
  amount: string,
  bytes: number,
  milliseconds: number,
  reply: Response,
): void {
  const cached = /hit/.test(reply.headers.get('Cache-Status') ?? '');
  byId('stats').textContent = [
    amount,
    `${brief(bytes / 1e6)} MB`,
    `${Math.round(milliseconds)} ms`,
    cached ? 'cache hit' : 'cache miss',
  ].join(' · ');
}

export function showPoint({ lat, lon }: Place, point: Sample): void {
  byId('readout').textContent = [
    `${Math.abs(lat).toFixed(3)}° ${lat < 0 ? 'S' : 'N'}, ${Math.abs(lon).toFixed(3)}° ${lon < 0 ? 'W' : 'E'}`,
    spaced(point.biome),
    point.water > 0 ? `${brief(point.water)} m deep` : `${brief(point.height)} m high`,
    `${point.temperature.toFixed(1)} °C`,
    `moisture ${point.moisture.toFixed(2)}`,
  ].join(' · ');
}
