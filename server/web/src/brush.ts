// Strokes: a shape where the user clicks, or a road or a canal through several clicks.
import type { OpenApi, Place, Recipe, Schema } from './api';
import { blame, createForm } from './controls';
import { byId, spellPlace } from './dom';
import type { Pointer } from './pointer';
import { listIn, merged } from './recipes';
import type { Viewer } from './scene/viewer';
import type { Session } from './session';
import { announce } from './status';

const WAYS = ['road', 'canal'];

/** The fields that a kind of brush uses. */
function fieldsOf(brush: string): string[] {
  if (brush === 'none') return [];
  if (WAYS.includes(brush)) return brush === 'road' ? ['size_m', 'max_grade'] : ['size_m'];
  return ['size', 'height', 'falloff', ...(brush === 'flatten' ? [] : ['rotation'])];
}

function offeredBy({ components: { schemas } }: OpenApi): Record<string, Schema> {
  const shape = schemas.Stroke.properties ?? {},
    way = schemas.Way.properties ?? {};
  return {
    brush: {
      enum: ['none', ...(shape.brush.enum ?? []), ...WAYS],
      description: 'Choose one, then click the planet. A road or a canal takes several clicks.',
    },
    size: {
      minimum: shape.size.minimum,
      maximum: shape.size.maximum,
      description: 'The diameter, in degrees. Left empty, it suits the view.',
    },
    height: {
      minimum: -2,
      maximum: 2,
      description:
        "In units of amplitude x radius. Left empty, it suits the size, and flatten keeps the ground's.",
    },
    falloff: shape.falloff,
    rotation: shape.rotation,
    size_m: { minimum: 1, maximum: 100000, description: 'The width, in metres.' },
    max_grade: way.max_grade,
  };
}

export function createBrush(
  api: OpenApi,
  session: Session,
  pointer: Pointer,
  viewer: Viewer | undefined,
): void {
  const values: Recipe = { brush: 'none' };
  let path: Place[] = [],
    awaited: { stroke: Recipe; words: string } | undefined;
  const parameters = Object.entries(offeredBy(api)).map(([name, schema]) => ({
    name,
    schema: { ...schema, default: schema['x-default'] },
    description: schema.description ?? '',
  }));
  const controls = createForm(byId('brush'), parameters, values, show);

  function show(): void {
    const brush = String(values.brush),
      { refusal } = session;
    if (!WAYS.includes(brush)) path = [];
    viewer?.mark('path', path);
    byId('stage').classList.toggle('painting', brush !== 'none');
    byId('finish').hidden = path.length < 2;
    byId('undo').hidden = path.length + listIn(session.recipe, 'strokes').length === 0;
    for (const [name, { node, field }] of Object.entries(controls)) {
      node.hidden = name !== 'brush' && !fieldsOf(brush).includes(name);
      blame(field, Boolean(refusal?.fromBrush && refusal.path.endsWith(`.${name}`)));
    }
  }

  function add(defaults: Recipe, words: string): void {
    const given = fieldsOf(String(values.brush)).map((name) => [name, values[name]]);
    const stroke = { brush: values.brush, ...defaults, ...merged({}, Object.fromEntries(given)) };
    awaited = { stroke, words };
    session.addStroke(stroke);
  }

  /** A tenth of the view across, and no steeper than a mountain. */
  function suitedTo(place: Place): Recipe {
    const radii = viewer && session.view !== 'map' ? viewer.camera.distanceTo(place) : 1,
      size = Number(values.size) || Number(Math.min(Math.max(12 * radii, 1e-4), 10).toPrecision(2));
    const height = Math.min((0.004 * size) / (session.planet?.recipe.amplitude ?? 1), 0.5);
    return { size, ...(values.brush !== 'flatten' && { height: Number(height.toPrecision(2)) }) };
  }

  pointer.onChoose.push((exact) => {
    const place = { lat: +exact.lat.toFixed(6), lon: +exact.lon.toFixed(6) };
    if (WAYS.includes(String(values.brush))) {
      path.push(place);
      announce(`Point ${path.length} of the ${values.brush}. Press Finish after the last.`);
      show();
    } else if (values.brush !== 'none')
      add({ ...place, ...suitedTo(place) }, `Added: ${values.brush} at ${spellPlace(place)}.`);
  });
  byId('finish').onclick = () =>
    add(
      { path: path.map(({ lat, lon }) => [lat, lon]) },
      `Added: ${values.brush} through ${path.length} points.`,
    );
  byId('undo').onclick = () => {
    const strokes = listIn(session.recipe, 'strokes');
    if (path.pop()) return show();
    session.set('strokes', strokes.length > 1 ? strokes.slice(0, -1) : undefined);
  };
  session.on('change', () => {
    if (awaited && listIn(session.planet?.source ?? {}, 'strokes').includes(awaited.stroke)) {
      announce(awaited.words);
      awaited = undefined;
      path = [];
    }
    show();
  });
  show();
}
