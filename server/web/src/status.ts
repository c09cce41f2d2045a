// Progress, errors and figures.
import { brief, byId, element } from './dom';
import type { TileFigures } from './scene/ground';
import type { LegendEntry } from './scene/views';

let pending = 0,
  noticeTimer = 0,
  tilesLoading = false,
  globeStats = '';

const showProgress = (): void => void (byId('progress').hidden = pending === 0 && !tilesLoading);

/** What an error is about. Each topic has one message, until whatever raised it clears it. */
export type Topic = 'network' | 'recipe' | 'picture' | 'action';

const errors = new Map<Topic, string>();

export function showError(topic: Topic, error?: unknown): void {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  if (error) errors.set(topic, error instanceof Error ? error.message : String(error));
  else errors.delete(topic);
  const textContent = [...new Set(errors.values())].join('\n');
  if (byId('error').textContent !== textContent)
    Object.assign(byId('error'), { hidden: !textContent, textContent });
}

/** Shows progress until the work ends, and its error if it fails. */
export async function report(topic: Topic, work: Promise<unknown>): Promise<void> {
  pending++;
  showProgress();
  showError(topic);
  await work.catch((error) => showError(topic, error));
  pending--;
  showProgress();
}

/** Confirms what was done, for a few seconds. */
export function announce(text: string): void {
  byId('notice').textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId('notice').textContent = ''), 6000);
}

export function showStats(
  amount: string,
  bytes: number,
  milliseconds: number,
  headers: Headers,
): void {
  const cached = /hit/.test(headers.get('Cache-Status') ?? '');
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
    ...entries.map(({ label, color, title = '' }) => {
      const swatch = element('i');
      swatch.style.background = color;
      return element('li', { title }, swatch, label);
    }),
  );
}
