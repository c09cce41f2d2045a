// Named places to fly to.
import { fetchJson, of, type Place } from './api';
import { button, byId, element } from './dom';
import type { Camera } from './scene/camera';
import { whileOpen } from './sections';
import type { Session } from './session';
import { announce } from './status';

type Named = Place & { name: string };
type Feature = Named & { kind: string; area: number; peak?: Named };

const HEADINGS: Record<string, string> = {
  site: 'Sites, to stand on',
  range: 'Peaks',
  lake: 'Lakes',
  landmass: 'Lands',
  sea: 'Seas',
};

/** Radii over a summit from which its range is seen well. */
const OVER_PEAK = 1.2e-4;

export function createPlaces(session: Session, camera: Camera): void {
  whileOpen('places', session, async (planet, signal) => {
    byId('place-list').replaceChildren();
    const options = { kinds: 'range,lake,landmass,sea', count: 20, geometry: 'point' };
    const [{ features }, { sites }] = await Promise.all([
      fetchJson<{ features: { properties: Feature }[] }>(
        ...of(planet, 'atlas.geojson', options),
        signal,
      ),
      fetchJson<{ sites: Named[] }>(...of(planet, 'sites.json', { count: 5 }), signal),
    ]);
    const places = [
      ...sites.map((site) => ({ ...site, kind: 'site', metres: 0 })),
      ...features.map(({ properties: { peak, ...feature } }) => ({
        ...feature,
        ...peak,
        metres: peak ? OVER_PEAK * planet.recipe.radius : 1.5 * Math.sqrt(feature.area),
      })),
    ];
    const rows = Object.entries(HEADINGS).flatMap(([wanted, heading]) => {
      const buttons = places
        .filter(({ kind }) => kind === wanted)
        .map((place) =>
          button(place.name, () => {
            if (session.view === 'map') session.look('color', session.month);
            camera.flyTo(place, place.metres);
            announce(place.name);
          }),
        );
      const row = element('div', { className: 'row' }, ...buttons);
      return buttons.length > 0 ? [element('h2', {}, heading), row] : [];
    });
    byId('place-list').replaceChildren(...(rows.length > 0 ? rows : ['Nothing here has a name.']));
  });
}
