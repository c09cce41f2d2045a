// What lies round the picture: its title, the choice of view, and the camera's buttons and address.
import { readAddress, writeLook } from './address';
import { byId, element } from './dom';
import type { Camera } from './scene/camera';
import { VIEWS, type View } from './scene/views';
import type { Session } from './session';

export function createStage(session: Session, hasGlobe: boolean): void {
  const choices = (Object.entries(VIEWS) as [View, string][]).map(([view, label]) => {
    const choice = element('input', {
      type: 'radio',
      name: 'view',
      value: view,
      disabled: !hasGlobe,
      onchange: () => session.look(view, session.month),
    });
    byId('views').append(element('label', {}, choice, label));
    return choice;
  });
  session.on('change', () => {
    for (const choice of choices) {
      choice.checked = choice.value === session.view;
      choice.parentElement!.hidden =
        choice.value === 'koppen' && session.planet?.recipe.edition === 1;
    }
  });
  session.on('show', () => {
    const { planet, view } = session.picture!,
      { preset, seed } = planet.recipe;
    byId('title').textContent = `${preset} · ${seed}`;
    byId('about').textContent =
      session.presets.find(({ name }) => name === preset)?.description ?? '';
    document.title = `${seed} · planetd studio`;
    byId('flat').hidden = view !== 'map';
    byId('globe').hidden = byId('zoom').hidden = view === 'map';
  });
}

/** Once when pressed, and again and again while held. */
function whileHeld(button: HTMLElement, act: () => void): void {
  let timer = 0;
  button.onpointerdown = () => {
    act();
    clearInterval(timer);
    timer = setInterval(act, 40);
  };
  button.onpointerup = button.onpointerleave = button.onpointercancel = () => clearInterval(timer);
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = ({ detail }) => detail === 0 && act();
}

export function followCamera(session: Session, camera: Camera): void {
  let timer = 0;
  function showButtons(): void {
    byId('land').textContent = camera.isLow ? 'Orbit' : 'Land';
    byId('forward').hidden = byId('backward').hidden = !camera.isLow;
  }
  camera.onMove.push(() => {
    showButtons();
    clearTimeout(timer);
    // Browsers limit how often the address may change.
    timer = setTimeout(() => writeLook({ ...camera.viewpoint }), 300);
  });
  addEventListener('popstate', () => clearTimeout(timer));
  session.on('open', () => {
    camera.restore(readAddress(), session.planet!.recipe.radius);
    showButtons();
  });
  byId('zoom-in').onclick = () => camera.zoom(0.4);
  byId('zoom-out').onclick = () => camera.zoom(2.5);
  byId('land').onclick = () => camera.flyTo(camera.place, camera.isLow ? undefined : 0);
  whileHeld(byId('forward'), () => camera.walk(0, 0.4));
  whileHeld(byId('backward'), () => camera.walk(0, -0.4));
}
