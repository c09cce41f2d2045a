// The same as tiles.js, with CesiumJS.
const { Cartesian3, Cesium3DTileset, CesiumWidget, Color, DirectionalLight } = globalThis.Cesium;
let widget,
  tileset,
  failures = 0,
  level = 0;

globalThis.open = async (url, size) => {
  const view = document.getElementById('view');
  view.innerHTML = `<style>canvas { width: ${size}px; height: ${size}px }</style>`;
  widget = new CesiumWidget(view, {
    globe: false,
    skyBox: false,
    skyAtmosphere: false,
    useDefaultRenderLoop: false,
    msaaSamples: 1,
  });
  widget.resize();
  widget.scene.backgroundColor = Color.MAGENTA;
  widget.camera.frustum.near = 0.5;
  tileset = widget.scene.primitives.add(
    await Cesium3DTileset.fromUrl(url, {
      dynamicScreenSpaceError: false,
      foveatedScreenSpaceError: false,
      cullRequestsWhileMoving: false,
      preloadWhenHidden: true,
    }),
  );
  tileset.tileFailed.addEventListener(() => failures++);
  tileset.tileVisible.addEventListener((tile) => {
    level = Math.max(level, Number(/tiles\/\w+\/(\d+)/.exec(tile.content.url)?.[1] ?? 0));
  });
};

globalThis.look = async ({ position, direction, up, sun }) => {
  const vector = (parts) => new Cartesian3(...parts);
  widget.camera.setView({
    destination: vector(position),
    orientation: { direction: vector(direction), up: vector(up) },
  });
  widget.scene.light = new DirectionalLight({
    direction: vector(sun.map((part) => -part)),
    intensity: 2,
  });
  // Drawing in software is slow, so tiles load unseen.
  tileset.show = false;
  for (let quiet = 0; quiet < 10;) {
    widget.render();
    await new Promise((resolve) => setTimeout(resolve, 5));
    quiet = tileset.tilesLoaded ? quiet + 1 : 0;
  }
  tileset.show = true;
  widget.render();
  widget.render();
  return { png: widget.canvas.toDataURL().split(',')[1], level, failures };
};
