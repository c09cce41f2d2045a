/** A screen with under 600 pixels on its shorter side could not show the finest meshes and maps. */
export const DETAIL = Math.min(screen.width, screen.height) * devicePixelRatio < 600 ? 0.5 : 1;
