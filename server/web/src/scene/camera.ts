// An eye over a place on the ground, from orbit down to standing height.
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { Place } from '../api';

const { clamp, degToRad, euclideanModulo, lerp, radToDeg, smoothstep } = MathUtils;

/** Every planet is drawn at this radius, which suits a logarithmic depth buffer. */
export const RADIUS = 6371000;

/** What a planet is first seen from above. */
export const OPENING_PLACE: Place = { lat: 20, lon: 70 };

const EYE_METRES = 1.7,
  ORBIT_RADII = 2.9,
  FURTHEST_RADII = 8,
  FLIGHT_MS = 4000;

/** As view.png takes it: metres over the ground, and degrees from north and up from level. */
export interface Viewpoint extends Place {
  altitude: number;
  heading: number;
  pitch: number;
}

export function directionOf({ lat, lon }: Place): Vector3 {
  return new Vector3().setFromSphericalCoords(1, degToRad(90 - lat), degToRad(90 + lon));
}

export function placeOf({ x, y, z }: Vector3): Place {
  return {
    lat: radToDeg(Math.atan2(y, Math.hypot(x, z))),
    lon: radToDeg(Math.atan2(-z, x)),
  };
}

/** So many radians east and north of a place, on the azimuthal equidistant plane round it. */
export function placeBeside(place: Place, east: number, north: number): Place {
  const up = directionOf(place),
    eastward = directionOf({ lat: 0, lon: place.lon + 90 }),
    arc = Math.hypot(east, north);
  const way = up.clone().cross(eastward).multiplyScalar(north).addScaledVector(eastward, east);
  return placeOf(up.multiplyScalar(Math.cos(arc)).addScaledVector(way.normalize(), Math.sin(arc)));
}

const wrapped = (degrees: number): number => euclideanModulo(degrees + 180, 360) - 180;

/** From 0 in orbit to 1 near the ground. */
const lowness = (radii: number): number => smoothstep(-Math.log10(radii), 0.2, 2.4);

/** The pitch that keeps the horizon near the top of the picture on the way down. */
const naturalPitch = (radii: number): number =>
  lerp(
    -90,
    -radToDeg(Math.acos(1 / (1 + radii))) - 14 + 10 * smoothstep(-Math.log10(radii), 4, 6),
    lowness(radii),
  );

export class Camera {
  /** It stays at the origin and the planet moves, so that shaders keep their precision. */
  readonly lens = new PerspectiveCamera(36, 1, 0.1, 40 * RADIUS);
  /** From the planet's centre. */
  readonly eye = new Vector3();
  readonly sun = new Vector3();
  readonly onMove: (() => void)[] = [];
  /** Radii over the ground or its water. */
  altitude = ORBIT_RADII;
  private lat = OPENING_PLACE.lat;
  private lon = OPENING_PLACE.lon;
  private heading = 0;
  private pitch = -90;
  /** The planet's, in metres. */
  private radius = RADIUS;
  private flight = 0;

  get place(): Place {
    return { lat: this.lat, lon: this.lon };
  }

  get viewpoint(): Viewpoint {
    return {
      lat: +this.lat.toFixed(6),
      lon: +this.lon.toFixed(6),
      altitude: +(this.altitude * this.radius).toPrecision(4),
      heading: +this.heading.toFixed(1),
      pitch: +this.pitch.toFixed(1),
    };
  }

  /** Degrees across the picture's longer side. */
  get widestAngle(): number {
    const half = Math.tan(degToRad(this.lens.getEffectiveFOV() / 2));
    return Math.min(Math.round(2 * radToDeg(Math.atan(half * Math.max(this.lens.aspect, 1)))), 120);
  }

  /** Near enough to the ground to look round, rather than down. */
  get isLow(): boolean {
    return this.altitude < Math.min(60 * this.eyeLevel, 0.02);
  }

  /** From 0 in orbit to 1 within the air. */
  get immersion(): number {
    return 1 - smoothstep(this.altitude, 0.005, 0.2);
  }

  /** Of the scene. A planet too small to stand on, or larger than Earth, is a model of one of Earth's size. */
  get metresPerUnit(): number {
    return this.radius < 100 ? 1 : Math.min(this.radius / RADIUS, 1);
  }

  /** In radii. */
  private get eyeLevel(): number {
    return EYE_METRES / (RADIUS * this.metresPerUnit);
  }

  /** Radii, roughly. */
  distanceTo(place: Place): number {
    return Math.hypot(this.altitude, directionOf(place).distanceTo(directionOf(this.place)));
  }

  /** Whoever was standing still stands. */
  setRadius(radius: number): void {
    if (radius === this.radius) return;
    const stands = this.altitude <= this.eyeLevel;
    this.radius = radius;
    this.altitude = stands ? this.eyeLevel : Math.max(this.altitude, this.eyeLevel);
    if (this.altitude !== ORBIT_RADII) this.moved(false);
  }

  /** Takes what is sound in an address. */
  restore(link: Record<string, unknown>, radius: number): void {
    const read = (name: string, fallback: number): number =>
      Number.isFinite(Number(link[name])) ? Number(link[name]) : fallback;
    cancelAnimationFrame(this.flight);
    this.radius = radius;
    this.lat = clamp(read('lat', OPENING_PLACE.lat), -89.999, 89.999);
    this.lon = wrapped(read('lon', OPENING_PLACE.lon));
    this.altitude = clamp(
      read('altitude', ORBIT_RADII * radius) / radius,
      this.eyeLevel,
      FURTHEST_RADII,
    );
    this.heading = euclideanModulo(read('heading', 0), 360);
    this.pitch = clamp(read('pitch', naturalPitch(this.altitude)), -90, 89);
  }

  /** At eye level, going nearer is walking on. */
  zoom(factor: number): void {
    if (factor < 1 && this.altitude <= this.eyeLevel) return this.walk(0, -3 * Math.log(factor));
    this.rise(this.altitude * factor);
    this.moved();
  }

  /** In paces, which lengthen with the altitude. */
  walk(right: number, forward: number): void {
    const pace = radToDeg(this.altitude) * lerp(0.06, 0.5, lowness(this.altitude));
    this.travel(right * pace, forward * pace);
  }

  /** Pulls the ground by shares of the picture's height. */
  pull(right: number, down: number): void {
    const degrees = this.altitude * lerp(42, 200, lowness(this.altitude));
    this.travel(-right * degrees, down * degrees);
  }

  /** In degrees. */
  turn(right: number, up: number): void {
    this.heading = euclideanModulo(this.heading + right, 360);
    this.pitch += up;
    this.moved();
  }

  /** To `metres` over a place, or to orbit. A far place is reached by way of the sky. */
  flyTo(to: Place, metres = ORBIT_RADII * this.radius): void {
    const from = this.place,
      { heading } = this,
      start = performance.now();
    const ends = [this.altitude, Math.max(metres / this.radius, this.eyeLevel)].map(Math.log),
      apex = Math.log(directionOf(from).distanceTo(directionOf(to)));
    const isInstant = matchMedia('(prefers-reduced-motion)').matches,
      tilt = this.pitch - naturalPitch(this.altitude);
    const advance = (): void => {
      const time = isInstant ? 1 : Math.min((performance.now() - start) / FLIGHT_MS, 1),
        across = smoothstep(time, 0.1, 0.6),
        level = lerp(ends[0], ends[1], smoothstep(time, 0, 1));
      const lift = smoothstep(time, 0, 0.25) * (1 - smoothstep(time, 0.4, 1));
      this.lat = clamp(lerp(from.lat, to.lat, across), -89.999, 89.999);
      this.lon = wrapped(from.lon + across * wrapped(to.lon - from.lon));
      this.altitude = Math.exp(level + lift * Math.max(apex - level, 0));
      if (time === 1) this.altitude = Math.max(metres / this.radius, this.eyeLevel);
      this.pitch = naturalPitch(this.altitude) + tilt * (1 - across);
      if (ends[1] > 0) this.heading = euclideanModulo(wrapped(heading) * (1 - time), 360);
      this.moved();
      if (time < 1) this.flight = requestAnimationFrame(advance);
    };
    advance();
  }

  /** `ground` is in radii over sea level. The sun stays in the south-west near the ground. */
  update(aspect: number, ground: number): void {
    const { lens } = this,
      low = lowness(this.altitude),
      up = directionOf(this.place);
    const east = directionOf({ lat: 0, lon: this.lon + 90 }),
      north = up.clone().cross(east);
    const ahead = north.clone().applyAxisAngle(up, -degToRad(this.heading)),
      right = ahead.clone().cross(up);
    this.eye.copy(up).multiplyScalar(RADIUS * (1 + ground + this.altitude));
    lens.up.copy(up).applyAxisAngle(right, degToRad(this.pitch));
    lens.lookAt(ahead.applyAxisAngle(right, degToRad(this.pitch)));
    lens.fov = lerp(36, 50, low);
    lens.aspect = aspect;
    lens.zoom = Math.min(aspect, 1);
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    this.sun
      .copy(up)
      .multiplyScalar(0.72 - 0.39 * low)
      .addScaledVector(east, -0.62)
      .addScaledVector(north, 0.32 - 0.55 * low)
      .normalize();
  }

  /** The view tips with the altitude, and what the user has added to that fades towards orbit. */
  private rise(altitude: number): void {
    const from = this.altitude,
      to = (this.altitude = clamp(altitude, this.eyeLevel, FURTHEST_RADII));
    const kept = to > from && to > 0.01 ? lowness(to) / (lowness(from) || 1) : 1;
    this.pitch = naturalPitch(to) + kept * (this.pitch - naturalPitch(from));
  }

  /** In degrees of arc. */
  private travel(right: number, forward: number): void {
    const sin = Math.sin(degToRad(this.heading)),
      cos = Math.cos(degToRad(this.heading));
    const narrowing = Math.max(Math.cos(degToRad(this.lat)), Math.min(this.altitude, 0.3));
    this.lon = wrapped(this.lon + (forward * sin + right * cos) / narrowing);
    this.lat = clamp(this.lat + forward * cos - right * sin, -89.999, 89.999);
    this.moved();
  }

  /** From afar, the view cannot be tilted off the planet. */
  private moved(endsFlight = true): void {
    if (endsFlight) cancelAnimationFrame(this.flight);
    const horizon = -radToDeg(Math.acos(1 / (1 + this.altitude)));
    this.pitch = clamp(this.pitch, -90, horizon + lerp(5, 85, lowness(this.altitude)));
    this.onMove.forEach((listener) => listener());
  }
}
