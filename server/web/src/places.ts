// Named places to fly to.
import { MathUtils } from 'three';
import { fetchJson, of, type Place } from './api';
import { button, byId, element } from './dom';
import { placeBeside, type Camera } from './scene/camera';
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

/** In radii: a summit is seen from this high, and from this far back. */
const OVER_PEAK = 2.4e-4,
  SHORT_OF_PEAK = 9e-4;

export function createPlaces(session: Session, camera: Camera): void {
  whileOpen('places', session, async (planet, signal) => {
    byId('place-list').replaceChildren('Surveying the planet…');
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
            const heading = MathUtils.degToRad(camera.viewpoint.heading),
              back = wanted === 'range' ? -SHORT_OF_PEAK : 0;
            camera.flyTo(
              placeBeside(place, back * Math.sin(heading), back * Math.cos(heading)),
              place.metres,
            );
            announce(place.name);
          }),
        );
      const row = element('div', { className: 'row' }, ...buttons);
      return buttons.length > 0 ? [element('h2', {}, heading), row] : [];
    });
    byId('place-list').replaceChildren(...(rows.length > 0 ? rows : ['Nothing here has a name.']));
  });
}
