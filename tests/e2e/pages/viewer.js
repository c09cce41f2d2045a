// Draws a glTF planet with three.js, looking down on a latitude and longitude.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true });

globalThis.draw = async (url, { size = 128, lat = 15, lon = 0, reach = 1.1, sun = true }) => {
  const { scene, animations } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .loadAsync(url);
  const camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, 1, 5);
  camera.position.setFromSphericalCoords(
    3,
    ((90 - lat) * Math.PI) / 180,
    ((90 + lon) * Math.PI) / 180,
  );
  camera.lookAt(0, 0, 0);
  const light = new THREE.DirectionalLight(0xffffff, sun ? 3.2 : 0);
  light.position.set(-0.65, 0.45, 0.6).applyQuaternion(camera.quaternion);
  renderer.setSize(size, size);
  renderer.render(
    new THREE.Scene().add(scene, light, new THREE.AmbientLight(0xffffff, sun ? 0.15 : Math.PI)),
    camera,
  );
  return {
    png: renderer.domElement.toDataURL().split(',')[1],
    meshes: scene.getObjectsByProperty('isMesh', true).map((mesh) => mesh.name),
    tracks: animations.flatMap((clip) => clip.tracks.map((track) => track.name)),
  };
};
