// The studio's state. Everything else reads it, asks it for changes, and listens to it.
import { readAddress, writeLook, writeRecipe } from './address';
import { fetchPlanet, PlanetError, save, type Planet, type Preset, type Recipe } from './api';
import type { Loader } from './loader';
import { isSame, listIn, mended, OPENING, recipeOfLink, withValue } from './recipes';
import { Latest } from './requests';
import { VIEWS, type Picture, type View } from './scene/views';
import type { Gesture } from './slider';
import { report, showError } from './status';

/** Browsers drop an address of 2 MB, and escaping makes a recipe longer. */
const LONGEST_RECIPE = 1e6;

/**
 * `change`: any of the state. `open`: a link's planet has been accepted. `show`: another picture
 * is on the screen. `settle`: one is, and no slider is moving.
 */
type Happening = 'change' | 'open' | 'show' | 'settle';

export class Session {
  /** What the user has asked for, less whatever was refused. */
  recipe: Recipe = OPENING;
  /** The last planet that the server accepted. Only these reach the address. */
  planet?: Planet;
  picture?: Picture;
  /** The path of the value that was last refused, and the recipe that held it. */
  refusal?: { path: string; recipe: Recipe; fromBrush: boolean };
  view: View = 'color';
  month?: number;
  private events = new EventTarget();
  private loads = new Latest();
  private moving = false;
  private painted = false;
  /** A link that is not yet read, and whether the recipe is one that has just come from a link. */
  private link?: Record<string, unknown>;
  private opening = false;
  /** The gestures behind the recipe, if it is not yet in the address, and behind the address. */
  private unwritten?: symbol;
  private written?: symbol;

  constructor(
    readonly presets: Preset[],
    private loader: Loader,
  ) {
    addEventListener('popstate', () => this.followAddress());
  }

  on(happening: Happening, listener: () => void): void {
    this.events.addEventListener(happening, listener);
  }

  followAddress(): void {
    const link = (this.link = readAddress()),
      month = Number(link.month);
    this.view = Object.hasOwn(VIEWS, String(link.view)) ? (link.view as View) : 'color';
    this.month = Number.isInteger(month) && month >= 1 && month <= 12 ? month : undefined;
    this.unwritten = this.written = undefined;
    this.painted = false;
    this.loads.abort();
    this.refuse();
    this.load();
  }

  set(name: string, value: unknown, gesture?: Gesture): void {
    this.change(withValue(this.recipe, name, value), gesture);
  }

  change(recipe: Recipe, gesture?: Gesture): void {
    this.recipe = { seed: '0', ...recipe };
    this.link = undefined;
    this.opening = this.painted = false;
    this.unwritten = gesture?.id ?? Symbol();
    this.refuse();
    this.load(gesture?.moving);
  }

  addStroke(stroke: Recipe): void {
    this.set('strokes', [...listIn(this.recipe, 'strokes'), stroke]);
    this.painted = true;
  }

  look(view: View, month: number | undefined, moving = false): void {
    this.view = view;
    this.month = month;
    if (!moving) writeLook({ view: view === 'color' ? undefined : view, month });
    this.load(moving);
  }

  /** Puts a short id in the address, in place of the recipe. */
  async shorten(): Promise<void> {
    const { planet } = this,
      id = await save(planet!.source);
    if (planet !== this.planet) throw new Error('The planet changed while it was being saved.');
    writeRecipe({ id }, false);
  }

  private emit(happening: Happening): void {
    this.events.dispatchEvent(new Event(happening));
  }

  private refuse(error?: PlanetError): void {
    this.refusal = error && {
      path: error.parameter ?? '',
      recipe: this.recipe,
      fromBrush: this.painted,
    };
    showError('recipe', error);
  }

  private load(moving = false): void {
    this.moving = moving;
    this.loader.stopRefining();
    showError('action');
    this.emit('change');
    void report(
      'picture',
      this.loads.run((signal) => this.draw(signal)),
    );
  }

  private async draw(signal: AbortSignal): Promise<void> {
    if (this.link) await this.readLink(this.link, signal);
    const planet = await this.accept(signal);
    if (!planet) return;
    const isCurrent = (): boolean => planet.source === this.recipe && !this.moving;
    this.planet = planet;
    if (isCurrent()) this.record(planet);
    if (planet.recipe.edition === 1) this.month = undefined;
    if (this.view === 'koppen' && planet.recipe.edition === 1) this.view = 'color';
    if (!this.loader.viewer) this.view = 'map';
    this.emit('change');
    const picture: Picture = { planet, view: this.view, month: this.month };
    await this.loader.showCoarse(picture, signal);
    this.picture = picture;
    this.emit('show');
    if (!isCurrent() || picture.view !== this.view || picture.month !== this.month) return;
    void report('picture', this.loader.refine(picture));
    this.emit('settle');
  }

  private async readLink(link: Record<string, unknown>, signal: AbortSignal): Promise<void> {
    const recipe = await recipeOfLink(link, this.presets, signal).catch((error) => {
      if (!(error instanceof PlanetError)) throw error;
      this.refuse(error);
      return OPENING;
    });
    if (this.link !== link) return;
    this.recipe = recipe;
    this.link = undefined;
    this.opening = true;
  }

  /** Takes refused values out of the recipe until the server accepts it. */
  private async accept(signal: AbortSignal): Promise<Planet | undefined> {
    for (;;) {
      const { recipe, planet } = this;
      if (planet && isSame(recipe, planet.source)) return Object.assign(planet, { source: recipe });
      try {
        return await fetchPlanet(recipe, signal);
      } catch (error) {
        const fallback = (!this.opening && planet?.source) || { seed: '0', edition: 2 };
        if (!(error instanceof PlanetError) || isSame(recipe, fallback)) throw error;
        if (recipe !== this.recipe) return undefined;
        if (!this.refusal) this.refuse(error);
        this.recipe = mended(recipe, error.parameter ?? '', fallback);
      }
    }
  }

  private record(planet: Planet): void {
    const gesture = this.unwritten,
      { source } = planet;
    const write = (recipe: Recipe): void => {
      if (planet !== this.planet) return;
      writeRecipe(recipe, gesture !== this.written);
      this.written = gesture;
    };
    // A bare address gets its recipe, so that a link to a viewpoint names its planet.
    if (this.opening && source === OPENING && !this.refusal) writeRecipe(source, false);
    if (this.opening) this.emit('open');
    this.opening = false;
    this.unwritten = undefined;
    if (!gesture) return;
    if (JSON.stringify(source).length < LONGEST_RECIPE) return write(source);
    save(source).then(
      (id) => write({ id: (planet.id = id) }),
      ({ message }) =>
        showError(
          'recipe',
          `This recipe is too long for the address, and is not saved. ${message}`,
        ),
    );
  }
}
