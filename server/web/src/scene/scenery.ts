// What is seen only from near the ground: props, the woods beyond them, and clouds overhead.
import { Group } from 'three';
import type { Camera } from './camera';
import { Overcast } from './overcast';
import { Props } from './props';
import type { Picture } from './views';
import { Woods } from './woods';

/** Metres. */
const PROPS_FROM_RADIUS = 100;

/** Metres. On a smaller planet the props reach about as far as the horizon. */
const WOODS_FROM_RADIUS = 20000;

export class Scenery extends Group {
  private parts: (Props | Woods | Overcast)[] = [];

  constructor(picture: Picture, onChange: () => void, onError: (error: unknown) => void) {
    super();
    const { recipe, atmosphere } = picture.planet,
      props = new Props(picture.planet, onChange, onError);
    if (recipe.radius >= PROPS_FROM_RADIUS) this.parts.push(props);
    if (recipe.edition > 1 && recipe.radius >= WOODS_FROM_RADIUS && recipe.preset !== 'gas')
      this.parts.push(new Woods(picture, props.reach, onChange, onError));
    if (atmosphere.present && recipe.cloud_min < 1)
      this.parts.push(new Overcast(picture, onChange, onError));
    for (const part of this.parts) this.add(part);
  }

  get isLoading(): boolean {
    return this.parts.some(({ isLoading }) => isLoading);
  }

  /** `groundLevel` is that of the finest tiles. */
  update(camera: Camera, groundLevel: number): void {
    for (const part of this.parts) part.update(camera, groundLevel);
  }

  dispose(): void {
    for (const part of this.parts) part.dispose();
    this.removeFromParent();
  }
}
