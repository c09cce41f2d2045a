// The month on show, and a chart of one place's year.
import { fetchJson, of, type Place } from './api';
import { createControl } from './controls';
import { byId, element, spellPlace } from './dom';
import type { Pointer } from './pointer';
import { whileOpen } from './sections';
import type { Session } from './session';
import { showError } from './status';

interface Weather {
  temperature: number;
  rain: number;
}

interface Climate extends Weather {
  koppen: string;
  description: string;
  months: Weather[];
}

/** A column for each month: its temperature over a dot, and its rain under a bar. */
function chartOf(months: Weather[]): HTMLElement[] {
  const temperatures = months.map(({ temperature }) => temperature),
    coldest = Math.min(...temperatures);
  const span = Math.max(Math.max(...temperatures) - coldest, 10),
    wettest = Math.max(...months.map(({ rain }) => rain), 50);
  return months.map(({ temperature, rain }, i) => {
    const warmth = element('b', {}, String(Math.round(temperature))),
      bar = element('i');
    warmth.style.bottom = `${55 + (32 * (temperature - coldest)) / span}%`;
    bar.style.height = `${(30 * rain) / wettest}%`;
    const title = `Month ${i + 1}: ${temperature.toFixed(1)} °C, ${Math.round(rain)} mm`;
    const figures = [Math.round(rain), 'JFMAMJJASOND'[i]].map((text) =>
      element('span', {}, `${text}`),
    );
    return element('li', { title, ariaLabel: title }, warmth, bar, ...figures);
  });
}

export function createSeasons(session: Session, pointer: Pointer): void {
  const control = createControl(
    {
      name: 'month',
      schema: { type: 'integer', minimum: 0, maximum: 12 },
      description: '1 is the northern winter, and 0 the whole year.',
    },
    (_, value = 0, gesture) => {
      const month = Number(value);
      if (Number.isInteger(month) && month >= 0 && month <= 12)
        session.look(session.view, month || undefined, gesture?.moving);
      else showError('action', `month: "${value}" must be a whole number from 0 to 12.`);
    },
  );
  byId('month').append(control.node);
  control.show(session.month ?? 0);
  session.on('change', () => control.show(session.month ?? 0));

  let chosen: Place | undefined;
  const refill = whileOpen('seasons', session, async (planet, signal) => {
    const { lat, lon } = chosen ?? pointer.middle,
      place = { lat: +lat.toFixed(5), lon: +lon.toFixed(5) };
    const year = await fetchJson<Climate>(...of(planet, 'climate.json', place), signal);
    byId('chart').replaceChildren(...chartOf(year.months));
    byId('chart-caption').textContent =
      `${spellPlace(place)}: ${year.koppen}, ${year.description}. ` +
      `${year.temperature.toFixed(1)} °C, and ${Math.round(year.rain)} mm of rain a year.`;
  });
  pointer.onChoose.push((place) => {
    chosen = place;
    refill();
  });
}
