// Finds land to time, the same on every run.
import { Vector3 } from 'three';

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;

// `draw` gives a { point } and anything else. Land is judged from afar, which is quick.
async function drawOnLand(daemon, planet, count, draw) {
  const found = [];
  while (found.length < count) {
    const drawn = Array.from({ length: 2000 }, draw);
    const samples = await daemon.sample(
      `${planet}&spacing=80000`,
      drawn.map(({ point }) => point),
    );
    found.push(...drawn.filter((_, i) => samples[i].water === 0));
  }
  return found.slice(0, count);
}

export async function landPoints(daemon, planet, count) {
  const draw = () => ({
    point: [(Math.asin(2 * random() - 1) * 180) / Math.PI, 360 * random() - 180],
  });
  return (await drawOnLand(daemon, planet, count, draw)).map(({ point }) => point);
}

const faces = {
  px: (right, down) => [1, -down, -right],
  nx: (right, down) => [-1, -down, right],
  pz: (right, down) => [right, -down, 1],
  nz: (right, down) => [-right, -down, -1],
};

// The paths, less their suffix, of tiles whose middles are on land.
export async function landTiles(daemon, planet, level, count) {
  const pick = (choices) => Math.floor(random() * choices);
  function offset(number) {
    const u = (2 * number + 1) / 2 ** level - 1;
    return u / Math.sqrt(1.75 - 0.75 * u * u);
  }
  function draw() {
    const [face, x, y] = [Object.keys(faces)[pick(4)], pick(2 ** level), pick(2 ** level)];
    return { path: `tiles/${face}/${level}/${x}/${y}`, point: faces[face](offset(x), offset(y)) };
  }
  return (await drawOnLand(daemon, planet, count, draw)).map(({ path }) => path);
}

// The z/x/y of the web tile that holds a place, or of the nearest one.
export function webTile([lat, lon], zoom) {
  const y = 0.5 - Math.asinh(Math.tan((lat * Math.PI) / 180)) / (2 * Math.PI);
  const number = (share) => Math.floor(2 ** zoom * Math.min(Math.max(share, 0), 0.999999));
  return `${zoom}/${number(lon / 360 + 0.5)}/${number(y)}`;
}

// Rays of 10 km from `eye` metres over each place, on any bearing, `dip` degrees under level.
export async function landRays(daemon, planet, places, eye, dip) {
  return (await daemon.sample(planet, places)).map(({ position, water }) => {
    const up = new Vector3(...position).normalize();
    const origin = new Vector3(...position).addScaledVector(up, water + eye);
    const direction = new Vector3(up.z, 0, -up.x)
      .normalize()
      .applyAxisAngle(up, 2 * Math.PI * random())
      .addScaledVector(up, -Math.tan((dip * Math.PI) / 180));
    return { origin: [...origin], direction: [...direction], length: 10000 };
  });
}
