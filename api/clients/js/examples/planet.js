import { PlanetClient } from 'planetd-client';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const server = new URLSearchParams(location.search).get('server') ?? undefined;
const planets = new PlanetClient(server, {}, { edition: 2 });
const url = planets.url('planet.glb', { seed: 42, texture: 1024, clouds: true });
const { scene: planet } = await new GLTFLoader().loadAsync(url);

const sun = new THREE.DirectionalLight(0xffffff, 3);
sun.position.set(-2, 1, 2);
const scene = new THREE.Scene().add(planet, sun, new THREE.AmbientLight(0xffffff, 0.2));
const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight).translateZ(3.5);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
renderer.setAnimationLoop((time) => {
  planet.rotation.y = time / 8000;
  renderer.render(scene, camera);
});
