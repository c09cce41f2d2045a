import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { before, it } from 'node:test';
import { binary } from './support/daemon.js';
import { form, notInShortRuns, scratchFolder, suite } from './support/suite.js';

const root = new URL('../../', import.meta.url);
const pages = [
  'README.md',
  ...fs.readdirSync(new URL('docs', root)).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

// Pictures near the ground take seconds at their default size.
const shrunk = (script) => script.replace(/\/(view|relief)\.png\?(?![^']*width=)/g, '$&width=64&');

const anchorsOf = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .match(/(?<=^#+ ).*/gm)
    .map(
      (heading) =>
        `#${heading
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-')}`,
    );

await suite(
  'the manual',
  (daemon) => {
    const cwd = scratchFolder();
    // The images that a reader would bring.
    before(async () => {
      const image = await daemon.bytes('maps/height.png?width=256');
      for (const name of ['sketch.png', 'relief.png']) fs.writeFileSync(`${cwd}/${name}`, image);
    });
    for (const page of pages)
      it(
        `${page} shows requests that work and links that exist`,
        page === 'docs/api.md' ? {} : notInShortRuns,
        () => {
          const text = fs.readFileSync(new URL(page, root), 'utf8');
          assert.match(text, /^# /);
          for (const [, block] of text.matchAll(/```sh\n((?:curl|build\/planetd)[^`]*)```/g)) {
            const script = block
              .replaceAll(':8080', `:${daemon.port}`)
              .replaceAll('curl ', "curl -sS --fail --noproxy '*' ")
              .replaceAll('build/planetd', binary);
            const isVerbatim = form === 'long' || page === 'README.md';
            execFileSync('sh', ['-ec', isVerbatim ? script : shrunk(script)], {
              cwd,
              maxBuffer: 1e8,
            });
          }
          for (const [, link] of text.matchAll(/\]\(([^):]+)\)/g)) {
            const target = new URL(link, new URL(page, root));
            assert.ok(fs.existsSync(target), link);
            assert.ok(!target.hash || anchorsOf(target).includes(target.hash), link);
          }
        },
      );
  },
  ['--store', scratchFolder()],
);
