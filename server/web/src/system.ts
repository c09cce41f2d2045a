// A star system, any of whose bodies can be opened.
import { fetchJson } from './api';
import { brief, byId, spaced } from './dom';
import { randomSeed, Shelf } from './gallery';
import { recipeOfId } from './recipes';
import { whileOpen } from './sections';
import type { Session } from './session';
import { report } from './status';

interface Body {
  name: string;
  id: string;
  kind: string;
  radius: number;
  gravity: number;
  moons?: Body[];
}

interface System {
  star: { name: string; class: string; luminosity: number };
  bodies: Body[];
}

export function createSystem(session: Session): void {
  const shelf = new Shelf(byId('bodies')),
    field = byId<HTMLInputElement>('system-seed');
  let shownSeed: string | undefined;

  const itemFor = ({ name, id, kind, radius, gravity }: Body, parent?: Body) => ({
    id,
    label: name,
    title: `${parent ? `A moon of ${parent.name}` : 'A planet'}: ${spaced(kind)}, ${brief(radius / 1000)} km in radius, ${brief(gravity, 2)} m/s²`,
    pick() {
      shelf.choose(name);
      void report(
        'action',
        recipeOfId(id).then((recipe) => session.change(recipe)),
      );
    },
  });

  // The system keeps its seed while its bodies, which have their own, are opened.
  const refill = whileOpen('system', session, async (planet, signal) => {
    const seed = (field.value ||= planet.recipe.seed);
    if (seed === shownSeed) return;
    const { star, bodies } = await fetchJson<System>('system.json', { seed }, signal);
    shownSeed = seed;
    byId('star').textContent =
      `${star.name}, of class ${star.class}, gives ${brief(star.luminosity, 2)} of the Sun's light. ` +
      'Its planets, from the inside out, each followed by its moons:';
    shelf.fill(
      bodies.flatMap((body) => [
        itemFor(body),
        ...(body.moons ?? []).map((moon) => itemFor(moon, body)),
      ]),
    );
  });
  field.onchange = refill;
  byId('other-system').onclick = () => {
    field.value = randomSeed();
    refill();
  };
}
