// Eight bodies as .bin files, which together are well under 1 MB.
import { linearColors, PlanetClient } from 'planetd-client';
import * as THREE from 'three';

const server = new URLSearchParams(location.search).get('server') ?? undefined;
const planets = new PlanetClient(server, {}, { edition: 2 });
const radii = {
  lava: 0.6,
  desert: 0.8,
  earth: 1.1,
  moon: 0.5,
  ocean: 1,
  asteroid: 0.4,
  gas: 2,
  ice: 0.9,
};
const scene = new THREE.Scene().add(
  new THREE.Mesh(new THREE.SphereGeometry(1.5), new THREE.MeshBasicMaterial({ color: 0xffe9b0 })),
  new THREE.PointLight(0xffffff, 3, 0, 0),
  new THREE.AmbientLight(0xffffff, 0.4),
);

const bodies = await Promise.all(
  Object.entries(radii).map(async ([preset, radius]) => {
    const mesh = await planets.mesh('planet.bin', { seed: 'sol', preset, radius, resolution: 48 });
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3))
      .setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3))
      .setAttribute('color', new THREE.BufferAttribute(linearColors(mesh.colors), 3))
      .setIndex(new THREE.BufferAttribute(mesh.indices, 1));
    return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ vertexColors: true }));
  }),
);
scene.add(...bodies);

const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight);
camera.position.set(0, 22, 36);
camera.lookAt(0, 0, 2);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
renderer.setAnimationLoop((time) => {
  bodies.forEach((body, i) => {
    const orbit = 3.5 + 1.9 * i;
    body.position.setFromCylindricalCoords(orbit, 2.4 * i + time / (400 * orbit ** 1.5), 0);
    body.rotation.y = time / 3000;
  });
  renderer.render(scene, camera);
});
