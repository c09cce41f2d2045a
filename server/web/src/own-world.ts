// A planet from a sketch that is painted or dropped, or from a height map.
import type { Recipe } from './api';
import { createForm } from './controls';
import { byId } from './dom';
import { listIn, merged } from './recipes';
import type { Session } from './session';
import { report } from './status';

const SEA = '#10284a',
  LAND = '#d8dcb0';

const isHeightMap = ({ type }: Recipe): boolean => type === 'heightmap';

const dataUrlOf = (file: Blob): Promise<unknown> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** The planet is made from one picture at a time. */
function withoutPictures(recipe: Recipe): Recipe {
  const layers = listIn(recipe, 'layers').filter((layer) => !isHeightMap(layer));
  return merged(recipe, { sketch: undefined, layers: layers.length > 0 ? layers : undefined });
}

/** The sheet shows the recipe's sketch, and painting on it changes that. */
function createSheet(session: Session, paintsSea: () => boolean): void {
  const canvas = byId<HTMLCanvasElement>('sheet'),
    sheet = canvas.getContext('2d')!;
  let shown: unknown = null,
    last: [number, number] | undefined;

  function paint({ offsetX, offsetY }: PointerEvent): void {
    const scale = canvas.width / canvas.clientWidth;
    Object.assign(sheet, {
      strokeStyle: paintsSea() ? SEA : LAND,
      lineWidth: 22,
      lineCap: 'round',
    });
    sheet.beginPath();
    sheet.moveTo(...(last ?? [scale * offsetX - 0.1, scale * offsetY]));
    sheet.lineTo(...(last = [scale * offsetX, scale * offsetY]));
    sheet.stroke();
  }
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    paint(event);
  };
  canvas.onpointermove = (event) => last && paint(event);
  canvas.onlostpointercapture = () => {
    last = undefined;
    session.change({ ...withoutPictures(session.recipe), sketch: (shown = canvas.toDataURL()) });
  };

  function show(): void {
    const { sketch } = session.recipe;
    byId('own-clear').hidden = !sketch && !listIn(session.recipe, 'layers').some(isHeightMap);
    if (sketch === shown) return;
    shown = sketch;
    sheet.fillStyle = SEA;
    sheet.fillRect(0, 0, canvas.width, canvas.height);
    if (typeof sketch !== 'string') return;
    const image = new Image();
    image.onload = () =>
      sketch === shown && sheet.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.src = sketch.startsWith('data:') ? sketch : `data:image/png;base64,${sketch}`;
  }
  session.on('change', show);
  show();
}

export function createOwnWorld(session: Session): void {
  const values: Recipe = { paint: 'land', file: 'sketch', low: -8000, high: 8000 },
    metres = { minimum: -20000, maximum: 20000 };
  createForm(
    byId('sheet-options'),
    [{ name: 'paint', schema: { enum: ['land', 'sea'] }, description: '' }],
    values,
  );
  createSheet(session, () => values.paint === 'sea');
  const controls = createForm(
    byId('file-options'),
    [
      {
        name: 'file',
        schema: { enum: ['sketch', 'height map'] },
        description:
          'Or drop an equirectangular PNG or JPEG on the page. In a sketch, light is land.',
      },
      { name: 'low', schema: metres, description: 'The metres that black stands for.' },
      { name: 'high', schema: metres, description: 'And white.' },
    ],
    values,
    showRange,
  );

  function showRange(): void {
    controls.low.node.hidden = controls.high.node.hidden = values.file === 'sketch';
  }
  function setRange(): void {
    const layers = listIn(session.recipe, 'layers'),
      { low, high } = values;
    if (layers.some(isHeightMap))
      session.set(
        'layers',
        layers.map((layer) => (isHeightMap(layer) ? { ...layer, low, high } : layer)),
      );
  }
  async function take(file: File): Promise<void> {
    const image = await dataUrlOf(file),
      recipe = withoutPictures(session.recipe);
    const layer = { type: 'heightmap', low: values.low, high: values.high, image };
    session.change(
      values.file === 'sketch'
        ? { ...recipe, sketch: image }
        : { ...recipe, layers: [layer, ...listIn(recipe, 'layers')] },
    );
  }

  for (const name of ['low', 'high']) controls[name].node.addEventListener('change', setRange);
  const chooser = byId<HTMLInputElement>('own-file');
  chooser.onchange = () => {
    if (chooser.files?.[0]) void report('action', take(chooser.files[0]));
    chooser.value = '';
  };
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  };
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    byId<HTMLDetailsElement>('own').open = true;
    void report('action', take(file));
  };
  byId('own-clear').onclick = () => session.change(withoutPictures(session.recipe));
  showRange();
}
