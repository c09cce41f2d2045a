// Prints planetd's speed beside its peers and targets. Arguments pick groups of rows by name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import zlib from 'node:zlib';
import { withDaemon } from '../e2e/support/daemon.js';
import { loadMeshes } from '../e2e/support/readers.js';
import { save } from '../e2e/support/saving.js';
import { scratchFolder } from '../e2e/support/suite.js';
import { worst } from '../soak/worst.js';
import { landPoints, landRays, landTiles, webTile } from './land.js';
import { bestOf, medianOf, run, runBuilt, timeRequest } from './measure.js';
import { encodeWithDraco, encodeWithGltfpack, timeThree, withStaticNginx } from './peers.js';
import { timeEdit, timeTiles, town } from './saved.js';
import { slowestTile, whileRepeating } from './spoil.js';

const T = Number(runBuilt('bench-yardstick'));
const folder = scratchFolder();
const bigNoise = 'preset=noise&subdivisions=8&octaves=8&spacing=0';
const trueEarth = 'edition=2&radius=6371000';
const brief = (value) => Number(value.toPrecision(3)).toLocaleString('en');
const inT = (ms) => (ms > 0.55 * T ? `${brief(ms / T)} T` : `T/${brief(T / ms)}`);

function row(work, measured, target = '', met = true) {
  console.log(`| ${work} | ${measured} | ${target}${met ? '' : ' **missed**'} |`);
}

function timeRow(work, { ms, median, best }, targetMs) {
  const beside = median ? ` (median ${brief(median)})` : best ? ` (best ${brief(best)})` : '';
  row(
    work,
    `${brief(ms)} ms${beside}, ${inT(ms)}`,
    targetMs ? inT(targetMs) : '',
    !(ms > targetMs),
  );
}

function ratioRow(work, detail, ratio, { least, most }) {
  row(
    work,
    `${brief(ratio)}x (${detail})`,
    least ? `at least ${least}x` : `at most ${most}x`,
    least ? ratio >= least : ratio <= most,
  );
}

function statusBytes(daemon, name) {
  const status = fs.readFileSync(`/proc/${daemon.child.pid}/status`);
  return 1024 * new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1];
}

const groups = {
  kernel() {
    for (const line of runBuilt('bench-kernel').trim().split('\n')) {
      const [isa, ...times] = line.split(' ');
      timeRow(
        `8-octave simplex, 655,360 points, one thread, ${isa}`,
        bestOf(times.map(Number)),
        T / { avx2: 8 * 1.5, avx512: 21 * 1.25 }[isa],
      );
    }
  },

  mesh(daemon) {
    const time = timeRequest(daemon, `planet.glb?${bigNoise}`),
      three = timeThree();
    timeRow('`noise`, 655,362 vertices, 8 octaves, GLB', time, T / 9);
    ratioRow("its speed over three.js's", `${brief(three)} ms`, three / time.ms, { least: 75 });
  },

  async encodings(daemon) {
    const same = { flags: ['-H', 'Accept-Encoding: gzip'], vary: () => 'seed=0' },
      plain = await daemon.bytes(`planet.glb?${bigNoise}`);
    const gzip = timeRequest(daemon, `planet.glb?${bigNoise}`, same),
      meshopt = timeRequest(daemon, `planet.glb?${bigNoise}&compression=meshopt`, same);
    const packed = encodeWithGltfpack(plain, folder);
    timeRow('the same with gzip', gzip, T / 2);
    ratioRow(
      "its bytes over zlib's at level 1",
      `${brief(gzip.bytes / 1e6)} MB`,
      gzip.bytes / zlib.gzipSync(plain, { level: 1 }).length,
      { most: 1.1 },
    );
    timeRow('the same with meshopt and gzip', meshopt, T / 5);
    ratioRow(
      "its bytes over gltfpack's, gzipped",
      `${brief(meshopt.bytes / 1e6)} MB; gltfpack takes ${brief(packed.ms)} ms`,
      meshopt.bytes / packed.bytes,
      { most: 1 },
    );
  },

  async bin(daemon) {
    const [mesh] = await loadMeshes(await daemon.bytes(`planet.glb?${bigNoise}`));
    const draco = encodeWithDraco(mesh, folder),
      bin = await daemon.bytes(`planet.bin?${bigNoise}`);
    const time = timeRequest(daemon, `planet.bin?${bigNoise}`);
    timeRow('the same as `.bin`', time);
    ratioRow("its speed over Draco's", `${brief(draco.ms)} ms`, draco.ms / time.ms, { least: 100 });
    ratioRow(
      "its bytes over Draco's",
      `${brief(bin.length / 655362)} per vertex`,
      bin.length / draco.bytes,
      { most: 0.6 },
    );
    ratioRow("its position error over Draco's", 'bounds', bin.readDoubleLE(24) / 2 / draco.error, {
      most: 1,
    });
  },

  images(daemon) {
    timeRow(
      '`classic`, 2048x1024 colour map',
      timeRequest(daemon, 'maps/color.png?preset=classic&width=2048'),
      0.7 * T,
    );
    timeRow(
      '`classic`, 256-pixel preview',
      timeRequest(daemon, 'preview.png?preset=classic'),
      T / 15,
    );
  },

  earth(daemon) {
    const time = timeRequest(daemon, 'planet.glb?subdivisions=7');
    timeRow('`earth`, 163,842 vertices, GLB', time, T / 4);
    timeRow('its world model alone', time.world);
    timeRow(
      '`earth`, 2048x1024 colour map',
      timeRequest(daemon, 'maps/color.png?width=2048'),
      0.5 * T,
    );
    timeRow(
      '`earth`, GLB with `texture=2048`',
      timeRequest(daemon, 'planet.glb?texture=2048'),
      0.7 * T,
    );
  },

  async presets(daemon) {
    const times = (await daemon.json('presets')).presets.map(({ name }) => ({
      name,
      ...timeRequest(daemon, `planet.glb?subdivisions=7&preset=${name}`, { runs: 7 }),
    }));
    const slowest = times.sort((a, b) => b.ms - a.ms)[0];
    timeRow(`the slowest preset (\`${slowest.name}\`), 163,842 vertices, GLB`, slowest, T / 2);
    for (const [type, more] of [
      ['brushes', (count) => ({ size: 300 / Math.sqrt(count) })],
      ['cells', () => ({ smoothing: 0.5 })],
    ]) {
      const [few, many] = [100, 10000].map(
        (count) =>
          timeRequest(
            daemon,
            `planet.glb?subdivisions=7&preset=blank&layers=${encodeURIComponent(JSON.stringify([{ type, count, ...more(count) }]))}`,
          ).ms,
      );
      ratioRow(`10,000 ${type} over 100, at equal coverage`, `${brief(many)} ms`, many / few, {
        most: 3,
      });
    }
  },

  tiles: () =>
    withDaemon(['--threads', '1', '--cache-mb', '0'], (daemon) => {
      // Over a mountain range, where a tile costs the most.
      const [twelve, twenty] = [12, 20].map((level) =>
        timeRequest(
          daemon,
          `tiles/nz/${level}/${2 ** (level - 1)}/${Math.floor(0.105 * 2 ** level)}.glb?seed=3&radius=6371000`,
          { runs: 30, vary: () => '' },
        ),
      );
      timeRow('`earth`, 64x64 tile at level 12, world cached, one thread', twelve, T / 50);
      ratioRow('level 20 over that', `${brief(twenty.ms)} ms`, twenty.ms / twelve.ms, { most: 2 });
    }),

  // Each tile is asked for once, far from the last, so that its thread has kept nothing of use.
  'land-tiles': () =>
    withDaemon(['--threads', '1', '--cache-mb', '0'], async (daemon) => {
      const planet = `${trueEarth}&seed=3`;
      for (const level of [8, 12, 16]) {
        const times = (await landTiles(daemon, planet, level, 31)).map(
          (tile) => timeRequest(daemon, `${tile}.glb?${planet}`, { runs: 1, vary: () => '' }).ms,
        );
        timeRow(
          `edition 2, 64x64 land tile at level ${level}, world cached, one thread`,
          medianOf(times),
          level === 12 ? T / 64 : T / 40,
        );
      }
    }),

  'land-seed'(daemon) {
    const time = timeRequest(daemon, `planet.glb?${trueEarth}&subdivisions=7`);
    timeRow('edition 2, a new seed with its year, 163,842 vertices, GLB', time, T / 3);
    timeRow('its world model alone', time.world);
  },

  climate(daemon) {
    const planet = `${trueEarth}&rivers=0&lat=0&lon=0`,
      samePlates = `preset=blank&ocean=0.71&layers=${encodeURIComponent('{"type":"plates"}')}`;
    timeRow(
      "edition 2, an earth's climate: its world's time over that of the same plates without one",
      {
        ms:
          timeRequest(daemon, `sample?${planet}`).world.ms -
          timeRequest(daemon, `sample?${planet}&${samePlates}`).world.ms,
      },
    );
    for (const [month, name, target] of [
      ['', 'the year', 0.6 * T],
      ['&month=1', 'January', 1.1 * T],
    ])
      timeRow(
        `edition 2, a new seed, 2048x1024 colour map of ${name}`,
        timeRequest(daemon, `maps/color.png?${trueEarth}&width=2048${month}`, { runs: 5 }),
        target,
      );
  },

  async 'land-points'(daemon) {
    const planet = `${trueEarth}&seed=3`,
      file = `${folder}/points.json`;
    fs.writeFileSync(file, JSON.stringify({ points: await landPoints(daemon, planet, 10000) }));
    const time = timeRequest(daemon, `sample?${planet}`, {
      runs: 3,
      flags: ['-H', 'Content-Type: application/json', '--data-binary', `@${file}`],
      vary: () => '',
    });
    timeRow('edition 2, 10,000 scattered land points at full detail', time, 3 * T);
  },

  'land-maps': () =>
    withDaemon(['--cache-mb', '0'], async (daemon) => {
      const planet = `${trueEarth}&seed=3`;
      const median = (resources) =>
        medianOf(
          resources.map(
            (resource) => timeRequest(daemon, resource, { runs: 1, vary: () => planet }).ms,
          ),
        );
      const places = await landPoints(daemon, planet, 15);
      const windows = (resource, count = 7) =>
        places.slice(0, count).map(([lat, lon]) => `${resource}&lat=${lat}&lon=${lon}`);
      for (const km of [1, 4, 100])
        timeRow(
          `edition 2, 1025x1025 local height map of ${km} km`,
          median(windows(`maps/height.png?width=1025&size=${km}000`)),
          T,
        );
      for (const file of ['terrain.glb', 'terrain.zip'])
        timeRow(`edition 2, \`${file}\` of 4 km`, median(windows(`${file}?size=4000`, 3)));
      for (const zoom of [6, 12, 18])
        timeRow(
          `edition 2, 256-pixel relief tile at zoom ${zoom}`,
          median(places.map((place) => `xyz/relief/${webTile(place, zoom)}.png?`)),
          T / 10,
        );
    }),

  'land-rays': () =>
    withDaemon(['--cache-mb', '0'], async (daemon) => {
      const planet = `${trueEarth}&seed=3`,
        file = `${folder}/rays.json`;
      const places = await landPoints(daemon, planet, 1000);
      for (const [kind, origins, eye, dip] of [
        ['from one place 1 km up, 10° down', places.map(() => places[0]), 1000, 10],
        ['from one place 2 m up, level', places.map(() => places[0]), 2, 0],
        ['from scattered places 1 km up, 10° down', places, 1000, 10],
      ]) {
        const rays = await landRays(daemon, planet, origins, eye, dip);
        fs.writeFileSync(file, JSON.stringify({ rays }));
        const flags = ['--data-binary', `@${file}`];
        const time = timeRequest(daemon, `raycast?${planet}`, { runs: 2, flags, vary: () => '' });
        timeRow(`edition 2, 1,000 rays of 10 km ${kind}`, time, T);
      }
    }),

  'land-memory': () =>
    withDaemon(['--threads', '1', '--cache-mb', '0', '--memory-mb', '1024'], (daemon) => {
      const worlds = 10,
        addWorlds = (runs) => timeRequest(daemon, `planet.json?${trueEarth}`, { runs });
      addWorlds(2);
      const before = statusBytes(daemon, 'VmRSS');
      addWorlds(worlds);
      const each = (statusBytes(daemon, 'VmRSS') - before) / worlds;
      row("edition 2, a world's memory", `${brief(each / 1e6)} MB`, '32 MB', each <= 32e6);
    }),

  view(daemon) {
    for (const altitude of [2, 300, 5000])
      timeRow(
        `edition 2, \`view.png\` 1024 wide, from ${brief(altitude)} m, world cached`,
        timeRequest(daemon, `view.png?${trueEarth}&seed=3&altitude=${altitude}`, {
          runs: 5,
          vary: () => '',
        }),
        6 * T,
      );
  },

  games(daemon) {
    for (const [work, resource, target] of [
      ['`atlas.geojson`', 'atlas.geojson?', T],
      ['a board of 10,242 hexagons', 'cells.json?grid=hex&count=10242&', T],
      ['8 starts on that board', 'starts.json?grid=hex&count=10242&players=8&'],
      ['50 sites', 'sites.json?'],
      ['`planet.json` with its summary', 'planet.json?'],
    ])
      timeRow(
        `edition 2, ${work}, world cached`,
        timeRequest(daemon, `${resource}${trueEarth}`, { runs: 7, vary: () => 'seed=3' }),
        target,
      );
    timeRow('`system.json`, a new seed', timeRequest(daemon, 'system.json?edition=2'), T / 100);
  },

  cached: () =>
    withDaemon(['--threads', '1'], async (daemon) => {
      const resource = 'planet.glb?seed=42&resolution=8';
      const rate = (port, path) =>
        Number(
          /Requests\/sec: *([\d.]+)/.exec(
            run('wrk', '-t1', '-c32', '-d1s', `http://127.0.0.1:${port}${path}`),
          )[1],
        );
      await withStaticNginx(await daemon.bytes(resource), folder, (port) => {
        const rounds = Array.from({ length: 11 }, () => [
          rate(daemon.port, `/v1/${resource}`),
          rate(port, '/file'),
        ]);
        const [ours, theirs] = rounds.sort((a, b) => a[0] / a[1] - b[0] / b[1])[5];
        ratioRow("cached 29 KB replies over nginx's, one core", `${brief(ours)}/s`, ours / theirs, {
          least: 0.9,
        });
      });
    }),

  async scaling(daemon) {
    const [small, large] = [7, 9].map(
      (k) =>
        timeRequest(daemon, `planet.glb?preset=noise&octaves=8&spacing=0&subdivisions=${k}`).ms,
    );
    ratioRow('16 times the vertices: the time', `${brief(large)} ms`, large / small, { most: 18 });
    for (const [name, resource] of [
      ['655,362 vertices', 'planet.glb?subdivisions=8'],
      ['2048x1024 colour map', 'maps/color.png?width=2048'],
    ]) {
      const withWorkers = (count) =>
        withDaemon(['--threads', count, '--cache-mb', '0'], (own) => timeRequest(own, resource));
      const one = await withWorkers('1'),
        two = await withWorkers('2');
      ratioRow(
        `two workers' speed over one's, \`earth\`, ${name}`,
        `${brief(two.ms)} ms; ${brief(one.median / two.median)}x by medians`,
        one.ms / two.ms,
        {
          least: 1.8,
        },
      );
    }
  },

  latency: () =>
    withDaemon([], async (daemon) => {
      const agent = new http.Agent({ keepAlive: true });
      let tile = 0,
        busy = true;
      const kinds = {
        'cached replies': () => 'planet.glb?resolution=8',
        'fresh tiles': () => `tiles/nz/12/${tile++ % 4096}/${400 + (tile >> 12)}.glb`,
      };
      async function slowest(resource) {
        const times = [];
        for (let i = 0; i < 1500; i++) {
          const start = performance.now();
          await daemon.bytes(resource(), { agent });
          times.push(performance.now() - start);
        }
        return times.sort((a, b) => a - b)[1484];
      }
      const idle = {};
      for (const [name, resource] of Object.entries(kinds))
        idle[name] = await slowest(resource).then(() => slowest(resource));
      const background = (async () => {
        while (busy)
          await once(
            spawn('curl', [
              '-sf',
              '--noproxy',
              '*',
              '-o',
              '/dev/null',
              `http://127.0.0.1:${daemon.port}/v1/planet.glb?subdivisions=10&seed=${tile++}`,
            ]),
            'exit',
          );
      })();
      for (const [name, resource] of Object.entries(kinds)) {
        const loaded = await slowest(resource);
        ratioRow(
          `${name} during a 10.5 M-vertex job: 99th percentile over idle`,
          `${brief(loaded)} ms`,
          loaded / idle[name],
          { most: 5 },
        );
      }
      busy = false;
      await background;
      agent.destroy();
    }),

  worst: () =>
    withDaemon(['--threads', '2', '--cache-mb', '0', '--memory-mb', '1024'], async (daemon) => {
      const tiles = (await landTiles(daemon, trueEarth, 12, 900)).map(
        (tile) => `${tile}.glb?${trueEarth}`,
      );
      const measure = () => slowestTile(daemon, tiles),
        idle = await measure();
      timeRow('fresh edition 2 land tiles: 99th percentile when idle', { ms: idle });
      for (const [name, request] of Object.entries(worst)) {
        const loaded = await whileRepeating(daemon, request, measure);
        ratioRow(`beside two clients: ${name}`, `${brief(loaded)} ms`, loaded / idle, { most: 5 });
      }
      const peak = statusBytes(daemon, 'VmHWM') / 2 ** 20,
        allowed = 1.1 * 1024 + 9 * 9;
      row(
        'peak memory in all of that',
        `${brief(peak)} MB`,
        `${brief(allowed)} MB`,
        peak <= allowed,
      );
    }),

  saved: () =>
    withDaemon(
      ['--cache-mb', '0', '--max-body-mb', '128', '--store', `${folder}/store`],
      async (daemon) => {
        for (const edition of [1, 2]) {
          const recipe = { edition, seed: 3, radius: 6371000, amplitude: 0.00125 },
            query = String(new URLSearchParams(recipe)),
            [place] = await landPoints(daemon, query, 1),
            tiles = await landTiles(daemon, query, 12, 900),
            strokes = town(place, 10000, edition);
          const image = await daemon.bytes(`maps/height.png?${query}&width=8192&spacing=150000`),
            layers = [{ type: 'heightmap', blend: 'alpha', image: image.toString('base64') }];
          const ids = [];
          for (const more of [{}, { layers }, { strokes: strokes.slice(1) }])
            ids.push(await save(daemon, { ...recipe, ...more }));
          const [plain, imported, edited] = await timeTiles(daemon, ids, tiles),
            beside = ({ ms }) => [`${brief(ms)} ms, and ${brief(plain.ms)} ms`, ms / plain.ms];
          const tile = `edition ${edition}: a tile of a saved planet`;
          ratioRow(`${tile} with an 8192x4096 image, over a plain one`, ...beside(imported), {
            most: 1.5,
          });
          ratioRow(`${tile} away from 10,000 strokes, likewise`, ...beside(edited), { most: 1.2 });
          timeRow('its first tile, which fits those strokes', { ms: edited.first });
          timeRow('saving one more stroke, and the next tile', {
            ms: await timeEdit(daemon, ids[2], strokes[0], tiles[0]),
          });
        }
      },
    ),

  async memory() {
    for (const [resource, flags] of [
      ['planet.glb?', []],
      ['planet.glb?', ['--compressed']],
      ['planet.glb?compression=meshopt', []],
      ['planet.gltf?', []],
      ['planet.bin?', []],
    ])
      await withDaemon([], (daemon) => {
        timeRequest(daemon, `${resource}&subdivisions=10`, { runs: 1, flags });
        const peak = statusBytes(daemon, 'VmHWM');
        const name = `${resource.replace(/\?$/, '')} ${flags}`.trim();
        row(
          `peak memory, 10.5 M vertices, \`${name}\``,
          `${brief(peak / 10485762)} bytes per vertex`,
          '100, plus 64 MB',
          peak <= 100 * 10485762 + 64e6,
        );
      });
  },
};

console.log(`${os.cpus()[0].model}, ${os.cpus().length} cores. T = ${brief(T)} ms.\n`);
console.log('| work | measured | target |\n|---|---|---|');
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(groups))
  await withDaemon(['--cache-mb', '0'], groups[name]);
