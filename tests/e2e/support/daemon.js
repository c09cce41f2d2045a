// Starts the real daemon on a free loopback port and talks to it without any decoding.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const binary = process.env.PLANETD ?? `${root}/build/planetd`;

export function send(port, path, { method, headers, body, signal, agent = false } = {}) {
  method ??= body === undefined ? 'GET' : 'POST';
  if (body && typeof body !== 'string' && !Buffer.isBuffer(body)) body = JSON.stringify(body);
  return new Promise((resolve, reject) => {
    const request = http.request(
      { host: '127.0.0.1', port, path, method, headers, signal, agent },
      (reply) => {
        const chunks = [];
        reply.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
        reply.on('end', () =>
          resolve({
            status: reply.statusCode,
            headers: reply.headers,
            body: Buffer.concat(chunks),
          }),
        );
      },
    );
    request.on('error', reject).end(body);
  });
}

class Daemon {
  constructor(child) {
    this.child = child;
    this.log = this.output = '';
    child.stdout.on('data', (chunk) => (this.output += chunk));
    this.exited = once(child, 'close');
  }

  send(path, options) {
    return send(this.port, path, options);
  }

  async bytes(resource, options) {
    const reply = await this.send(`/v1/${resource}`, options);
    if (reply.status !== 200) assert.fail(`${resource}: ${reply.status} ${reply.body}`);
    return reply.body;
  }

  async json(resource, body) {
    return JSON.parse(await this.bytes(resource, { body }));
  }

  async sample(query, points) {
    return (await this.json(`sample?${query}`, { points })).samples;
  }

  async spacing(resource) {
    return (await this.send(`/v1/${resource}`, { method: 'HEAD' })).headers['planet-spacing'];
  }

  async metric(name) {
    const lines = String((await this.send('/metrics')).body).split('\n');
    return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
  }

  // Writes bytes to a socket, and returns all that comes back before it closes.
  async raw(bytes, { halfClose = false } = {}) {
    const socket = net.connect(this.port, '127.0.0.1');
    socket[halfClose ? 'end' : 'write'](bytes);
    const chunks = [];
    for await (const chunk of socket) chunks.push(chunk);
    return Buffer.concat(chunks).toString('latin1');
  }

  // A sanitizer's report shows here as a failed exit.
  async stop() {
    this.child.kill('SIGTERM');
    assert.deepEqual(await this.exited, [0, null], this.log);
  }
}

const children = [];
process.once('exit', () => children.forEach((child) => child.kill('SIGKILL')));

export function startDaemon(flags = [], env = {}, [program, ...words] = [binary]) {
  const child = spawn(program, [...words, '--listen', '127.0.0.1:0', ...flags], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  children.push(child);
  const daemon = new Daemon(child);
  return new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      daemon.log += chunk;
      daemon.port = Number(/listening on http:\S+:(\d+)/.exec(daemon.log)?.[1]);
      if (daemon.port) resolve(daemon);
    });
    daemon.exited.then(() => reject(new Error(daemon.log)));
  });
}

export async function withDaemon(flags, use, command) {
  const daemon = await startDaemon(flags, {}, command);
  try {
    return await use(daemon);
  } finally {
    await daemon.stop();
  }
}
