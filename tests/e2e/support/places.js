// Places for tests of windows and tiles, and where their pixels lie.
export const EARTH = 6371000;
const degree = Math.PI / 180;

// Always the same, and each from 0 to 1.
export function randoms(state = 1) {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

// The lat and lon that are so many metres east and north on an azimuthal equidistant plane.
export function offsetPlace({ lat, lon, radius }, east, north) {
  const [sin, cos] = [Math.sin(lat * degree), Math.cos(lat * degree)];
  const angle = Math.hypot(east, north) / radius,
    bearing = Math.atan2(east, north);
  const [ahead, right] = [Math.cos(bearing), Math.sin(bearing)].map((k) => k * Math.sin(angle));
  const outward = cos * Math.cos(angle) - sin * ahead,
    up = sin * Math.cos(angle) + cos * ahead;
  const turned = lon + Math.atan2(right, outward) / degree;
  return [Math.atan2(up, Math.hypot(outward, right)) / degree, ((turned + 540) % 360) - 180];
}

export function windowPlace(window, x, y) {
  const { size, width, east = 0, north = 0 } = window;
  return offsetPlace(
    window,
    size * (east + x / (width - 1) - 0.5),
    size * (north + 0.5 - y / (width - 1)),
  );
}

export const queryOf = (values) => String(new URLSearchParams(values));

// The place, among some thousands seen from afar, that scores most.
async function bestPlace(daemon, planet, score) {
  const random = randoms();
  const points = Array.from({ length: 3000 }, () => [120 * random() - 60, 360 * random() - 180]);
  const samples = await daemon.sample(`${queryOf(planet)}&spacing=${planet.radius / 80}`, points);
  const { lat, lon } = samples.reduce((best, each) => (score(each) > score(best) ? each : best));
  return { ...planet, lat: Number(lat.toFixed(3)), lon: Number(lon.toFixed(3)) };
}

export const upland = (daemon, planet) =>
  bestPlace(daemon, planet, ({ height, water }) => (water ? -1e9 : -Math.abs(height - 1500)));

export const wetLand = (daemon, planet) =>
  bestPlace(daemon, planet, ({ water, moisture, temperature }) =>
    water || temperature < 10 ? -1 : moisture,
  );

// Where a line from the deepest sea to an upland first meets land.
export async function coast(daemon, planet) {
  const [sea, land] = [
    await bestPlace(daemon, planet, ({ water }) => water),
    await upland(daemon, planet),
  ];
  const line = Array.from({ length: 1001 }, (_, i) =>
    ['lat', 'lon'].map((name) => sea[name] + ((land[name] - sea[name]) * i) / 1000),
  );
  const samples = await daemon.sample(`${queryOf(planet)}&spacing=${planet.radius / 80}`, line);
  const { lat, lon } = samples.find(({ water }) => water === 0);
  return { ...planet, lat, lon };
}

export const heightRange = (reply) => reply.headers['planet-height-range'].split(', ').map(Number);

// The recipe's part of a window's members.
export const recipeOf = (window) =>
  queryOf(
    Object.entries(window).filter(([name]) => /^(edition|seed|preset|radius|month)$/.test(name)),
  );

// Samples at a window's pixels, at its own spacing.
export const sampleWindow = (daemon, window, pixels, spacing = window.size / (window.width - 1)) =>
  daemon.sample(
    `${recipeOf(window)}&spacing=${spacing}`,
    pixels.map(([x, y]) => windowPlace(window, x, y)),
  );
