// Runs a real PostgreSQL on a free loopback port, in a scratch folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { freePort } from './nginx.js';
import { scratchFolder } from './suite.js';

export const password = 'Tr0ub@dor/3';

// It will not run as root.
const idOf = (kind) => Number(execFileSync('id', [kind, 'nobody']));
const owner = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
const programs = String(execFileSync('pg_config', ['--bindir'])).trim();

class Postgres {
  constructor(folder, port) {
    this.folder = folder;
    this.port = port;
  }

  url(database = 'postgres', secret = password) {
    return `postgresql://planetd:${encodeURIComponent(secret)}@127.0.0.1:${this.port}/${database}`;
  }

  sql(command, database) {
    return String(execFileSync(`${programs}/psql`, ['-XAtc', command, this.url(database)])).trim();
  }

  // Gives the URL of a new, empty database.
  create(database) {
    this.sql(`CREATE DATABASE ${database}`);
    return this.url(database);
  }

  start() {
    // As careless a server as there is: a commit is lost in a crash unless it asks otherwise.
    const settings = ['synchronous_commit=off', 'wal_writer_delay=10s', 'shared_buffers=8MB'];
    this.child = spawn(
      `${programs}/postgres`,
      [
        '-D',
        'data',
        '-h',
        '127.0.0.1',
        '-p',
        this.port,
        '-k',
        '',
        ...settings.map((s) => `--${s}`),
      ],
      { ...owner, cwd: this.folder, env: { LC_ALL: 'C' }, stdio: ['ignore', 'ignore', 'pipe'] },
    );
    this.exited = once(this.child, 'close');
    let log = '';
    return new Promise((resolve, reject) => {
      this.child.stderr.on('data', (chunk) => /ready to accept/.test((log += chunk)) && resolve());
      this.exited.then(() => reject(new Error(log)));
    });
  }

  // SIGQUIT is a crash: nothing is flushed.
  async stop(signal = 'SIGINT') {
    this.child.kill(signal);
    await this.exited;
  }
}

export async function startPostgres() {
  const folder = scratchFolder();
  fs.writeFileSync(`${folder}/password`, password);
  if (owner.uid) fs.chownSync(folder, owner.uid, owner.gid);
  execFileSync(
    `${programs}/initdb`,
    ['-D', 'data', '-U', 'planetd', '--pwfile=password', '-A', 'scram-sha-256', '--no-sync'],
    { ...owner, cwd: folder, env: { LC_ALL: 'C' } },
  );
  const server = new Postgres(folder, await freePort());
  process.prependOnceListener('exit', () => server.child.kill('SIGQUIT'));
  await server.start();
  return server;
}
