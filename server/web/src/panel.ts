// The recipe's controls, in one collapsible section for each of the API's groups.
import type { OpenApi, Parameter, Planet, Recipe } from './api';
import { blame, createControl, type Control } from './controls';
import { byId, element } from './dom';
import { listIn } from './recipes';
import type { Session } from './session';

const ELSEWHERE = ['id', 'seed', 'preset', 'sketch'];

/** Whether the parameter can change this planet. `layers` are the preset's and the user's. */
function matters(parameter: Parameter, { recipe, ocean }: Planet, layers: Recipe[]): boolean {
  const { name, 'x-group': group, 'x-edition': since = 1 } = parameter;
  if (since > recipe.edition) return false;
  if (group === 'Tectonics') return layers.some(({ type }) => type === 'plates');
  if (group === 'Noise' && name !== 'octaves') return layers.some(({ main }) => main);
  if (group === 'Clouds')
    return recipe.pressure !== 0 && (name === 'cloud_min' || recipe.cloud_min < 1);
  return name !== 'rivers' || recipe.edition > 1 || ocean > 0;
}

export function createPanel(api: OpenApi, session: Session): void {
  const sections = new Map<string, HTMLElement>(),
    controls = new Map<Parameter, Control>();
  for (const parameter of Object.values(api.components.parameters)) {
    if (ELSEWHERE.includes(parameter.name)) continue;
    const group = parameter['x-group'] ?? '',
      control = createControl(parameter, (...change) => session.set(...change));
    const section =
      sections.get(group) ??
      byId('controls').appendChild(element('details', {}, element('summary', {}, group)));
    sections.set(group, section);
    section.append(control.node);
    controls.set(parameter, control);
  }

  function show(): void {
    const { recipe, planet, refusal } = session,
      blamed = refusal?.fromBrush ? undefined : refusal?.path.split(/[.[]/)[0];
    if (!planet) return;
    const preset = session.presets.find(({ name }) => name === planet.recipe.preset),
      layers = [...(preset?.layers ?? []), ...listIn(planet.recipe, 'layers')];
    for (const [parameter, control] of controls) {
      const { name } = parameter,
        isAtFault = name === blamed;
      control.show((isAtFault ? refusal!.recipe : recipe)[name], planet.recipe[name]);
      control.node.hidden = !isAtFault && !(name in recipe) && !matters(parameter, planet, layers);
    }
    for (const section of sections.values())
      section.hidden = !section.querySelector('.control:not([hidden])');
    for (const [{ name }, { field }] of controls) blame(field, name === blamed);
  }
  session.on('change', show);
  show();
}
