// Downloads, and the request as a URL, a curl command or code.
import { planets, type OpenApi, type Recipe } from './api';
import { createForm } from './controls';
import { byId, element } from './dom';
import { report } from './status';

const MESHES = ['glb', 'gltf', 'bin', 'obj', 'stl'].map((format) => `planet.${format}`);
const OTHERS = [
  'preview.png',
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
      "import { PlanetClient } from 'planetd-client';",
      `const planets = new PlanetClient(${JSON.stringify(new URL('.', location.href).href)});`,
      `const mesh = await planets.mesh('planet.bin', ${JSON.stringify(request)});`,
    ].join('\n'),
};

async function download(resource: string, request: Recipe): Promise<void> {
  const href = URL.createObjectURL(await (await planets.fetch(resource, request)).blob());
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

export function createExports(api: OpenApi, recipe: () => Recipe): void {
  const offered = api.paths['/v1/planet.glb'].get.parameters
    .filter(({ name }) => name === 'topology' || name === 'resolution')
    .map((parameter) => ({ ...parameter, schema: { ...parameter.schema, maximum: 1024 } }));
  const options = createForm(byId('export-options'), offered, { resolution: 128 });
  for (const resource of [...MESHES, ...OTHERS]) {
    const request = (): Recipe => ({
      ...recipe(),
      ...(MESHES.includes(resource) ? options : /png|r16/.test(resource) && { width: 2048 }),
    });
    byId('downloads').append(
      element(
        'button',
        { onclick: () => report(download(resource, request())) },
        resource.replace('maps/', ''),
      ),
    );
  }
  for (const [name, spell] of Object.entries(snippets))
    byId('copies').append(
      element(
        'button',
        { onclick: () => copy(spell({ ...recipe(), ...options })) },
        `Copy ${name}`,
      ),
    );
}
