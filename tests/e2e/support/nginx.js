// Runs real nginx on a free loopback port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { send } from './daemon.js';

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
    '/usr/sbin/nginx',
    ['-e', 'stderr', '-c', `${folder}/nginx.conf`, '-g', 'daemon off;'],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  try {
    while (!(await send(port, '/nothing').catch(() => sleep(20))))
      if (child.exitCode !== null) throw new Error(log);
    return await use(port);
  } finally {
    child.kill();
    await exited;
  }
}
