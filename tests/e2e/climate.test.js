import assert from 'node:assert/strict';
import { it } from 'node:test';
import { base64Png } from './support/png.js';
import { pixelLatLon, readPng, somePixels } from './support/readers.js';
import { assertNear, assertProblem, suite } from './support/suite.js';

await suite('seasons and imported worlds', (daemon) => {
  async function bytes(path, body) {
    const reply = await daemon.send(`/v2/${path}`, { body });
    assert.equal(reply.status, 200, String(reply.body));
    return reply.body;
  }
  const json = async (path, body) => JSON.parse(await bytes(path, body));
  const earth = 'seed=1&radius=6371000';

  it('gives the same year in climate.json as in samples', async () => {
    const place = `${earth}&lat=55&lon=30`;
    const year = await json(`climate.json?${place}`);
    const [whole] = (await json(`sample?${place}`)).samples;
    const [july] = (await json(`sample?${place}&month=7`)).samples;
    assert.deepEqual(
      [year.koppen, year.rain, year.temperature],
      [whole.koppen, whole.rain, whole.temperature],
    );
    assert.deepEqual(
      [year.koppen, year.months[6].rain, year.months[6].temperature],
      [july.koppen, july.rain, july.temperature],
    );
    assert.equal(july.height, whole.height);
    const columns = await bytes(`sample.bin?${place}&month=7&fields=rain,koppen`);
    assertNear(columns.readFloatLE(0), july.rain, 0.01);
    assert.equal(
      (await json(`planet.json?${earth}`)).koppen[columns.readFloatLE(4)].name,
      july.koppen,
    );
    assertNear(
      year.months.reduce((sum, { rain }) => sum + rain, 0),
      year.rain,
      0.1,
    );
  });

  it('maps the classes in the colours of the legend, with rain and wind', async () => {
    const { koppen: legend } = await json(`planet.json?${earth}`);
    const fixed = `${earth}&spacing=300000`;
    const map = async (layer) => readPng(await bytes(`maps/${layer}.png?${fixed}&width=128`));
    const [koppen, rain, wind] = [await map('koppen'), await map('rain'), await map('wind')];
    const pixels = somePixels(128, 64, 11);
    const points = pixels.map(([x, y]) => pixelLatLon(x, y, 128));
    const { samples } = await json(`sample?${fixed}`, { points });
    for (const [i, [x, y]] of pixels.entries()) {
      const { color } = legend.find(({ name }) => name === samples[i].koppen);
      assert.deepEqual(koppen.at(x, y).slice(0, 3), color);
      assertNear(rain.at(x, y)[0], samples[i].rain, 0.6);
    }
    const [lat, lon] = pixelLatLon(20, 15, 128);
    const { months } = await json(`climate.json?${earth}&lat=${lat}&lon=${lon}`);
    const east = months.reduce((sum, month) => sum + month.wind[0] / 12, 0);
    assertNear((wind.at(20, 15)[0] / 127.5 - 1) * 16, east, 0.15);
  });

  it('maps any heat, between low and high', async () => {
    const fixed = 'preset=venus&spacing=0.1';
    const map = readPng(await bytes(`maps/temperature.png?${fixed}&width=32&low=300&high=500`));
    const [lat, lon] = pixelLatLon(5, 9, 32);
    const [{ temperature }] = (await json(`sample?${fixed}&lat=${lat}&lon=${lon}`)).samples;
    assertNear(300 + (200 * map.at(5, 9)[0]) / 65535, temperature, 0.01);
  });

  it('maps rain between low and high too', async () => {
    const fixed = 'spacing=0.1';
    const map = readPng(await bytes(`maps/rain.png?${fixed}&width=32&low=100&high=9000`));
    const [lat, lon] = pixelLatLon(5, 8, 32);
    const [{ rain }] = (await json(`sample?${fixed}&lat=${lat}&lon=${lon}`)).samples;
    assertNear(100 + (8900 * map.at(5, 8)[0]) / 65535, rain, 0.1);
  });

  it('gives a gas giant no class', async () => {
    const place = 'preset=gas&lat=10&lon=20';
    assert.equal((await json(`sample?${place}`)).samples[0].koppen, 'none');
    assert.equal((await json(`climate.json?${place}`)).koppen, 'none');
    const map = readPng(await bytes('maps/koppen.png?preset=gas&width=32'));
    assert.deepEqual(map.at(5, 9).slice(0, 3), [0, 0, 0]);
  });

  it('takes a month wherever there is colour, under an id too', async () => {
    const { id } = await json(`planet.json?${earth}`);
    for (const path of [
      'maps/color.png?width=64',
      'maps/clouds.png?width=64',
      'preview.png?width=32',
      'view.png?width=32&lat=60&lon=0&altitude=4000000',
      'planet.glb?resolution=8',
      'tiles/py/0/0/0.glb?resolution=8',
      'xyz/color/0/0/0.png?width=64',
    ]) {
      const [january, july] = [
        await bytes(`p/${id}/${path}&month=1`),
        await bytes(`p/${id}/${path}&month=7`),
      ];
      assert.ok(!january.equals(july), path);
    }
    assert.match(String(await bytes(`p/${id}/tileset.json?month=3`)), /\.glb\?[^"]*month=3/);
  });

  it('sends edition 1 to edition 2, and names a bad month', async () => {
    for (const path of [
      'sample?lat=0&lon=0&month=1',
      'climate.json?lat=0&lon=0',
      'maps/koppen.png',
      'planet.json?sunlight=1',
      'planet.json?preset=venus',
      'planet.json?sketch=AAAA',
    ])
      assertProblem(await daemon.send(`/v1/${path}`), 400, /edition 2/);
    assertProblem(await daemon.send('/v2/preview.png?month=13'), 400, /1 to 12/, 'month');
    assertProblem(await daemon.send('/v2/climate.json?lat=3'), 400, /missing/, 'lon');
  });

  const west = base64Png(64, 32, (x) => (x < 32 ? 1 : 0));

  it('takes a sketch in a body, in a query as it is pasted, and in an id', async () => {
    const { id, recipe, ocean } = await json('planet.json', { sketch: west });
    assertNear(ocean, 0.5, 0.03);
    assert.equal(recipe.sketch, west);
    assert.equal((await json(`planet.json?sketch=${west}`)).id, id);
    assert.ok((await json(`p/${id}/sample?lat=10&lon=90`)).samples[0].water > 0);
    assertNear((await json('planet.json', { sketch: west, ocean: 0.3 })).ocean, 0.3, 0.03);
    assertProblem(
      await daemon.send('/v2/planet.json?sketch=map.png'),
      400,
      /not fetched/,
      'sketch',
    );
  });

  it('puts the sea at 0 under low and high, unless it is given', async () => {
    const layer = {
      type: 'heightmap',
      image: base64Png(64, 32, (x) => x / 63),
      low: -1000,
      high: 3000,
    };
    const planet = await json('planet.json', { layers: [layer] });
    assertNear(planet.ocean, 0.25, 0.03);
    assert.equal((await json('planet.json', planet.recipe)).id, planet.id);
    assertNear((await json('planet.json', { layers: [layer], ocean: 0.71 })).ocean, 0.71, 0.03);
    for (const high of [undefined, -2000])
      assertProblem(
        await daemon.send('/v2/planet.json', { body: { layers: [{ ...layer, high }] } }),
        400,
        /white/,
        'layers[0].high',
      );
  });
});
