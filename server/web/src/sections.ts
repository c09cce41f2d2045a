// The side panel's sections that fetch something, which they do only while they are open.
import type { Planet } from './api';
import { byId } from './dom';
import { Latest } from './requests';
import type { Session } from './session';
import { report } from './status';

/** Runs `fill` when the section opens, and again for each new planet or call of the result. */
export function whileOpen(
  id: string,
  session: Session,
  fill: (planet: Planet, signal: AbortSignal) => Promise<void>,
): () => void {
  const section = byId<HTMLDetailsElement>(id),
    filling = new Latest();
  let filledFor: Planet | undefined;
  function refill(): void {
    const planet = (filledFor = session.picture!.planet);
    if (section.open && !section.hidden)
      void report(
        'action',
        filling.run((signal) => fill(planet, signal)),
      );
  }
  section.ontoggle = refill;
  session.on('settle', () => filledFor === session.picture!.planet || refill());
  return refill;
}

/** Hides what needs edition 2 from a planet of edition 1. */
export function followEdition(session: Session): void {
  function show(): void {
    for (const node of document.querySelectorAll<HTMLElement>('.edition-2'))
      node.hidden = session.planet?.recipe.edition === 1;
  }
  session.on('change', show);
  show();
}
