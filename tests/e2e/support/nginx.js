// Runs real nginx on a free loopback port.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { root, send } from './daemon.js';
import { scratchFolder } from './suite.js';

// .ci/install puts a newer one under build/ where it can.
const program = [`${root}/build/nginx/sbin/nginx`, '/usr/sbin/nginx'].find(fs.existsSync);

// 1.27.3 is 1027003.
export const nginxVersion = () =>
  /(\d+)\.(\d+)\.(\d+)/
    .exec(spawnSync(program, ['-v']).stderr)
    .slice(1)
    .reduce((number, part) => 1000 * number + Number(part), 0);

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

// configure(port) gives nginx.conf, which is written into the folder.
export async function withNginx(folder, configure, use) {
  const port = await freePort();
  fs.chmodSync(folder, 0o755);
  fs.writeFileSync(`${folder}/nginx.conf`, configure(port));
  const child = spawn(
    program,
    ['-e', 'stderr', '-c', `${folder}/nginx.conf`, '-g', 'daemon off; user nobody nogroup;'],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  try {
    while (!(await send(port, '/nothing').catch(() => sleep(20))))
      if (child.exitCode !== null) throw new Error(log);
    return await use(port, child);
  } finally {
    child.kill();
    await exited;
  }
}

// The shipped nginx.conf, with only its port, its folder and its two lists changed.
export function withFront({ replicas, keys = shipped('nginx/keys.conf'), edit = String }, use) {
  const folder = scratchFolder();
  fs.writeFileSync(`${folder}/keys.conf`, keys);
  fs.writeFileSync(`${folder}/replicas.conf`, replicas);
  const configure = (port) =>
    edit(
      shipped('nginx/nginx.conf')
        .replace('listen 8000', `listen 127.0.0.1:${port}`)
        .replaceAll('/tmp/', `${folder}/`),
    );
  return withNginx(folder, configure, (port, child) =>
    use((path, options) => send(port, path, options), child),
  );
}

export const shipped = (name) => fs.readFileSync(`${root}/docker/${name}`, 'utf8');
