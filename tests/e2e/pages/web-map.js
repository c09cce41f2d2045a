import * as leaflet from '/node_modules/leaflet/dist/leaflet-src.esm.js';
import * as maplibre from '/node_modules/maplibre-gl/dist/maplibre-gl.mjs';

let shown;

function freshContainer() {
  shown?.remove();
  const container = document.createElement('div');
  container.style = 'position: absolute; inset: 0';
  document.body.replaceChildren(container);
  return container;
}

// Gives the height of the terrain in the middle, as drawn.
globalThis.showMapLibre = async (style, camera) => {
  const map = (shown = new maplibre.Map({
    container: freshContainer(),
    style,
    attributionControl: false,
    maxPitch: 80,
    fadeDuration: 0,
    ...camera,
  }));
  await map.once('idle');
  return map.queryTerrainElevation(map.getCenter());
};

globalThis.showLeaflet = async (url, centre, zoom) => {
  const { tiles, maxzoom } = await (await fetch(url)).json();
  const container = freshContainer();
  shown = leaflet
    .map(container, { zoomControl: false, attributionControl: false, fadeAnimation: false })
    .setView(centre, zoom);
  const layer = leaflet.tileLayer(tiles[0], { maxZoom: maxzoom });
  await new Promise((resolve, reject) =>
    layer.on('load', resolve).on('tileerror', reject).addTo(shown),
  );
};
