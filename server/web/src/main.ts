// Puts the studio together. A planet is shown before the API's large description is fetched.
import { fetchOpenApi, fetchPresets } from './api';
import { createBrush } from './brush';
import { byId } from './dom';
import { createEditors } from './editors';
import { createExports } from './exports';
import { createGallery, randomSeed } from './gallery';
import { Loader } from './loader';
import { createOwnWorld } from './own-world';
import { createPanel } from './panel';
import { createPlaces } from './places';
import { Pointer } from './pointer';
import { createReadout } from './readout';
import { Viewer } from './scene/viewer';
import { createSeasons } from './seasons';
import { followEdition } from './sections';
import { Session } from './session';
import { createStage, followCamera } from './stage';
import { showError, showTiles } from './status';
import { createSystem } from './system';
import { createWindow } from './window';

/** Without WebGL there is only the flat map. */
function createViewer(): Viewer | undefined {
  try {
    return new Viewer(byId('globe'), (error) => showError('picture', error), showTiles);
  } catch {
    return undefined;
  }
}

function createSeedField(session: Session): void {
  const field = byId<HTMLInputElement>('seed');
  let shown: unknown;
  field.onchange = () => session.set('seed', field.value || '0');
  byId('random').onclick = () => session.set('seed', randomSeed());
  session.on('change', () => {
    const isAtFault = session.refusal?.path === 'seed',
      { seed } = (isAtFault ? session.refusal! : session).recipe;
    if (seed !== shown) field.value = String((shown = seed));
    field.ariaInvalid = String(isAtFault);
  });
}

async function start(): Promise<void> {
  const viewer = createViewer(),
    session = new Session(await fetchPresets(), new Loader(viewer)),
    pointer = new Pointer(viewer);
  createStage(session, Boolean(viewer));
  createSeedField(session);
  createReadout(session, pointer);
  if (viewer) followCamera(session, viewer.camera);
  session.followAddress();
  await new Promise<void>((resolve) => session.on('show', resolve));
  const api = await fetchOpenApi();
  byId('tools').hidden = false;
  createPanel(api, session);
  createGallery(api, session);
  createBrush(api, session, pointer, viewer);
  createEditors(session);
  createSeasons(session, pointer);
  createOwnWorld(session);
  createSystem(session);
  createWindow(api, session, pointer, viewer);
  if (viewer) createPlaces(session, viewer.camera);
  else byId('places').remove();
  followEdition(session);
  createExports(api, session, viewer?.camera);
}

start().catch((error) => showError('action', error));
