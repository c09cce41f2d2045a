// The figures of the place that is pointed at, always for the planet on the screen.
import { fetchJson, of, type Place, type Sample } from './api';
import { brief, byId, spaced, spellPlace } from './dom';
import type { Pointer } from './pointer';
import { Latest } from './requests';
import type { Session } from './session';

const metres = (length: number): string => `${brief(length, Math.abs(length) < 1000 ? 3 : 5)} m`;

const spell = (place: Place, point: Sample): string =>
  [
    spellPlace(place),
    spaced(point.biome),
    point.water > 0 ? `${metres(point.water)} deep` : `${metres(point.height)} high`,
    `${point.temperature.toFixed(1)} °C`,
    `moisture ${point.moisture.toFixed(2)}`,
    ...(point.koppen ? [point.koppen] : []),
  ].join(' · ');

export function createReadout(session: Session, pointer: Pointer): void {
  const reading = new Latest(),
    line = byId('readout');
  let place: Place | undefined,
    /** The last pointing, kept until there is a planet to find it on. */
    find: (() => Place | undefined) | undefined;

  function read(): void {
    reading
      .run(async (signal) => {
        const { picture } = session;
        if (!picture) return;
        const found = find?.() ?? place;
        find = undefined;
        if (!found) return;
        // The place that is printed is the one that is sampled.
        const asked = (place = { lat: +found.lat.toFixed(5), lon: +found.lon.toFixed(5) });
        const request = of(picture.planet, 'sample', { ...asked, month: picture.month }),
          { samples } = await fetchJson<{ samples: Sample[] }>(...request, signal);
        if (picture === session.picture) line.textContent = spell(asked, samples[0]);
      })
      .catch((error) => error.name === 'AbortError' || (line.textContent = error.message));
  }

  pointer.onHover.push((finder) => {
    find = finder;
    read();
  });
  session.on('show', () => {
    if (place) line.textContent = spellPlace(place);
    read();
  });
}
