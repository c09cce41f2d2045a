// A square of ground, framed on the planet and downloaded for an engine.
import { MathUtils } from 'three';
import type { OpenApi, Place, Recipe } from './api';
import { createForm } from './controls';
import { button, byId, spellPlace } from './dom';
import { download } from './exports';
import type { Pointer } from './pointer';
import { placeBeside } from './scene/camera';
import type { Viewer } from './scene/viewer';
import type { Session } from './session';
import { report, showError } from './status';

const DOTS_A_SIDE = 10;

function outlineOf(centre: Place, radians: number): Place[] {
  return Array.from({ length: DOTS_A_SIDE }, (_, i) => i / DOTS_A_SIDE - 0.5)
    .flatMap((along) => [
      [along, 0.5],
      [0.5, -along],
      [-along, -0.5],
      [-0.5, along],
    ])
    .map(([east, north]) => placeBeside(centre, east * radians, north * radians));
}

export function createWindow(
  api: OpenApi,
  session: Session,
  pointer: Pointer,
  viewer: Viewer | undefined,
): void {
  const section = byId<HTMLDetailsElement>('window'),
    values: Recipe = {};
  const engine = api.paths['/v2/terrain.zip'].get.parameters.find(({ name }) => name === 'engine')!;
  const size = {
    name: 'size',
    schema: { minimum: 10, maximum: 1e6 },
    description: 'Metres along a side. Left empty, it suits the view.',
  };
  createForm(byId('window-options'), [size, engine], values, () => {
    showError('action');
    show();
  });
  let centre = pointer.middle,
    /** The side, in radii, when none is given. */
    suited = 0;

  const frame = (): Recipe & Place => ({
    lat: +centre.lat.toFixed(5),
    lon: +centre.lon.toFixed(5),
    size: values.size ?? +(suited * session.picture!.planet.recipe.radius).toPrecision(2),
  });
  function show(): void {
    const { size } = frame(),
      radians = Number(size) / session.picture!.planet.recipe.radius;
    viewer?.mark('window', section.open && radians > 0 ? outlineOf(centre, radians) : []);
    byId('window-place').textContent =
      `${size} m round ${spellPlace(centre)}. Click the planet to move it.`;
  }
  function moveTo(place: Place): void {
    centre = place;
    suited = MathUtils.clamp(0.3 * (viewer?.camera.distanceTo(place) ?? 1), 4e-5, 0.08);
    show();
  }

  section.ontoggle = () => moveTo(pointer.middle);
  pointer.onChoose.push((place) => section.open && moveTo(place));
  session.on('settle', show);
  for (const resource of ['terrain.zip', 'terrain.glb', 'terrain.stl'])
    byId('window-downloads').append(
      button(resource, () => {
        const { source } = session.planet!,
          { month } = session;
        const options = {
          'terrain.zip': { month, engine: values.engine },
          'terrain.glb': { month },
        }[resource];
        void report('action', download(resource, { ...source, ...frame(), ...options }));
      }),
    );
}
