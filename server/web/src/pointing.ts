// Reading out, painting on and standing over the place that the user points at.
import {
  latestOnly,
  planets,
  sampleAt,
  type OpenApi,
  type Place,
  type Planet,
  type Recipe,
  type Schema,
  type Sample,
} from './api';
import { createForm } from './controls';
import { byId } from './dom';
import { placeOf } from './scene/orbit';
import type { Viewer } from './scene/viewer';
import { showPoint } from './status';

export class Pointing {
  /** The last planet that loaded. */
  planet?: Planet;
  private reading = latestOnly();
  private standing = latestOnly();
  private brush: Recipe;

  constructor(
    api: OpenApi,
    private viewer: Viewer | undefined,
    private onStroke: (stroke: Recipe) => void,
  ) {
    const members = api.components.schemas.Stroke.properties ?? {};
    const offered = {
      brush: {
        enum: ['none', ...(members.brush.enum ?? [])],
        description: 'Choose one, then click the planet.',
      },
      size: members.size,
      height: { ...members.height, minimum: -2, maximum: 2 },
      falloff: members.falloff,
      rotation: members.rotation,
    };
    const parameters = Object.entries(offered).map(([name, schema]: [string, Schema]) => ({
      name,
      schema: { ...schema, default: schema['x-default'] },
      description: schema.description ?? '',
    }));
    this.brush = createForm(byId('brush'), parameters, { brush: 'none' }, () =>
      byId('stage').classList.toggle('painting', this.brush.brush !== 'none'),
    );
    const map = byId('map');
    const onMap = (event: MouseEvent): Place => ({
      lat: 90 - (180 * event.offsetY) / map.clientHeight,
      lon: (360 * event.offsetX) / map.clientWidth - 180,
    });
    map.onpointermove = (event) => this.read(() => onMap(event));
    map.onclick = (event) => this.paint(onMap(event));
    if (viewer) this.attach(viewer);
  }

  private attach(viewer: Viewer): void {
    const { orbit } = viewer,
      canvas = byId('globe');
    canvas.addEventListener(
      'pointermove',
      (event) => event.buttons || this.read(() => viewer.pick(event.clientX, event.clientY)),
    );
    canvas.addEventListener('keyup', (event) =>
      event.key === 'Enter'
        ? this.paint({ ...orbit.place })
        : this.read(() => ({ ...orbit.place })),
    );
    orbit.onTap = (event) => this.paint(viewer.pick(event.clientX, event.clientY));
    orbit.onMove = () => this.stand();
    byId('zoom-in').onclick = () => orbit.zoom(0.4);
    byId('zoom-out').onclick = () => orbit.zoom(2.5);
  }

  private read(find: () => Place | undefined): void {
    this.reading(async () => {
      const place = find();
      if (place && this.planet) showPoint(place, await sampleAt(this.planet.recipe, place));
    });
  }

  private paint(place: Place | undefined): void {
    this.read(() => place);
    if (place && this.brush.brush !== 'none')
      this.onStroke({
        ...this.brush,
        lat: Number(place.lat.toFixed(6)),
        lon: Number(place.lon.toFixed(6)),
      });
  }

  /** Keeps the camera above the ground. */
  stand(): void {
    const { viewer } = this;
    viewer?.redraw();
    this.standing(async () => {
      if (!viewer || !this.planet || viewer.orbit.distance > 2) return;
      const { orbit } = viewer,
        { recipe } = this.planet;
      orbit.update(orbit.camera.aspect);
      const points = [orbit.place, placeOf(orbit.camera.position)].map(({ lat, lon }) => [
        lat,
        lon,
      ]);
      const { samples } = await planets.json<{ samples: Sample[] }>('sample', {
        ...recipe,
        points,
      });
      const [place, camera] = samples.map(({ height, water }) => (height + water) / recipe.radius);
      orbit.ground = { place, camera };
      viewer.redraw();
    });
  }
}
