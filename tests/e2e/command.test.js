import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { binary } from './support/daemon.js';
import { scratchFolder, suite } from './support/suite.js';

await suite('the command line', (daemon) => {
  const cwd = scratchFolder();
  const run = (words, env = {}) =>
    spawnSync(binary, words, { cwd, env: { ...process.env, ...env }, encoding: 'utf8' });
  function assertFails(result, status, message) {
    assert.match(result.stderr, message);
    assert.equal(result.status, status);
  }

  it('has help and a version', () => {
    assert.match(run(['get', '--help']).stdout, /planetd get[^]*--cache-mb/);
    assert.match(run(['--version']).stdout, /^planetd \d+\.\d+\.\d+\n$/);
  });

  it('gets the bytes that the daemon serves', async () => {
    fs.writeFileSync(`${cwd}/recipe.json`, '{"ocean": 0.3}');
    assert.equal(
      run(['get', '/v1/planet.glb?seed=42', '--body', 'recipe.json', '-o', 'a.glb']).status,
      0,
    );
    assert.ok(
      fs.readFileSync(`${cwd}/a.glb`).equals(await daemon.bytes('planet.glb?seed=42&ocean=0.3')),
    );
    assert.equal(JSON.parse(run(['get', 'planet.json?seed=a b']).stdout).recipe.seed, 'a b');
  });

  it('leaves an old file alone when get fails', () => {
    fs.writeFileSync(`${cwd}/old.glb`, 'old');
    assertFails(run(['get', '/v1/planet.glb?octaves=0', '-o', 'old.glb']), 1, /octaves/);
    assertFails(
      run(['get', '/v1/planet.glb', '--body', 'none.json', '-o', 'old.glb']),
      1,
      /none\.json: No such file/,
    );
    assertFails(run(['get', '/v1/planet.glb', '-o', 'no/where.glb']), 1, /no\/where\.glb/);
    assert.equal(fs.readFileSync(`${cwd}/old.glb`, 'utf8'), 'old');
  });

  it('refuses a body that says nothing, however it is stored', () => {
    const get = (file) => run(['get', 'planet.json?preset=blank', '--body', file]);
    for (const blank of [
      '',
      ' \r\n',
      '\ufeff',
      Buffer.from('\ufeff\r\n', 'utf16le'),
      gzipSync(''),
      gzipSync('\n'),
    ]) {
      fs.writeFileSync(`${cwd}/blank.json`, blank);
      assertFails(get('blank.json'), 1, /blank\.json is empty/);
    }
    assertFails(get('-'), 1, /Standard input is empty/);
    fs.writeFileSync(`${cwd}/default.json`, '{}');
    assert.equal(get('default.json').status, 0);
  });

  it("keeps a replaced file's permissions", () => {
    for (const mode of [0o600, 0o664, 0o777]) {
      fs.writeFileSync(`${cwd}/kept.json`, 'old');
      fs.chmodSync(`${cwd}/kept.json`, mode);
      assert.equal(run(['get', 'presets', '-o', 'kept.json']).status, 0);
      assert.equal(fs.statSync(`${cwd}/kept.json`).mode & 0o777, mode);
    }
  });

  it('takes settings from flags before variables, and names a wrong one', () => {
    assertFails(run(['get', 'planet.glb'], { PLANETD_MAX_VERTICES: '9' }), 1, /limit is 9 /);
    assertFails(
      run(['get', 'planet.glb', '--max-vertices=7'], { PLANETD_MAX_VERTICES: '9' }),
      1,
      /limit is 7 /,
    );
    assertFails(run([], { PLANETD_THREADS: 'many' }), 2, /PLANETD_THREADS: "many"/);
    assertFails(run([], { PLANETD_CACHE_MBB: '3' }), 2, /Did you mean PLANETD_CACHE_MB\?/);
    assert.equal(run(['get', 'presets'], { PLANETD_PORT: 'tcp://x', PLANETD_PATH: '/' }).status, 0);
    assertFails(run(['--thread', '2']), 2, /Did you mean "--threads"/);
    assertFails(run(['--isa', process.arch === 'arm64' ? 'avx2' : 'neon']), 2, /--isa/);
    assertFails(run(['--listen', 'nonsense']), 1, /--listen/);
    assertFails(run(['--listen', `127.0.0.1:${daemon.port}`]), 1, /in use/);
  });

  it('checks health', async () => {
    const check = () => run(['health'], { PLANETD_LISTEN: `127.0.0.1:${daemon.port}` });
    assert.equal(check().status, 0);
    await daemon.stop();
    assertFails(check(), 1, /refused/);
  });
});
