// Small editors for layers and palettes, over the fields that hold their JSON.
import type { Recipe } from './api';
import { button, element } from './dom';
import { isSame, listIn } from './recipes';
import type { Session } from './session';

const LAYERS: Record<string, Recipe> = {
  Volcanoes: { type: 'brushes', brush: ['volcano'], count: 40, size: 8, weight: 0.6 },
  Craters: { type: 'craters', weight: 0.4 },
  'Ridges on land': {
    type: 'noise',
    fractal: 'ridged',
    frequency: 8,
    weight: 0.2,
    mask: { by: 'height' },
  },
  Terraces: { type: 'noise', terraces: 6, weight: 0.4 },
  'Polar highlands': { type: 'noise', weight: 0.1, offset: 0.4, mask: { by: 'latitude' } },
};

const PALETTES: Record<string, Recipe> = {
  Atlas: { land: ['#78a868', '#e0d090', '#a07048', '#ffffff'], sea: ['#a8d8f0', '#3868a8'] },
  Autumn: { land: ['#d8b070', '#b85820', '#682818', '#f0e8e0'], sea: ['#409098', '#102840'] },
  Alien: {
    land: ['#e0b0d0', '#8040a0', '#302060', '#d0f0ff'],
    sea: ['#50e0b0', '#084040'],
    atmosphere: '#e090c0',
  },
};

const row = (...children: (Node | string)[]): HTMLElement =>
  element('div', { className: 'row' }, ...children);

const examples = (among: Record<string, Recipe>, prefix: string, use: (example: Recipe) => void) =>
  row(...Object.entries(among).map(([name, example]) => button(prefix + name, () => use(example))));

function layerRows(session: Session): HTMLElement[] {
  function replace(index: number, ...replacement: Recipe[]): void {
    const layers = listIn(session.recipe, 'layers').toSpliced(index, 1, ...replacement);
    session.set('layers', layers.length > 0 ? layers : undefined);
  }
  const rows = listIn(session.planet!.source, 'layers').map((layer, i) => {
    const weight = element('input', {
      type: 'text',
      size: 5,
      placeholder: 'weight',
      ariaLabel: `Weight of layer ${i + 1}`,
      value: String(layer.weight ?? ''),
      onchange: () => replace(i, { ...layer, weight: weight.value.trim() || undefined }),
    });
    return row(
      element('span', {}, `${i + 1}. ${layer.type}`),
      weight,
      button('Remove', () => replace(i)),
    );
  });
  return [...rows, examples(LAYERS, '+ ', (layer) => replace(Infinity, layer))];
}

function paletteRows(session: Session): HTMLElement[] {
  const given = session.planet!.source.palette,
    palette = (Array.isArray(given) ? { land: given } : (given ?? {})) as Record<string, unknown>;
  // Stops with an `at`, and colours in other spellings, are left to the JSON.
  const wellsOf = (name: string, colors: unknown[]): HTMLElement[] =>
    colors.flatMap((value, i) => {
      if (typeof value !== 'string' || !/^#[\da-f]{6}$/i.test(value)) return [];
      const well = element('input', {
        type: 'color',
        value,
        ariaLabel: `${name} colour ${i + 1}`,
        onchange: () =>
          session.set('palette', {
            ...palette,
            [name]: Array.isArray(palette[name]) ? colors.with(i, well.value) : well.value,
          }),
      });
      return [well];
    });
  const rows = Object.entries(palette)
    .map(([name, colors]) => row(element('span', {}, name), ...wellsOf(name, [colors].flat())))
    .filter(({ children }) => children.length > 1);
  const choices = examples(PALETTES, '', (example) => session.set('palette', example));
  if (given) choices.append(button("The preset's", () => session.set('palette', undefined)));
  return [...rows, choices];
}

export function createEditors(session: Session): void {
  for (const [name, rowsOf] of Object.entries({ layers: layerRows, palette: paletteRows })) {
    const editor = element('div', { className: 'editor' });
    let shown: unknown = null;
    function show(): void {
      const value = session.planet!.source[name];
      if (!isSame(value, shown)) editor.replaceChildren(...rowsOf(session));
      shown = value;
    }
    document.getElementById(`control-${name}`)!.before(editor);
    session.on('change', show);
    show();
  }
}
