// Both kinds of store, through crashes, damage and lack of room.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { after, describe, it } from 'node:test';
import { binary, startDaemon, withDaemon } from './support/daemon.js';
import { password, startPostgres } from './support/postgres.js';
import * as saving from './support/saving.js';
import { assertProblem, scratchFolder } from './support/suite.js';

const { assertOpens, fetchRecipe, largeRecipe, noisyImage, save, trySaving } = saving;
const postgres = await startPostgres();
const run = (...words) => spawnSync(binary, words, { encoding: 'utf8' });

function newFolder() {
  const folder = scratchFolder();
  return {
    address: folder,
    names: () => fs.readdirSync(folder).filter((name) => name[0] !== '.'),
    read: (name) => fs.readFileSync(`${folder}/${name}`),
    write: (name, bytes) => fs.writeFileSync(`${folder}/${name}`, bytes),
    remove: (name) => fs.rmSync(`${folder}/${name}`),
  };
}

let databases = 0;
function newDatabase() {
  const database = `store${databases++}`,
    sql = (command) => postgres.sql(command, database);
  const remove = (name) => sql(`DELETE FROM planetd_objects WHERE name = '${name}'`);
  return {
    address: postgres.create(database),
    names: () => sql('SELECT name FROM planetd_objects').split('\n'),
    read: (name) =>
      Buffer.from(
        sql(`SELECT content FROM planetd_objects WHERE name = '${name}'`).slice(2),
        'hex',
      ),
    write: (name, bytes) => {
      remove(name);
      sql(`INSERT INTO planetd_objects VALUES ('${name}', '\\x${bytes.toString('hex')}')`);
    },
    remove,
  };
}

const withTwo = (flags, use) =>
  withDaemon(flags, (first) => withDaemon(flags, (second) => use(first, second)));

function testStore(create) {
  it('streams from one daemon what another has saved, and keeps no 404', async () => {
    const recipe = largeRecipe('shared'),
      id = await withDaemon(['--store', scratchFolder()], (daemon) => save(daemon, recipe));
    await withTwo(['--store', create().address], async (first, second) => {
      assertProblem(await fetchRecipe(second, id), 404, /No recipe has been saved/, 'id');
      assert.equal(await save(first, recipe), id);
      const tileset = await second.json(`p/${id}/tileset.json`);
      await Promise.all(
        tileset.root.children.map(async ({ content }) => {
          const tile = content.uri.replace('../../', '');
          const posted = await first.send(`/v2/${tile.split(`${id}/`)[1]}`, { body: recipe });
          assert.deepEqual(await second.bytes(tile), posted.body);
        }),
      );
      assert.equal(await second.metric('planetd_worlds_built_total'), 1);
    });
  });

  it('opens every id that it gave before a kill -9', async () => {
    const flags = ['--store', create().address],
      given = new Map();
    let next = 0;
    for (const wanted of [3, 8, 15, 24]) {
      const daemon = await startDaemon(flags);
      const saveUntilKilled = async () => {
        for (;;) {
          const seed = String(next++),
            reply = await trySaving(daemon, { seed, sketch: noisyImage(seed, 12) }).catch(() => {});
          if (!reply) return;
          assert.equal(reply.status, 200);
          if (given.set(JSON.parse(reply.body).id, seed).size >= wanted)
            daemon.child.kill('SIGKILL');
        }
      };
      await Promise.all(Array.from({ length: 4 }, saveUntilKilled));
    }
    await withDaemon(flags, async (daemon) => {
      for (const [id, seed] of given) await assertOpens(daemon, id, seed);
    });
  });

  it('gives an error for damage, never another planet, and mends it on saving', async () => {
    const store = create(),
      flags = ['--store', store.address],
      recipe = largeRecipe('damaged');
    const [id, other] = await withDaemon(flags, async (daemon) => [
      await save(daemon, recipe),
      await save(daemon, { ...recipe, radius: 2 }),
    ]);
    const image = store.names().find((name) => name[0] === 'i'),
      flipped = (name) =>
        Buffer.from(store.read(name).map((byte, i) => (i === 200 ? byte ^ 1 : byte)));
    for (const damage of [
      () => store.write(id, flipped(id)),
      () => store.write(id, store.read(id).subarray(0, 100)),
      () => store.write(id, Buffer.alloc(0)),
      () => store.write(id, store.read(other)),
      () => store.write(image, flipped(image)),
      () => store.remove(image),
    ])
      await withDaemon(flags, async (daemon) => {
        damage();
        assertProblem(await daemon.send(`/v2/p/${id}/planet.bin`), 500, /is damaged/);
        assert.equal(await save(daemon, recipe), id);
        await assertOpens(daemon, id, 'damaged');
      });
  });

  it('keeps two daemons within --store-mb, and removes nothing to make room', async () => {
    const store = create(),
      image = Buffer.from(noisyImage('padded', 4), 'base64');
    const recipes = Array.from({ length: 12 }, (_, i) => ({
      seed: String(i),
      sketch: Buffer.concat([image, Buffer.alloc(200e3, i)]).toString('base64'),
    }));
    await withTwo(['--store', store.address, '--store-mb', '1'], async (...daemons) => {
      const replies = await Promise.all(recipes.map((each, i) => trySaving(daemons[i % 2], each)));
      assert.equal(replies.filter(({ status }) => status === 200).length, 5);
      for (const [i, reply] of replies.entries())
        if (reply.status !== 200) assertProblem(reply, 507, /store is full.*--store-mb/);
        else await assertOpens(daemons[1], await save(daemons[0], recipes[i]), String(i));
      store.names().forEach(store.remove);
      await save(daemons[0], recipes[replies.findIndex(({ status }) => status === 507)]);
    });
  });
}

describe('stores', () => {
  after(() => postgres.stop());

  describe('a folder', () => {
    testStore(newFolder);

    const canMount = spawnSync('unshare', ['-rm', 'true']).status === 0;
    it(
      'loses nothing to a full disk',
      { skip: !canMount && 'unshare is not allowed' },
      async () => {
        const folder = scratchFolder(),
          script = 'mount -t tmpfs -o size=64k none "$0" && exec "$@"';
        const daemon = await startDaemon(['--store', `${folder}/store`], {}, [
          ...['unshare', '-rm', 'sh', '-c', script, folder, binary],
        ]);
        const inside = `/proc/${daemon.child.pid}/root${folder}`,
          recipe = (seed) => ({ seed, sketch: noisyImage(seed) }),
          given = [];
        fs.writeFileSync(`${inside}/ballast`, Buffer.alloc(20e3));
        let reply;
        while ((reply = await trySaving(daemon, recipe(String(given.length)))).status === 200)
          given.push(JSON.parse(reply.body).id);
        assertProblem(reply, 507, /disk is full/);
        assert.equal(await save(daemon, recipe('0')), given[0]);
        fs.rmSync(`${inside}/ballast`);
        given.push(await save(daemon, recipe(String(given.length))));
        for (const [i, id] of given.entries()) await assertOpens(daemon, id, String(i));
        await daemon.stop();
        assert.match(daemon.log, /No space left/);
      },
    );

    it('does not start on a folder that cannot be made', () => {
      const { status, stderr } = run('--listen', '127.0.0.1:0', '--store', `${binary}/store`);
      assert.equal(status, 1);
      assert.match(stderr, /--store: cannot use .*Not a directory/);
    });
  });

  describe('PostgreSQL', () => {
    testStore(newDatabase);

    it('loses nothing when it crashes, and is used again once it is back', async () => {
      const flags = ['--store', newDatabase().address, '--log', 'json'];
      await withDaemon(flags, async (first) => {
        const known = await save(first, { seed: 'known', preset: 'blank' });
        await assertOpens(first, known, 'known');
        const last = await save(first, { seed: 'last' });
        await postgres.stop('SIGQUIT');
        await withDaemon(flags, async (second) => {
          const down = await fetchRecipe(second, last);
          assertProblem(down, 503, /cannot be used just now/);
          assert.ok(down.headers['retry-after']);
          assertProblem(await trySaving(first, {}), 503, /cannot be used just now/);
          await first.bytes(`p/${known}/tiles/px/0/0/0.bin`);
          await postgres.start();
          await assertOpens(second, last, 'last');
          await save(first, {});
          assert.match(second.log, /Connection refused/);
        });
      });
    });

    it('holds up no other request while the database is silent', async () => {
      const silent = net.createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
      await once(silent, 'listening');
      const url = `postgresql://127.0.0.1:${silent.address().port}/x?connect_timeout=2`;
      await withDaemon(['--store', url, '--threads', '1'], async (daemon) => {
        let answered = 0;
        const stuck = Array.from({ length: 40 }, (_, i) =>
          (i % 2
            ? trySaving(daemon, { seed: i })
            : fetchRecipe(daemon, `s${String(i).padStart(46, '0')}`)
          ).finally(() => answered++),
        );
        await once(silent, 'connection');
        await daemon.bytes('tiles/px/0/0/0.bin?preset=blank&resolution=4');
        assert.equal(answered, 0);
        for (const reply of await Promise.all(stuck)) assertProblem(reply, 503, /store/);
      });
      silent.close();
    });

    it('shows no password, however the address is mistyped', async () => {
      const secret = /Tr0ub|dor/,
        place = `127.0.0.1:${postgres.port}`;
      for (const address of [
        `postgresql://planetd:${password}@${place}/postgres`,
        `postgresql://planetd:Tr0ub/dor@${place}/postgres`,
        `postgresql://planetd:Tr0ub%dor@${place}/postgres`,
        `postgresql://127.0.0.1:Tr0ub/postgres`,
        `postgresql://${place}/postgres?pasword=Tr0ub`,
        `postgresql:/planetd:Tr0ub@${place}/postgres`,
        `planetd:Tr0ub@${place}/postgres`,
        `host=127.0.0.1 password=Tr0ub`,
      ])
        for (const words of [['--store', address], [address], [`--store ${address}`]]) {
          const { status, stderr } = run('get', 'presets', ...words);
          assert.equal(status, 2, address);
          assert.doesNotMatch(stderr, secret);
        }
      for (const url of [postgres.url('postgres', 'Tr0ub'), postgres.url('absent')])
        await withDaemon(['--store', url, '--log', 'plain'], async (daemon) => {
          const reply = await trySaving(daemon, {});
          assertProblem(reply, 503, /log/);
          const metrics = (await daemon.send('/metrics')).body;
          assert.match(daemon.log, /authentication failed|does not exist/);
          assert.doesNotMatch(daemon.log + daemon.output + reply.body + metrics, secret);
        });
    });

    it('takes a folder over with planetd copy, and gives it back', async () => {
      const [folder, database, backup] = [newFolder(), newDatabase(), newFolder()];
      const ids = await withDaemon(['--store', folder.address], (daemon) =>
        Promise.all(['a', 'b', 'c'].map((seed) => save(daemon, largeRecipe(seed)))),
      );
      folder.write(ids[1], Buffer.from('rotten'));
      const moved = run('copy', folder.address, '--store', database.address);
      assert.deepEqual([moved.status, moved.stdout], [1, 'Copied 2 of 3 recipes.\n']);
      assert.match(moved.stderr, RegExp(`${ids[1]} is damaged`));
      await withDaemon(['--store', database.address], (daemon) => assertOpens(daemon, ids[2], 'c'));
      assert.equal(run('copy', database.address, '--store', backup.address).status, 0);
      assert.equal(backup.names().length, 3);
      for (const name of backup.names()) assert.deepEqual(backup.read(name), folder.read(name));
      assert.equal(run('copy', `${folder.address}/typo`, '--store', backup.address).status, 1);
    });
  });
});
