// Thumbnails of presets and of seeds.
import { fetchFile, type OpenApi, type Recipe } from './api';
import { byId, element } from './dom';
import { isSame, merged, withoutChanges, withPreset } from './recipes';
import { OPENING_PLACE } from './scene/camera';
import type { Session } from './session';

const SYLLABLES = 'ka to ri ven sol mi dra eo lu nar is tha qui or ze bel an yu'.split(' ');

export function randomSeed(): string {
  const [a, b, c, number] = crypto.getRandomValues(new Uint16Array(4));
  return `${[a, b, c].map((pick) => SYLLABLES[pick % SYLLABLES.length]).join('')}-${number % 100}`;
}

/** Its pictures load one at a time, and only while it is in view, so the planet comes first. */
export class Shelf {
  private waiting: [HTMLImageElement, string, Recipe][] = [];
  private loading?: AbortController;
  private inView = false;

  constructor(private node: HTMLElement) {
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1)!.isIntersecting;
      void this.load();
    }).observe(node);
  }

  fill(
    items: { label: string; title?: string; id?: string; recipe?: Recipe; pick(): void }[],
  ): void {
    this.loading?.abort();
    this.loading = undefined;
    this.waiting = [];
    this.node.querySelectorAll('img').forEach(({ src }) => URL.revokeObjectURL(src));
    this.node.replaceChildren(
      ...items.map(({ label, title = '', id, recipe = {}, pick }) => {
        const image = element('img', { alt: '' });
        this.waiting.push([image, id ? `p/${id}/preview.png` : 'preview.png', recipe]);
        return element('button', { onclick: pick, value: label, title }, image, label);
      }),
    );
    void this.load();
  }

  choose(value: unknown): void {
    for (const button of this.node.querySelectorAll('button'))
      button.ariaPressed = String(button.value === value);
  }

  private async load(): Promise<void> {
    if (this.loading) return;
    const { signal } = (this.loading = new AbortController());
    while (this.inView && this.waiting.length > 0) {
      const [image, resource, recipe] = this.waiting.shift()!;
      // A thumbnail that is refused stays blank: choosing it says why.
      await fetchFile(resource, { ...recipe, width: 112, clouds: false }, signal).then(
        ({ blob }) => (image.src = URL.createObjectURL(blob)),
        () => {},
      );
      if (signal.aborted) return;
    }
    this.loading = undefined;
  }
}

export function createGallery(api: OpenApi, session: Session): void {
  const presets = new Shelf(byId('presets')),
    seeds = new Shelf(byId('seeds'));
  const editions = api.components.parameters.preset['x-keyword-editions'] ?? {};
  let names = Array.from({ length: 10 }, (_, i) => String(i + 1)),
    shelved: Recipe = {};

  const fillPresets = (edition: number): void =>
    presets.fill(
      session.presets
        .filter(({ name }) => (editions[name] ?? 1) <= edition)
        .map(({ name, description }) => ({
          label: name,
          title: description,
          recipe: { ...withoutChanges({ seed: 5, preset: name, edition }), lon: -60 },
          pick: () => session.change(withPreset(session.recipe, name)),
        })),
    );
  const fillSeeds = (): void =>
    seeds.fill(
      names.map((seed) => ({
        label: seed,
        recipe: { ...shelved, seed, ...OPENING_PLACE },
        pick: () => session.set('seed', seed),
      })),
    );

  function show(): void {
    const { source, recipe } = session.picture!.planet,
      last = shelved;
    shelved = merged(source, { seed: undefined, edition: recipe.edition });
    if (shelved.edition !== last.edition) fillPresets(recipe.edition);
    if (!isSame(shelved, last)) fillSeeds();
    presets.choose(recipe.preset);
    seeds.choose(recipe.seed);
    byId('reset').hidden = Object.entries(source).every(
      ([name, value]) => String(value) === String(withoutChanges(source)[name]),
    );
  }

  byId('reset').onclick = () => session.change(withoutChanges(session.recipe));
  byId('more-seeds').onclick = () => {
    names = names.map(randomSeed);
    fillSeeds();
  };
  session.on('settle', show);
  show();
}
