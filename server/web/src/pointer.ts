// The place that the user points at, on the globe or the flat map, by mouse, finger or keyboard.
import type { Place } from './api';
import { byId } from './dom';
import { Steering } from './scene/steering';
import type { Viewer } from './scene/viewer';

/** Finding a place casts a ray, so it is put off until it is wanted. */
type Listener = (find: () => Place | undefined) => void;

export class Pointer {
  readonly onHover: Listener[] = [];
  readonly onChoose: ((place: Place) => void)[] = [];

  constructor(private viewer: Viewer | undefined) {
    const map = byId('map');
    const onMap = (event: MouseEvent): Place => ({
      lat: 90 - (180 * event.offsetY) / map.clientHeight,
      lon: (360 * event.offsetX) / map.clientWidth - 180,
    });
    map.onpointermove = (event) => this.hover(() => onMap(event));
    map.onclick = (event) => this.choose(onMap(event));
    if (!viewer) return;
    const canvas = byId('globe');
    new Steering(canvas, viewer.camera, (event) => this.choose(viewer.pick(event)));
    canvas.addEventListener('pointermove', (event) => {
      if (!event.buttons) this.hover(() => viewer.pick(event));
    });
    canvas.addEventListener('keyup', ({ key }) => {
      if (key === 'Enter') this.choose(this.middle);
      else this.hover(() => viewer.camera.place);
    });
  }

  /** The place in the middle of the picture, or else under the camera. */
  get middle(): Place {
    return this.viewer?.pick() ?? this.viewer?.camera.place ?? { lat: 0, lon: 0 };
  }

  private hover(find: () => Place | undefined): void {
    this.onHover.forEach((listener) => listener(find));
  }

  private choose(place: Place | undefined): void {
    if (!place) return;
    this.hover(() => place);
    this.onChoose.forEach((listener) => listener(place));
  }
}
