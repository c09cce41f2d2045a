// Holds the recipe, and keeps the address bar, the controls and the picture in step with it.
import { pushAddress, readAddress } from './address';
import {
  fetchOpenApi,
  PlanetError,
  planets,
  type OpenApi,
  type Planet,
  type Preset,
  type Recipe,
} from './api';
import { createGroups, type Control } from './controls';
import { byId, element } from './dom';
import { createExports } from './exports';
import { Gallery, randomSeed } from './gallery';
import { Loader } from './loader';
import { Pointing } from './pointing';
import { Viewer } from './scene/viewer';
import { legendFor, VIEWS, type View } from './scene/views';
import { report, showError, showLegend, showTiles } from './status';

/** Without WebGL there is only the flat map. */
function createViewer(): Viewer | undefined {
  try {
    return new Viewer(byId('globe'), showError, showTiles);
  } catch {
    return undefined;
  }
}

class Studio {
  private recipe: Recipe = {};
  private viewer = createViewer();
  private view: View = this.viewer ? 'color' : 'map';
  private loader = new Loader(this.viewer, (planet, error) => this.showResult(planet, error));
  private controls: Map<string, Control>;
  private gallery: Gallery;
  private pointing: Pointing;

  constructor(
    private api: OpenApi,
    private presets: Preset[],
  ) {
    const adjustable = Object.values(api.components.parameters).filter(
      (parameter) =>
        !['id', 'seed', 'preset', 'edition'].includes(parameter.name) && !parameter['x-edition'],
    );
    this.controls = createGroups(byId('controls'), adjustable, (name, value, committed) =>
      this.set(name, value, committed),
    );
    this.gallery = new Gallery(
      presets,
      (preset) => this.change({ seed: this.recipe.seed, preset }),
      (seed) => this.set('seed', seed),
    );
    this.pointing = new Pointing(api, this.viewer, (stroke) =>
      this.set('strokes', [...this.strokes, stroke]),
    );
    createExports(api, () => this.recipe);
    byId('seed').onchange = () =>
      this.set('seed', byId<HTMLInputElement>('seed').value || undefined);
    byId('random').onclick = () => this.set('seed', randomSeed());
    byId('undo').onclick = () =>
      this.set('strokes', this.strokes.length > 1 ? this.strokes.slice(0, -1) : undefined);
    for (const [view, label] of Object.entries(VIEWS) as [View, string][]) {
      const choice = element('input', {
        type: 'radio',
        name: 'view',
        checked: view === this.view,
        disabled: !this.viewer,
        onchange: () => this.refresh(true, view),
      });
      byId('views').append(element('label', {}, choice, label));
    }
    addEventListener('popstate', () => this.followAddress());
  }

  private get strokes(): unknown[] {
    return Array.isArray(this.recipe.strokes) ? this.recipe.strokes : [];
  }

  followAddress(): void {
    const named = readAddress(
      (name) => name !== 'id' && Object.hasOwn(this.api.components.parameters, name),
    );
    this.recipe = Object.keys(named).length > 0 ? named : { seed: '3' };
    this.refresh(true);
  }

  private set(name: string, value: unknown, committed = true): void {
    const rival = { ocean: 'sea_level', sea_level: 'ocean' }[name];
    this.change(
      { seed: '0', ...this.recipe, ...(rival && { [rival]: undefined }), [name]: value },
      committed,
    );
  }

  private change(recipe: Recipe, committed = true): void {
    this.recipe = Object.fromEntries(
      Object.entries({ ...recipe, seed: recipe.seed ?? '0' }).filter(
        ([, value]) => value !== undefined,
      ),
    );
    if (committed) pushAddress(this.recipe);
    this.refresh(committed);
  }

  private refresh(committed: boolean, view = this.view): void {
    const wanted = String(
      this.recipe.preset ?? this.api.components.parameters.preset.schema?.default,
    ).toLowerCase();
    const preset = this.presets.find(({ name }) => name === wanted) ?? {
      name: wanted,
      description: '',
      recipe: { seed: '0' },
    };
    const values: Recipe = {
        ...preset.recipe,
        ...('sea_level' in this.recipe && { ocean: undefined }),
        ...this.recipe,
      },
      seed = String(values.seed);
    this.view = view;
    this.controls.forEach((control, name) => control.show(values[name]));
    this.gallery.show(preset.name, seed);
    byId<HTMLInputElement>('seed').value = seed;
    byId('title').textContent = `${preset.name} · ${seed}`;
    byId('about').textContent = preset.description;
    document.title = `${seed} · planetd studio`;
    byId('flat').hidden = view !== 'map';
    byId('globe').hidden = byId('zoom').hidden = view === 'map';
    this.loader.load(this.recipe, view, committed);
  }

  private showResult(planet?: Planet, error?: unknown): void {
    const blamed = error instanceof PlanetError ? error.parameter?.split(/[.[]/)[0] : undefined;
    this.controls.forEach(({ field }, name) => (field.ariaInvalid = String(name === blamed)));
    showError(error);
    this.pointing.planet = planet ?? this.pointing.planet;
    if (planet) showLegend(legendFor(this.view, planet));
    this.pointing.stand();
  }
}

async function start(): Promise<void> {
  const [api, { presets }] = await Promise.all([
    fetchOpenApi(),
    planets.json<{ presets: Preset[] }>('presets'),
  ]);
  new Studio(api, presets).followAddress();
}

void report(start());
