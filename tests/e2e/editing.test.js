// Roads, canals, metres and changes.json. The shapes themselves are tested in tests/unit/core/ways.c.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { hills, save } from './support/saving.js';
import { assertNear, assertProblem, scratchFolder, suite } from './support/suite.js';

const RADIUS = 6371000,
  DEGREES_A_METRE = 180 / Math.PI / RADIUS,
  earth = { edition: 2, seed: '3', radius: RADIUS };
const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
const middleOf = (glb) =>
  unit(JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12))).nodes[0].translation);
const degreesApart = (a, b) =>
  (360 / Math.PI) * Math.asin(Math.hypot(...a.map((part, i) => part - b[i])) / 2);
const toward = ({ lat, lon }, [p, l] = [lat, lon].map((x) => (x * Math.PI) / 180)) => [
  Math.cos(p) * Math.cos(l),
  Math.sin(p),
  -Math.cos(p) * Math.sin(l),
];

await suite(
  'editing',
  (daemon) => {
    const changes = (id, since) => daemon.json(`p/${id}/changes.json?since=${since}`);

    // A tile with many props, and a road through its middle from west to east.
    async function throughAWood() {
      for (let i = 0; ; i++) {
        const tile = (dx = 0, dy = 0) =>
          `tiles/${['px', 'nz', 'nx', 'pz'][i % 4]}/14/${100 + 150 * i + dx}/${8000 + dy}`;
        if ((await daemon.json(`${tile()}/props.json`, earth)).props.length < 500) continue;
        const [x, y, z] = middleOf(await daemon.bytes(`${tile()}.glb`, { body: earth })),
          [lat, lon] = [Math.asin(y), Math.atan2(-z, x)].map(
            (a) => +((a * 180) / Math.PI).toFixed(6),
          );
        const path = [-1, 1].map((way) => [lat, lon + 700 * way * DEGREES_A_METRE]);
        return { lat, lon, path, tile };
      }
    }

    it('paves a road, clears it of props, and packs it in an id', async () => {
      const { lat, lon, path, tile } = await throughAWood(),
        recipe = { ...earth, strokes: [{ brush: 'road', size_m: 12, path }] },
        planet = await daemon.json('planet.json', recipe);
      assert.equal((await daemon.json('planet.json', planet.recipe)).id, planet.id);
      assert.deepEqual(
        (await daemon.json(`p/${planet.id}/recipe.json`)).strokes,
        planet.recipe.strokes,
      );
      const points = Array.from({ length: 50 }, (_, i) => [
        lat + (i % 2 ? 7 : 5) * DEGREES_A_METRE,
        lon + 10 * i * DEGREES_A_METRE,
      ]);
      const { samples } = await daemon.json(`p/${planet.id}/sample`, { points });
      for (const [i, { cover, water, color }] of samples.entries()) {
        assert.equal(cover.road, i % 2 || water ? 0 : 1);
        assertNear(
          Object.values(cover).reduce((a, b) => a + b),
          1,
          0.01,
        );
        if (cover.road) assert.ok(Math.max(...color) - Math.min(...color) < 20, String(color));
      }
      const onRoad = async (body) =>
        (await daemon.json(`${tile()}/props.json`, body)).props.filter(
          ({ up }) => Math.abs((Math.asin(up[1]) * 180) / Math.PI - lat) < 8 * DEGREES_A_METRE,
        ).length;
      assert.ok((await onRoad(earth)) > 0);
      assert.equal(await onRoad(recipe), 0);
    });

    it('takes sizes and heights in metres', async () => {
      const ball = { edition: 2, preset: 'blank', radius: 2000, amplitude: 0.01 },
        heights = async (stroke, ...norths) => {
          const points = norths.map((north) => [(north / 2000 / Math.PI) * 180, 0]),
            body = { ...ball, points, strokes: [{ lat: 0, lon: 0, ...stroke }] };
          return (await daemon.json('sample', body)).samples.map(({ height }) => height);
        };
      const [top, inside, outside] = await heights(
        { brush: 'hill', size_m: 100, height_m: 30 },
        0,
        40,
        50.1,
      );
      assertNear(top, 30, 0.1);
      assert.ok(inside > 0 && outside === 0);
      assertNear((await heights({ brush: 'flatten', size: 3, height_m: -4 }, 0))[0], -4, 1e-4);
      assert.deepEqual(await heights({ brush: 'hill', height_m: 0 }, 0), [0]);
    });

    it('takes a path as people write it, and names what is wrong with one', async () => {
      const id = async (stroke) =>
          (await daemon.json('planet.json', { edition: 2, preset: 'blank', strokes: [stroke] })).id,
        path = [
          [1, 179.5],
          [-2.25, -179],
        ];
      assert.equal(
        await id({
          Brush: 'Road',
          'max-grade': '0.08',
          path: [{ lat: 1, lon: '179.5', id: 7 }, ['-2.25', -179.0000001]],
        }),
        await id({ brush: 'road', path }),
      );
      const road = { brush: 'road', path },
        long = {
          ...road,
          size_m: 2,
          path: [
            [0, 0],
            [0, 90],
          ],
        };
      for (const [strokes, status, detail, parameter, edition = 2] of [
        [road, 400, /edition 2/, 'strokes[0].brush', 1],
        [{ lat: 0, lon: 0, size_m: 5 }, 400, /edition 2/, 'strokes[0].size_m', 1],
        [{ brush: 'canal' }, 400, /is missing/, 'strokes[0].path'],
        [{ path }, 400, /road or canal/, 'strokes[0].path'],
        [{ ...road, lat: 1 }, 400, /not known here/, 'strokes[0].lat'],
        [
          {
            ...road,
            path: [
              [1, 2],
              [1, 2],
            ],
          },
          400,
          /two points that differ/,
          'strokes[0].path',
        ],
        [{ ...road, path: [] }, 400, /two points that differ/, 'strokes[0].path'],
        [
          {
            ...road,
            path: [
              [0, 0],
              [0, 180],
            ],
          },
          400,
          /opposite/,
          'strokes[0].path',
        ],
        [
          {
            ...road,
            path: [
              [0, 0],
              [120, 40],
            ],
          },
          400,
          /-90 to 90/,
          'strokes[0].path[1].lat',
        ],
        [{ ...road, path: [1, 2, 3, 4] }, 400, /\[lat, lon\]/, 'strokes[0].path[0]'],
        [{ ...road, max_grade: 8 }, 400, /0.08 is 8%/, 'strokes[0].max_grade'],
        [{ ...road, size: 8 }, 400, /give size_m/, 'strokes[0].size'],
        [{ ...road, size: 1, size_m: 8 }, 400, /cannot be combined/, 'strokes[0].size_m'],
        [{ ...road, size_m: 1e7 }, 400, /radius is 6371000/, 'strokes[0].size_m'],
        [{ ...road, height_m: 1e6 }, 400, /radius is 6371000/, 'strokes[0].height_m'],
        [Array(16).fill(long), 422, /limit is 500000/, 'strokes[15].path'],
      ]) {
        const body = { edition, radius: RADIUS, strokes };
        assertProblem(await daemon.send('/v2/planet.json', { body }), status, detail, parameter);
      }
    });

    it('leaves the bytes and the ETag of every tile outside the changes', async () => {
      const { lat, lon, path, tile } = await throughAWood(),
        peak = { lat: 50, lon: lon + 90, size: 4, height: 3 };
      const before = await save(daemon, {
          ...earth,
          strokes: hills(200).filter((h) => Math.abs(h.lat) > 5),
        }),
        after = await save(daemon, { strokes: [{ brush: 'road', path }, peak] }, before),
        found = await changes(after, before);
      assert.deepEqual([found.everywhere, found.rescaled], [false, true]);
      assert.ok(found.circles.every((c) => c.size_m < 3000 || c.lat === 50));
      assert.deepEqual(found.circles, (await changes(before, after)).circles);
      const near = [-3, -2, -1, 0, 1, 2, 3].flatMap((dx) =>
          [-2, -1, 0, 1].map((dy) => tile(dx, dy)),
        ),
        coarse = ['tiles/ny/0/0/0', 'tiles/ny/2/1/1'];
      let changed = 0;
      for (const name of [...near, ...coarse]) {
        const old = await daemon.send(`/v2/p/${before}/${name}.glb?resolution=64`),
          now = await daemon.send(`/v2/p/${after}/${name}.glb?resolution=64`, {
            headers: { 'If-None-Match': old.headers.etag },
          });
        if (now.status === 304) continue;
        changed++;
        const middle = middleOf(now.body),
          reach = (0.71 + 1 / 64) * (90 / 2 ** 14);
        assert.ok(
          found.circles.some((c) => degreesApart(toward(c), middle) < c.size / 2 + reach),
          name,
        );
      }
      assert.ok(changed >= 3 && changed < near.length / 2, String(changed));
      const window = `terrain.glb?lat=${lat + 1}&lon=${lon}&size=500&width=9&texture=8`;
      assert.deepEqual(
        await daemon.bytes(`p/${before}/${window}`),
        await daemon.bytes(`p/${after}/${window}`),
      );
    });

    for (const edition of [1, 2])
      it(`lists the strokes that differ, and those that stood on them, in edition ${edition}`, async () => {
        const site = { brush: 'flatten', lat: 0, lon: 0, size: 1 },
          under = { brush: 'hill', lat: 0, lon: 1, size: 8, height: 0.01 },
          [a, b, c] = hills(3).map((hill) => ({ ...hill, height: 0.01 }));
        const id = async (strokes, more) =>
          (
            await daemon.json('planet.json', {
              edition,
              preset: 'classic',
              radius: 1e5,
              amplitude: 0.02,
              strokes,
              ...more,
            })
          ).id;
        const base = await id([a, under, b, site, c]),
          sizes = async (...recipe) => {
            const { everywhere, circles } = await changes(await id(...recipe), base);
            return everywhere || circles.map(({ size }) => Math.round(size)).sort();
          };
        assert.deepEqual(await sizes([a, under, b, site, c]), []);
        assert.deepEqual(await sizes([a, under, site, c]), [3]);
        assert.deepEqual(await sizes([a, b, site, c]), [1, 1, 8]);
        assert.deepEqual(
          await sizes([{ ...a, size: 5 }, under, b, site, { ...c, falloff: 1 }]),
          [3, 3, 3, 5],
        );
        for (const more of [
          { seed: 'x' },
          { radius: 2 },
          { palette: ['#fff'] },
          { edition: 3 - edition },
        ])
          assert.equal(await sizes([a, under, b, site, c], more), true);
        assert.deepEqual(
          await sizes([
            a,
            under,
            b,
            site,
            c,
            { lat: 9, lon: 9, size: 2, height: 1.5 },
            { lat: 9, lon: 9, size: 2, height: 1.5 },
          ]),
          edition === 1 || [2, 2],
        );
      });

    it('names since when it is missing or unknown', async () => {
      const ask = (query) => daemon.send(`/v2/changes.json?preset=blank${query}`);
      assertProblem(await ask(''), 400, /is missing/, 'since');
      assertProblem(await ask('&since=AAAA'), 400, /cut short/, 'since');
      assertProblem(await ask(`&since=s${'1'.repeat(46)}`), 404, /No recipe/, 'since');
    });

    it('fits a list of strokes once, however it is sent', async () => {
      const recipe = { edition: 1, preset: 'blank', seed: 'once', strokes: hills(500) },
        before = await daemon.metric('planetd_strokes_fitted_total'),
        id = await save(daemon, recipe);
      await Promise.all(
        [0, 1, 2, 3].flatMap((x) => [
          daemon.bytes(`tiles/px/2/${x}/0.bin`, { body: recipe }),
          daemon.bytes(`p/${id}/tiles/px/2/${x}/1.bin`),
        ]),
      );
      assert.equal(await daemon.metric('planetd_strokes_fitted_total'), before + 1);
    });
  },
  ['--store', scratchFolder()],
);
