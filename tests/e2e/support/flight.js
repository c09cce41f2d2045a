// Flies a page's camera down to a place on an Earth-sized planet.
import { Vector3 } from 'three';
import { openPage } from './browser.js';

const inTilesetAxes = ([x, y, z]) => new Vector3(x, -z, y);

// Yields what the page shows at each [metres above the ground, degrees below the horizon].
export async function* fly(daemon, client, { recipe, options = '', place, size, stops }) {
  const [ground] = await daemon.sample(recipe, [place]);
  const up = inTilesetAxes(ground.position).normalize(),
    north = new Vector3(0, 0, 1).projectOnPlane(up).normalize();
  const { page, errors, close } = await openPage(client);
  try {
    await page.evaluate(
      (given) => globalThis.open(...given),
      [`http://127.0.0.1:${daemon.port}/v1/tileset.json?${recipe}&${options}`, size],
    );
    for (const [altitude, pitch] of stops) {
      const tilt = (degrees) =>
        north
          .clone()
          .multiplyScalar(Math.cos((degrees * Math.PI) / 180))
          .addScaledVector(up, -Math.sin((degrees * Math.PI) / 180))
          .toArray();
      const view = {
        position: inTilesetAxes(ground.position)
          .addScaledVector(up, altitude + ground.water)
          .toArray(),
        direction: tilt(pitch),
        up: tilt(pitch - 90),
        sun: up.clone().cross(north).add(up).normalize().toArray(),
      };
      const seen = await page.evaluate((given) => globalThis.look(given), view);
      yield { ...seen, png: Buffer.from(seen.png, 'base64'), altitude, errors };
    }
  } finally {
    await close();
  }
}
