// Thumbnails of presets and of seeds.
import { planets, type Preset, type Recipe } from './api';
import { byId, element } from './dom';

const SYLLABLES = 'ka to ri ven sol mi dra eo lu nar is tha qui or ze bel an yu'.split(' ');

export function randomSeed(): string {
  const [a, b, c, number] = crypto.getRandomValues(new Uint16Array(4));
  return `${[a, b, c].map((pick) => SYLLABLES[pick % SYLLABLES.length]).join('')}-${number % 100}`;
}

function thumbnail(label: string, recipe: Recipe, onclick: () => void): HTMLButtonElement {
  const src = planets.url('preview.png', { ...recipe, width: 112, clouds: false });
  return element(
    'button',
    { onclick, value: label },
    element('img', { src, alt: '', loading: 'lazy' }),
    label,
  );
}

export class Gallery {
  private seeds = Array.from({ length: 10 }, (_, i) => String(i + 1));
  private preset = '';

  constructor(
    presets: Preset[],
    pickPreset: (name: string) => void,
    private pickSeed: (seed: string) => void,
  ) {
    byId('presets').append(
      ...presets.map(({ name, description }) =>
        Object.assign(
          thumbnail(name, { preset: name, seed: 5, lon: -60 }, () => pickPreset(name)),
          { title: description },
        ),
      ),
    );
    byId('more-seeds').onclick = () => {
      this.seeds = this.seeds.map(randomSeed);
      this.showSeeds();
    };
  }

  private showSeeds(): void {
    byId('seeds').replaceChildren(
      ...this.seeds.map((seed) =>
        thumbnail(seed, { preset: this.preset, seed }, () => this.pickSeed(seed)),
      ),
    );
  }

  show(preset: string, seed: string): void {
    if (preset !== this.preset) {
      this.preset = preset;
      this.showSeeds();
    }
    for (const [id, chosen] of [
      ['presets', preset],
      ['seeds', seed],
    ])
      for (const button of byId(id).querySelectorAll('button'))
        button.ariaPressed = String(button.value === chosen);
  }
}
