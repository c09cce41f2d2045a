// Downloads, and the request as a URL, a curl command or code.
import { fetchFile, planets, type OpenApi, type Recipe } from './api';
import { createForm } from './controls';
import { button, byId, element } from './dom';
import type { Camera } from './scene/camera';
import type { Session } from './session';
import { announce, report, showError } from './status';

/** A large file may rightly take minutes, and starting again would only waste them. */
const DOWNLOAD_TIMEOUT_MS = 600000;

const MESHES = ['glb', 'gltf', 'bin', 'obj', 'stl'].map((format) => `planet.${format}`);
const OTHERS = [
  'preview.png',
  'view.png',
  'maps/color.png',
  'maps/height.png',
  'maps/height.r16',
  'maps/normal.png',
  'planet.json',
  'cells.json',
  'sites.json',
  'rivers.geojson',
];

const snippets: Record<string, (request: Recipe) => string> = {
  URL: (request) => planets.url('planet.glb', request),
  curl: (request) =>
    `curl --compressed -o planet.glb '${planets.url('planet.glb')}' -d '${JSON.stringify(request).replaceAll("'", "'\\''")}'`,
  code: (request) =>
    [
      "// The client comes with planetd's source: npm install PLANETD/api/clients/js",
      "import { PlanetClient } from 'planetd-client';",
      `const planets = new PlanetClient(${JSON.stringify(new URL('.', location.href).href)});`,
      `const mesh = await planets.mesh('planet.bin', ${JSON.stringify(request)});`,
    ].join('\n'),
};

export async function download(resource: string, request: Recipe): Promise<void> {
  const { blob } = await fetchFile(resource, request, undefined, DOWNLOAD_TIMEOUT_MS),
    href = URL.createObjectURL(blob);
  element('a', { href, download: resource.replace('maps/', '') }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Without HTTPS there is no clipboard, so the text is also shown, selected. */
function copy(text: string): void {
  const snippet = Object.assign(byId<HTMLTextAreaElement>('snippet'), {
    hidden: false,
    value: text,
  });
  snippet.select();
  navigator.clipboard?.writeText(text).catch(() => snippet.focus());
}

export function createExports(api: OpenApi, session: Session, camera: Camera | undefined): void {
  const offered = api.paths['/v2/planet.glb'].get.parameters
    .filter(({ name }) => name === 'topology' || name === 'resolution')
    .map((parameter) => ({ ...parameter, schema: { ...parameter.schema, maximum: 1024 } }));
  const options: Recipe = { resolution: 128 };
  createForm(byId('export-options'), offered, options, () => showError('action'));

  function requestFor(resource: string): Recipe {
    const { source } = session.planet!,
      { month } = session;
    if (MESHES.includes(resource)) return { ...source, ...options, month };
    if (!/png|r16/.test(resource)) return source;
    const seenFrom = {
      'preview.png': camera?.place,
      'view.png': { ...camera?.viewpoint, fov: camera?.widestAngle, width: 1280 },
    }[resource];
    return { ...source, month, width: 2048, ...seenFrom };
  }

  for (const resource of [...MESHES, ...OTHERS])
    byId('downloads').append(
      button(resource.replace('maps/', ''), () =>
        report('action', download(resource, requestFor(resource))),
      ),
    );
  async function saveAndCopy(): Promise<void> {
    await session.shorten();
    copy(location.href);
    announce('Saved. The short link is in the address bar.');
  }
  byId('save').onclick = () => report('action', saveAndCopy());
  for (const [name, spell] of Object.entries(snippets))
    byId('copies').append(button(`Copy ${name}`, () => copy(spell(requestFor('planet.glb')))));
}
