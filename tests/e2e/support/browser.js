// Headless Chromium, with the test pages and their npm packages served from loopback.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const root = fileURLToPath(new URL('../..', import.meta.url));
const types = { '.html': 'text/html', '.js': 'text/javascript' };

function serveFile(request, reply) {
  const file = path.join(root, new URL(request.url, 'http://localhost').pathname);
  fs.readFile(file, (error, bytes) => {
    reply.writeHead(error ? 404 : 200, {
      'Content-Type': types[path.extname(file)] ?? 'application/octet-stream',
    });
    reply.end(bytes);
  });
}

// `errors` collects what the page throws or logs as an error.
export async function openPage(name) {
  const server = http.createServer(serveFile).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: [
      '--use-angle=swiftshader',
      '--enable-unsafe-swiftshader',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  });
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/e2e/pages/${name}.html`);
  async function close() {
    await browser.close();
    server.close();
  }
  return { page, errors, close };
}
