import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { openPage } from './support/browser.js';
import { readPng, somePixels } from './support/readers.js';
import { suite } from './support/suite.js';

const { page, errors, close } = await openPage('viewer');

// The mean difference of a channel, 0 to 255, where both pictures are opaque.
function difference(a, b) {
  const pixels = somePixels(a.width, a.height, 1).filter(
    (xy) => a.at(...xy)[3] + b.at(...xy)[3] === 510,
  );
  assert.ok(pixels.length > 0.55 * a.width * a.height, 'the planet fills the picture');
  const distance = (xy) =>
    a.at(...xy).reduce((sum, value, i) => sum + Math.abs(value - b.at(...xy)[i]), 0);
  return pixels.reduce((sum, xy) => sum + distance(xy), 0) / pixels.length / 3;
}

await suite('three.js in Chromium', (daemon) => {
  after(close);
  async function draw(resource, view = {}) {
    const url = `http://127.0.0.1:${daemon.port}/v1/${resource}&preset=classic`;
    const drawn = await page.evaluate(([...given]) => globalThis.draw(...given), [url, view]);
    assert.deepEqual(errors, []);
    return { ...drawn, picture: readPng(Buffer.from(drawn.png, 'base64')) };
  }

  for (const view of [{ lat: 10, lon: 180 }, { lat: 89.9 }])
    it(`draws one planet from every variant, seen from latitude ${view.lat}`, async () => {
      // With no water, as only textures can make it glossy.
      const { picture } = await draw('planet.glb?resolution=100&water=none', view);
      for (const resource of [
        'planet.gltf?resolution=100',
        'planet.glb?resolution=100&compression=meshopt',
        'planet.glb?resolution=100&max_vertices=9000',
        'planet.glb?resolution=130&topology=cube',
        'planet.glb?resolution=24&texture=512',
        'planet.glb?resolution=40&texture=512&topology=octahedron&compression=meshopt',
      ]) {
        const apart = difference(picture, (await draw(`${resource}&water=none`, view)).picture);
        assert.ok(apart < 4, `${resource} differs by ${apart}`);
      }
      assert.ok(
        difference(picture, (await draw('planet.glb?seed=other&water=none', view)).picture) > 15,
      );
    });

  it('finds the shells by name, and the clouds turn', async () => {
    const { meshes, tracks } = await draw('planet.glb?water=shell&clouds=true&atmosphere=true');
    assert.deepEqual(meshes, ['terrain', 'sea', 'clouds', 'atmosphere']);
    assert.deepEqual(tracks, ['clouds.quaternion']);
  });

  it('may POST JSON across origins, and read the headers of replies and errors', async () => {
    const post = (body) =>
      page.evaluate(
        async ([url, body]) => {
          const reply = await fetch(url, {
            method: 'POST',
            headers: { 'Content-Type': 'application/json' },
            body,
          });
          return [reply.status, reply.headers.get('Planet-Spacing')];
        },
        [`http://127.0.0.1:${daemon.port}/v1/planet.glb`, body],
      );
    assert.deepEqual(await post('{"spacing": 0.5}'), [200, '0.5']);
    assert.deepEqual(await post('{"spacing": -1}'), [400, null]);
  });
});
