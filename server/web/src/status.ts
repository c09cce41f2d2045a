// Progress, errors and figures.
import type { Place, Sample } from './api';
import { brief, byId, element, spaced } from './dom';
import type { TileFigures } from './scene/ground';
import type { LegendEntry } from './scene/views';

let pending = 0,
  tilesLoading = false,
  globeStats = '';

const showProgress = (): void => void (byId('progress').hidden = pending === 0 && !tilesLoading);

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
  showProgress();
  await work.catch(showError);
  pending--;
  showProgress();
}

export function showStats(
  amount: string,
  bytes: number,
  milliseconds: number,
  reply: Response,
): void {
  const cached = /hit/.test(reply.headers.get('Cache-Status') ?? '');
  globeStats = byId('stats').textContent = [
    amount,
    `${brief(bytes / 1e6)} MB`,
    `${Math.round(milliseconds)} ms`,
    cached ? 'cache hit' : 'cache miss',
  ].join(' · ');
}

/** While tiles stand in for the globe, their figures replace its own. */
export function showTiles(tiles?: TileFigures): void {
  tilesLoading = tiles?.loading ?? false;
  showProgress();
  const text = tiles?.count
    ? `${tiles.count} tiles · ${tiles.vertices.toLocaleString('en')} vertices · ${brief(tiles.bytes / 1e6)} MB`
    : globeStats;
  if (byId('stats').textContent !== text) byId('stats').textContent = text;
}

export function showLegend(entries: LegendEntry[]): void {
  byId('legend').replaceChildren(
    ...entries.map(({ label, color }) => {
      const swatch = element('i');
      swatch.style.background = color;
      return element('li', {}, swatch, label);
    }),
  );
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
