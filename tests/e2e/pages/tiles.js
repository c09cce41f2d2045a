// Streams a tileset with 3d-tiles-renderer, on a magenta sky that shows through any hole.
import { TilesRenderer } from '3d-tiles-renderer/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ logarithmicDepthBuffer: true });
const camera = new THREE.PerspectiveCamera(60, 1, 0.5, 1e8);
const light = new THREE.DirectionalLight(0xffffff, 2.4);
const scene = new THREE.Scene().add(light, new THREE.AmbientLight(0xffffff, 0.7));
scene.background = new THREE.Color(0xff00ff);
let tiles,
  failures = 0;

globalThis.open = (url, size) => {
  renderer.setSize(size, size);
  tiles = new TilesRenderer(url);
  tiles.setCamera(camera);
  tiles.setResolutionFromRenderer(camera, renderer);
  tiles.addEventListener('load-error', () => failures++);
  scene.add(tiles.group);
};

// Vectors are in the tileset's axes.
globalThis.look = async ({ position, direction, up, sun }) => {
  camera.position.set(...position);
  camera.up.set(...up);
  camera.lookAt(camera.position.clone().addScaledVector(new THREE.Vector3(...direction), 1e4));
  camera.updateMatrixWorld();
  light.position.set(...sun);
  for (let quiet = 0; quiet < 10;) {
    tiles.update();
    await new Promise((resolve) => setTimeout(resolve, 10));
    quiet = tiles.root && !tiles.isLoading ? quiet + 1 : 0;
  }
  renderer.render(scene, camera);
  const levels = [...tiles.visibleTiles].map((tile) =>
    Number(/tiles\/\w+\/(\d+)/.exec(tile.content.uri)[1]),
  );
  return {
    png: renderer.domElement.toDataURL().split(',')[1],
    level: Math.max(...levels),
    failures,
  };
};
