// A system from /v2/system.json, with every body as a .bin file: well under 1 MB together. The
// page's seed, star and planets go to that route.
import { linearColors, PlanetClient } from 'planetd-client';
import * as THREE from 'three';

/** @typedef {import('../index.d.ts').PlanetBody} Body */
/** @typedef {import('../index.d.ts').PlanetOrbit} Orbit */

const query = Object.fromEntries(new URLSearchParams(location.search));
const planets = new PlanetClient(query.server, {}, { edition: 2 });
/** @type {import('../index.d.ts').PlanetSystem} */
const { star, bodies, belt } = await planets.json('system.json', {
  seed: query.seed ?? 'sol',
  star: query.star,
  planets: query.planets,
  habitable: true,
});

// To scale there would be nothing to see, so sizes, distances and periods are all squeezed.
const [first, last] = [bodies[0].orbit, bodies[bodies.length - 1].orbit];
const span = Math.log(Math.max(last.semi_major_axis, belt.outer_radius) / first.semi_major_axis);
/** @param {number} metres */
const drawnDistance = (metres) => 4 + (17 * Math.log(metres / first.semi_major_axis)) / span;
/** @param {Body} body */
const drawnRadius = ({ radius }) => 0.7 * (radius / 6371e3) ** 0.4;
const radians = THREE.MathUtils.degToRad;

const starColor = new THREE.Color(`rgb(${star.color})`);
const scene = new THREE.Scene().add(
  new THREE.Mesh(new THREE.SphereGeometry(1.5), new THREE.MeshBasicMaterial({ color: starColor })),
  new THREE.PointLight(starColor, 3, 0, 0),
  new THREE.AmbientLight(0xffffff, 0.7),
);

/**
 * Where an orbit of this size is at an eccentric anomaly. North is +Y.
 * @param {Orbit} orbit @param {number} size @param {number} anomaly
 */
function placeOn({ eccentricity, inclination, ascending_node, periapsis_argument }, size, anomaly) {
  const along = Math.cos(anomaly) - eccentricity,
    across = Math.sqrt(1 - eccentricity ** 2) * Math.sin(anomaly);
  return new THREE.Vector3(size * along, 0, -size * across)
    .applyEuler(new THREE.Euler(0, radians(periapsis_argument), 0))
    .applyEuler(new THREE.Euler(radians(inclination), radians(ascending_node), 0, 'YXZ'));
}

/** Solves Kepler's equation. @param {Orbit} orbit @param {number} turns */
function anomalyAfter({ eccentricity, mean_anomaly }, turns) {
  const mean = radians(mean_anomaly) + 2 * Math.PI * turns;
  let anomaly = mean;
  for (let i = 0; i < 4; i++) anomaly = mean + eccentricity * Math.sin(anomaly);
  return anomaly;
}

/** @param {Body} body @param {number} resolution */
async function loadGlobe({ id, radius }, resolution) {
  const mesh = await planets.mesh('planet.bin', { id, resolution });
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3))
    .setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3))
    .setAttribute('color', new THREE.BufferAttribute(linearColors(mesh.colors), 3))
    .setIndex(new THREE.BufferAttribute(mesh.indices, 1))
    .scale(1 / radius, 1 / radius, 1 / radius);
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true }));
}

/** @param {Body} body */
async function loadRings({ id }) {
  const url = planets.url('maps/rings.png', { id, width: 128 });
  const map = await new THREE.TextureLoader().loadAsync(url);
  map.colorSpace = THREE.SRGBColorSpace;
  return new THREE.Mesh(
    new THREE.PlaneGeometry(4.4, 4.4).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ map, transparent: true, side: THREE.DoubleSide }),
  );
}

/** @type {((seconds: number) => void)[]} */
const movers = [];

/**
 * Its orbit is drawn with a semi-major axis of `size`, and takes `seconds`.
 * @param {Body} body @param {THREE.Object3D} parent @param {number} size
 * @param {number} seconds @param {number} resolution
 */
async function addBody(body, parent, size, seconds, resolution) {
  const [globe, rings] = await Promise.all([
    loadGlobe(body, resolution),
    body.rings && loadRings(body),
  ]);
  globe.scale.setScalar(drawnRadius(body));
  if (rings) globe.add(rings);
  const equator = new THREE.Group().add(globe).rotateZ(radians(body.tilt));
  parent.add(equator);
  movers.push((time) => {
    const place = placeOn(body.orbit, size, anomalyAfter(body.orbit, time / seconds));
    equator.position.copy(place);
    const turned = (time * 3e4) / body.rotation_period;
    globe.rotation.y = {
      prograde: turned,
      retrograde: -turned,
      locked: Math.atan2(place.z, -place.x),
    }[body.spin];
  });
  const clear = drawnRadius(body) * (body.rings ? 2.3 : 1.2);
  await Promise.all(
    body.moons.map((moon, i) => addBody(moon, equator, clear + 0.4 * (i + 1), 6 + 4 * i, 8)),
  );
}

/** @param {Body} body @param {number} resolution */
function addOrbiter(body, resolution) {
  const { semi_major_axis, period } = body.orbit;
  const seconds = 20 * Math.sqrt(period / first.period);
  return addBody(body, scene, drawnDistance(semi_major_axis), seconds, resolution);
}

/** @param {number} count @param {(_: unknown, i: number) => THREE.Vector3} place */
function outline(count, place) {
  return new THREE.BufferGeometry().setFromPoints(Array.from({ length: count }, place));
}

for (const { orbit } of bodies) {
  const size = drawnDistance(orbit.semi_major_axis);
  const path = outline(128, (_, i) => placeOn(orbit, size, (i * Math.PI) / 64));
  scene.add(new THREE.LineLoop(path, new THREE.LineBasicMaterial({ color: 0x2a3038 })));
}
const dust = outline(900, (_, i) =>
  new THREE.Vector3().setFromCylindricalCoords(
    drawnDistance(THREE.MathUtils.randFloat(belt.inner_radius, belt.outer_radius)),
    2.4 * i,
    THREE.MathUtils.randFloatSpread(0.4),
  ),
);
scene.add(new THREE.Points(dust, new THREE.PointsMaterial({ color: 0x8a8075, size: 0.1 })));
await Promise.all([
  ...bodies.map((body) => addOrbiter(body, 40)),
  ...belt.asteroids.map((body) => addOrbiter(body, 6)),
]);

document.title = `${star.name}, class ${star.class}`;
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(0, 26, 38);
camera.lookAt(0, 0, 4);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
renderer.setAnimationLoop((time) => {
  for (const move of movers) move(time / 1000);
  renderer.render(scene, camera);
});
