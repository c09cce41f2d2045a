// The sun with its shadows, and the light of the sky.
import { AmbientLight, DirectionalLight, Group, HemisphereLight, type Color } from 'three';
import { RADIUS, type Camera } from './camera';
import { DETAIL } from './detail';

/** Metres over the ground within which props cast shadows, and the least that those reach. */
const SHADOWS_WITHIN = 500,
  SHADOW_REACH = 120;

const SHADOW_PIXELS = 2048 * DETAIL;

export class Daylight extends Group {
  private sun = new DirectionalLight();
  private ambient = new AmbientLight(0xb8ccff);
  private dome = new HemisphereLight(0, 0x585040);

  constructor() {
    super();
    this.sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.add(this.sun, this.sun.target, this.ambient, this.dome);
  }

  /** Views of data are lit evenly. `sky` is the air's colour, if there is any. */
  update(camera: Camera, isNatural: boolean, sky?: Color): void {
    const { sun, ambient, dome } = this,
      { altitude, metresPerUnit } = camera;
    const low = camera.immersion,
      metres = altitude * RADIUS * metresPerUnit;
    sun.color.set(sky ? 0xfff6ea : 0xffffff);
    sun.intensity = isNatural ? 3.4 + 2.2 * low : 2.2;
    ambient.intensity = isNatural ? 0.16 : 1.3;
    dome.intensity = sky ? 1.25 * low : 0;
    if (sky) dome.color.copy(sky);
    dome.position.copy(camera.eye).normalize();

    const reach = (SHADOW_REACH + 2 * Math.min(metres, SHADOWS_WITHIN)) / metresPerUnit;
    sun.castShadow = isNatural && metres < SHADOWS_WITHIN;
    sun.target.position.copy(dome.position).multiplyScalar(-Math.min(altitude * RADIUS, reach));
    sun.position.copy(sun.target.position).addScaledVector(camera.sun, 3 * reach);
    sun.shadow.normalBias = (3 * reach) / SHADOW_PIXELS;
    const box = { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 6 * reach };
    Object.assign(sun.shadow.camera, box).updateProjectionMatrix();
  }
}
