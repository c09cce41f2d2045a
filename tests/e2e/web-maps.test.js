import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { openPage } from './support/browser.js';
import { startDaemon, withDaemon } from './support/daemon.js';
import { EARTH, heightRange, queryOf, recipeOf, upland, wetLand } from './support/places.js';
import { readPng, somePixels } from './support/readers.js';
import { assertNear, assertProblem, notInShortRuns, suite } from './support/suite.js';

const earth = { edition: 2, seed: 3, radius: EARTH },
  degree = Math.PI / 180;

// x and y are in tiles.
const placeOf = (z, x, y) => [
  Math.atan(Math.sinh(Math.PI * (1 - (2 * y) / 2 ** z))) / degree,
  (360 * x) / 2 ** z - 180,
];

const tileAt = (z, { lat, lon }) => [
  (2 ** z * (lon + 180)) / 360,
  2 ** (z - 1) * (1 - Math.asinh(Math.tan(lat * degree)) / Math.PI),
];

const terrarium = ([red, green, blue]) => 256 * red + green + blue / 256 - 32768;

const viewport = { width: 384, height: 256 };
const { page, errors, close } = await openPage('web-map', viewport);

await suite('web maps', (daemon) => {
  after(close);
  const base = `http://127.0.0.1:${daemon.port}`;

  // Samples along one row of a tile, at that row's spacing.
  async function sampleRow(planet, [z, x, y], row, width) {
    const places = Array.from({ length: width }, (_, column) =>
      placeOf(z, x + (column + 0.5) / width, y + (row + 0.5) / width),
    );
    const spacing =
      (2 * Math.PI * planet.radius * Math.cos(places[0][0] * degree)) / width / 2 ** z;
    return daemon.sample(`${recipeOf(planet)}&spacing=${spacing}`, places);
  }

  it('have the heights of point queries at every zoom, which never wrap', async () => {
    const place = await upland(daemon, earth),
      width = 32;
    for (const [planet, zoom, isMetres] of [
      [earth, 0, true],
      [earth, 3, true],
      [earth, 12, true],
      [earth, 24, true],
      [{ ...earth, edition: 1 }, 1, false],
      [{ edition: 2, preset: 'asteroid', radius: 1 }, 2, false],
      [{ edition: 2, preset: 'desert', radius: 3390000 }, 9, true],
    ]) {
      const tile = [zoom, ...tileAt(zoom, place).map(Math.floor)];
      const query = `${recipeOf(planet)}&width=${width}`;
      const { height_scale: scale } = await daemon.json(`xyz/terrarium.json?${query}`);
      assert.equal(scale === 1, isMetres);
      for (const water of ['', 'flat']) {
        const reply = await daemon.send(
          `/v1/xyz/terrarium/${tile.join('/')}.png?${query}&water=${water}`,
        );
        assert.deepEqual(heightRange(reply), [-32768 / scale, 32768 / scale]);
        const image = readPng(reply.body);
        for (const row of [0, 13, 31])
          (await sampleRow(planet, tile, row, width)).forEach((sample, column) =>
            assertNear(
              terrarium(image.at(column, row)),
              scale * (sample.height + (water ? sample.water : 0)),
              0.02,
              `${query} at ${tile}`,
            ),
          );
      }
    }
  });

  it('have no seams: in every layer, a tile is its four children', async () => {
    const api = JSON.parse((await daemon.send('/openapi.json')).body);
    const { parameters } = api.paths['/v2/xyz/{layer}.json'].get;
    const [x, y] = tileAt(7, await upland(daemon, earth)).map(Math.floor);
    const tile = async (layer, path, width) =>
      readPng(await daemon.bytes(`xyz/${layer}/${path}.png?${queryOf({ ...earth, width })}`));
    for (const layer of parameters.find(({ name }) => name === 'layer').schema.enum) {
      const parent = await tile(layer, `7/${x}/${y}`, 16);
      for (const [right, down] of somePixels(2, 2, 1)) {
        const child = await tile(layer, `8/${2 * x + right}/${2 * y + down}`, 8);
        for (const [i, j] of somePixels(8, 8, 1))
          assert.deepEqual(child.at(i, j), parent.at(8 * right + i, 8 * down + j), layer);
      }
    }
  });

  it("are described by TileJSON whose links keep the request's options", async () => {
    const options = 'seed=a%26b&width=64&low=-0.01&high=0.02';
    const described = await daemon.json(`xyz/height.json?${options}`);
    assert.deepEqual(
      [described.tilejson, described.tileSize, described.maxzoom, described.height_range],
      ['3.0.0', 64, 21, [-0.01, 0.02]],
    );
    const url = described.tiles[0].replace('{z}/{x}/{y}', '2/1/3');
    assert.ok(url.startsWith(`${base}/v1/p/`), url);
    assert.deepEqual(
      (await daemon.send(url.slice(base.length))).body,
      await daemon.bytes(`xyz/height/2/1/3.png?${options}`),
    );
    assertProblem(await daemon.send('/v2/xyz/relief/2/4/0.png'), 404, /from 0 to 3/, 'x');
    assertProblem(await daemon.send('/v2/xyz/relief/25/0/0.png'), 404, /24/, 'z');
    assertProblem(await daemon.send('/v2/xyz/relif/0/0/0.png'), 404, /relief/, 'layer');
    const strokes = Array.from({ length: 900 }, (_, i) => ({ lat: i / 11, lon: i / 7 }));
    assertProblem(await daemon.send('/v1/style.json', { body: { strokes } }), 422, /too long/);
  });

  it('carry a month from the style to its tiles, as to every other output', async () => {
    const planet = { seed: 3, radius: EARTH, edition: 2 },
      tile = [2, 2, 1],
      width = 8;
    const seen = new Set();
    for (const month of [1, 7]) {
      const query = queryOf({ ...planet, month });
      const { sources } = await daemon.json(`style.json?${query}&layer=rain&width=${width}`);
      const [rain, terrain] = await Promise.all(
        [sources.map, sources.terrain].map(({ tiles }) =>
          daemon.send(tiles[0].slice(base.length).replace('{z}/{x}/{y}', tile.join('/'))),
        ),
      );
      assert.equal(terrain.status, 200);
      const samples = await sampleRow({ ...planet, month }, tile, 3, width);
      samples.forEach((sample, x) => assertNear(readPng(rain.body).at(x, 3)[0], sample.rain, 0.51));
      const [{ lat, lon }] = samples,
        window = `${query}&lat=${lat}&lon=${lon}&size=2e6&width=33`;
      for (const resource of [
        `maps/temperature.tif?${window}`,
        `maps/wind.png?${window}`,
        `terrain.zip?${window}&prop_spacing=1e6`,
        `terrain.glb?${window}&texture=0`,
        `sample.bin?${query}&lat=${lat}&lon=${lon}&fields=temperature,rain`,
      ])
        seen.add((await daemon.bytes(resource)).toString('base64'));
    }
    assert.equal(seen.size, 10);
  });

  it("link to each client's own Host, or to --public-url", async () => {
    const link = async (own, target, Host) => {
      const reply = await own.send(target, { headers: { Host } });
      assert.equal(reply.headers['cache-control'], 'private, no-cache');
      const { tiles, sources } = JSON.parse(reply.body);
      return (tiles ?? sources.terrain.tiles)[0].split('/v1/')[0];
    };
    for (const target of ['/v1/style.json', '/v1/xyz/color.json']) {
      for (const host of ['a.test', 'a.test', 'a.test', 'b.test:81', '[::1]:8080', 'a.test'])
        assert.equal(await link(daemon, target, host), `http://${host}`);
      for (const Host of ['a.test/x', 'a.test"', 'me@a.test', 'a.test:', '{z}', '[::1', 'a b'])
        assertProblem(await daemon.send(target, { headers: { Host } }), 400, /--public-url/);
    }
    assert.match(await daemon.raw('GET /v1/style.json HTTP/1.0\r\n\r\n'), /^HTTP\S+ 400/);
    await withDaemon(['--path-prefix', '/planets/'], async (own) =>
      assert.equal(await link(own, '/planets/v1/style.json', 'a.test'), 'http://a.test/planets'),
    );
    await withDaemon(['--public-url', 'https://maps.test/planets/'], async (own) =>
      assert.equal(await link(own, '/v1/style.json', 'a"b'), 'https://maps.test/planets'),
    );
    await assert.rejects(startDaemon(['--public-url', 'maps.test']), /--public-url: "maps.test"/);
  });

  async function show(viewer, ...words) {
    const result = await page.evaluate(([name, all]) => globalThis[name](...all), [viewer, words]);
    const picture = readPng(await page.screenshot());
    assert.deepEqual(errors, []);
    return { result, picture };
  }

  it('give MapLibre a globe from one URL, and terrain to scale', notInShortRuns, async () => {
    const green = await wetLand(daemon, earth);
    const { picture } = await show('showMapLibre', `${base}/v2/style.json?seed=${earth.seed}`, {
      center: [green.lon, green.lat],
      zoom: -0.2,
    });
    const pixels = somePixels(viewport.width, viewport.height, 1).map((xy) => picture.at(...xy));
    const share = (test) => pixels.filter(test).length / pixels.length;
    assert.deepEqual(picture.at(2, 2), [0, 0, 0, 255]);
    assert.ok(share(([red, , blue]) => blue > red + 30) > 0.03, 'sea');
    assert.ok(share(([, green, blue]) => green > blue + 10) > 0.01, 'land');
    for (const planet of [earth, { edition: 1, seed: 3, radius: 50 }]) {
      const { lat, lon } = await upland(daemon, planet);
      const { result } = await show('showMapLibre', `${base}/v2/style.json?${queryOf(planet)}`, {
        center: [lon, lat],
        zoom: planet === earth ? 11 : 5,
      });
      const spacing = planet.radius / (planet === earth ? 1e5 : 2e3);
      const [{ height }] = await daemon.sample(`${queryOf(planet)}&spacing=${spacing}`, [
        [lat, lon],
      ]);
      assertNear(result / ((height * EARTH) / planet.radius), 1, 0.08);
    }
  });

  it('show in Leaflet, each pixel in its place', async () => {
    const [x, y] = tileAt(9, await upland(daemon, earth)).map(Math.floor);
    const url = `${base}/v2/xyz/relief.json?${queryOf(earth)}`;
    const { picture } = await show('showLeaflet', url, placeOf(9, x + 0.5, y + 0.5), 9);
    const tile = readPng(await daemon.bytes(`xyz/relief/9/${x}/${y}.png?${queryOf(earth)}`));
    for (const [i, j] of somePixels(256, 256, 37))
      assert.deepEqual(picture.at(64 + i, j), tile.at(i, j));
  });
});
