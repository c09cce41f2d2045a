// Headless Chromium, with the test pages and their npm packages served from loopback.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

import { chromium } from 'playwright-core';
import { root } from './daemon.js';

const types = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
};

// Only a broken page takes this long, even on a loaded machine under a sanitizer.
export const PATIENCE_MS = 180000;

function serveFile(request, reply) {
  const file = path.join(
    root,
    new URL(request.url, 'http://localhost').pathname.replace(
      /.*\/node_modules\//,
      'tests/node_modules/',
    ),
  );
  fs.readFile(file, (error, bytes) => {
    reply.writeHead(error ? 404 : 200, {
      'Content-Type': types[path.extname(file)] ?? 'application/octet-stream',
    });
    reply.end(bytes);
  });
}

// Opens a page of tests/e2e/pages by name, a path in the project, a URL, or nothing.
// `errors` collects what the page throws or logs as an error.
export async function openPage(name, viewport) {
  const server = http.createServer(serveFile).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium-headless-shell'])
      .toString()
      .trim(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      // The GPU is emulated, so it is left only WebGL, with one sample to a pixel.
      '--disable-gpu-compositing',
      '--webgl-antialiasing-mode=none',
      '--disable-quic',
    ],
  });
  const page = await browser.newPage({
    viewport,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  if (name)
    await page.goto(
      new URL(
        name.includes('/') ? name : `/tests/e2e/pages/${name}.html`,
        `http://127.0.0.1:${server.address().port}`,
      ).href,
    );
  async function close() {
    await browser.close();
    server.close();
  }
  return { page, errors, close };
}
