#include "api/routes/table.h"

#include "api/routes/window.h"

static const param_id no_options[] = {PARAM_COUNT};
static const param_id edition_alone[] = {PARAM_EDITION, PARAM_COUNT};
static const param_id changes_options[] = {PARAM_SINCE, PARAM_COUNT};
static const param_id mesh_options[] = {
    PARAM_TOPOLOGY,   PARAM_MESH_MAPPING, PARAM_RESOLUTION, PARAM_SUBDIVISIONS, PARAM_SPACING,
    PARAM_WATER,      PARAM_COMPRESSION,  PARAM_SHADING,    PARAM_MAX_VERTICES, PARAM_TEXTURE,
    PARAM_ATTRIBUTES, PARAM_CLOUDS,       PARAM_TIME,       PARAM_ATMOSPHERE,   PARAM_RINGS,
    BLEND_OPTIONS,    PARAM_MONTH,        PARAM_COUNT};

/* What any picture of a layer takes. */
#define LAYER_OPTIONS \
    PARAM_SPACING, PARAM_WATER, PARAM_TIME, BLEND_OPTIONS, PARAM_LOW, PARAM_HIGH, PARAM_MONTH
#define XYZ_ADDRESS PARAM_XYZ_Z, PARAM_XYZ_X, PARAM_XYZ_Y

static const param_id map_options[] = {PARAM_LAYER,    PARAM_MAP_WIDTH,   PARAM_PROJECTION,
                                       PARAM_FACE,     PARAM_MAP_MAPPING, PARAM_EDGES,
                                       WINDOW_OPTIONS, LAYER_OPTIONS,     PARAM_COUNT};
static const param_id xyz_options[] = {XYZ_ADDRESS, PARAM_LAYER, PARAM_XYZ_WIDTH, LAYER_OPTIONS,
                                       PARAM_COUNT};
static const param_id terrarium_options[] = {XYZ_ADDRESS, PARAM_XYZ_WIDTH, PARAM_SPACING,
                                             PARAM_TERRARIUM_WATER, PARAM_COUNT};
static const param_id style_options[] = {PARAM_STYLE_LAYER, PARAM_LABELS, PARAM_XYZ_WIDTH,
                                         LAYER_OPTIONS, PARAM_COUNT};

static const param_id terrain_options[] = {
    WINDOW_OPTIONS,        PARAM_TERRAIN_WIDTH, PARAM_SPACING, PARAM_TERRAIN_WATER,
    PARAM_TERRAIN_TEXTURE, PARAM_MONTH,         PARAM_COUNT};
static const param_id solid_options[] = {WINDOW_OPTIONS, PARAM_TERRAIN_WIDTH, PARAM_SPACING,
                                         PARAM_WATER,    PARAM_PRINT,         PARAM_COUNT};
static const param_id terrain_zip_options[] = {
    WINDOW_OPTIONS, PARAM_ENGINE,       PARAM_ENGINE_WIDTH, PARAM_SPACING, PARAM_LOW,
    PARAM_HIGH,     PARAM_PROP_SPACING, BLEND_OPTIONS,      PARAM_MONTH,   PARAM_COUNT};

static const param_id preview_options[] = {
    PARAM_PREVIEW_WIDTH, PARAM_PREVIEW_LAT,    PARAM_PREVIEW_LON, PARAM_ZOOM,
    PARAM_SPACING,       PARAM_PREVIEW_CLOUDS, PARAM_TIME,        PARAM_PREVIEW_ATMOSPHERE,
    PARAM_RINGS,         PARAM_MONTH,          PARAM_COUNT};
static const param_id view_options[] = {
    PARAM_VIEW_WIDTH, PARAM_VIEW_HEIGHT,    PARAM_VIEW_LAT, PARAM_VIEW_LON,    PARAM_ALTITUDE,
    PARAM_HEADING,    PARAM_PITCH,          PARAM_FOV,      PARAM_SUN_AZIMUTH, PARAM_SUN_ELEVATION,
    PARAM_TREES,      PARAM_PREVIEW_CLOUDS, PARAM_TIME,     PARAM_MONTH,       PARAM_COUNT};
static const param_id sample_options[] = {PARAM_LAT,     PARAM_LON,   PARAM_POINTS,
                                          PARAM_SPACING, PARAM_MONTH, PARAM_COUNT};
static const param_id climate_options[] = {PARAM_LAT, PARAM_LON, PARAM_SPACING, PARAM_COUNT};

static const param_id sample_bin_options[] = {
    PARAM_LAT, PARAM_LON, PARAM_POINTS, PARAM_FIELDS, PARAM_SPACING, PARAM_MONTH, PARAM_COUNT};
static const param_id raycast_options[] = {PARAM_RAYS, PARAM_SPACING, PARAM_RAY_WATER, PARAM_COUNT};

static const param_id rivers_options[] = {PARAM_RIVER_COUNT, PARAM_WINDOW_LAT, PARAM_WINDOW_LON,
                                          PARAM_WINDOW_SIZE, PARAM_COUNT};

static const param_id cells_options[] = {PARAM_CELL_COUNT, PARAM_GRID, PARAM_SPACING, PARAM_COUNT};
static const param_id sites_options[] = {PARAM_SITE_COUNT, PARAM_SITE_CELLS, PARAM_SITE_GRID,
                                         PARAM_SPACING, PARAM_COUNT};
static const param_id starts_options[] = {PARAM_PLAYERS, PARAM_CELL_COUNT, PARAM_GRID,
                                          PARAM_SPACING, PARAM_COUNT};
static const param_id atlas_options[] = {PARAM_FEATURE_COUNT, PARAM_KINDS, PARAM_GEOMETRY,
                                         PARAM_COUNT};
static const param_id describe_options[] = {PARAM_SUMMARY, PARAM_COUNT};

static const param_id seed_alone[] = {PARAM_SEED, PARAM_EDITION, PARAM_COUNT};
static const param_id system_options[] = {PARAM_STAR, PARAM_PLANETS, PARAM_HABITABLE, PARAM_COUNT};
static const param_id rings_options[] = {PARAM_RINGS_WIDTH, PARAM_STRIP, PARAM_COUNT};

#define TILE_ADDRESS PARAM_TILE_FACE, PARAM_LEVEL, PARAM_X, PARAM_Y
#define PIECE_OPTIONS                                                                     \
    PARAM_SPACING, PARAM_WATER, PARAM_COMPRESSION, PARAM_PIECE_TEXTURE, PARAM_ATTRIBUTES, \
        BLEND_OPTIONS, PARAM_MONTH
#define PATCH_OPTIONS PARAM_DEPTH, PARAM_ROWS, PARAM_EDGE_ROWS, PIECE_OPTIONS

static const param_id tile_options[] = {TILE_ADDRESS,       PARAM_TILE_RESOLUTION, PARAM_SKIRT,
                                        PARAM_MESH_MAPPING, PIECE_OPTIONS,         PARAM_COUNT};
static const param_id props_options[] = {TILE_ADDRESS, PARAM_PROP_SPACING, PARAM_SPACING,
                                         PARAM_COUNT};
static const param_id patch_options[] = {PARAM_INDEX, PATCH_OPTIONS, PARAM_COUNT};
static const param_id patches_options[] = {PATCH_OPTIONS, PARAM_CAMERA, PARAM_COUNT};

#define TILE "tiles/{face}/{level}/{x}/{y}"

/* Each expands to a row's members from `options` to `render`. */
#define HANDLED(list, resolve, name) .options = (list), resolve, name##_cost, name##_render
#define HANDLED_AS(name) HANDLED(name##_options, name##_resolve, name)
#define AS_WEB_MAP(list, name) .options = (list), web_map_resolve, web_map_cost, name##_render
#define AS_PIECE(list) HANDLED(list, piece_resolve, piece)
#define AS_TILESET(list) HANDLED(list, tileset_resolve, tileset)

// clang-format off
const route routes[] = {
    {"planet.glb", FORMAT_GLB, HANDLED_AS(mesh), "The whole planet as binary glTF."},
    {"planet.gltf", FORMAT_GLTF, HANDLED_AS(mesh), "The whole planet as self-contained JSON glTF."},
    {"planet.bin", FORMAT_BIN, HANDLED_AS(mesh), "The whole planet in planetd's own compact format."},
    {"planet.obj", FORMAT_OBJ, HANDLED_AS(mesh), "The whole planet as Wavefront OBJ with vertex colours."},
    {"planet.stl", FORMAT_STL, HANDLED_AS(mesh), "The whole planet as watertight binary STL."},
    {"planet.json", FORMAT_JSON, HANDLED(describe_options, NULL, describe),
        "The planet's id, recipe, height range, ocean share, biomes, atmosphere, summary and links.",
        .schema = "Planet", .links_relatively = true},
    {"recipe.json", FORMAT_JSON, HANDLED(no_options, NULL, recipe), "The whole recipe, images included.",
        .schema = "Recipe", .worldless = true},
    {"recipes", FORMAT_JSON, HANDLED(no_options, NULL, receipt),
        "Saves a recipe of any size, and gives a short id for it. Under an id, it saves that planet with more strokes.",
        .schema = "Saved", .worldless = true, .saves = true},
    {"changes.json", FORMAT_JSON, HANDLED_AS(changes),
        "Where this planet differs from another, and so which tiles to fetch again.", .schema = "Changes"},

    {"maps/rings.png", FORMAT_PNG, HANDLED(rings_options, NULL, rings), "The planet's rings as a translucent texture."},
    {"maps/{layer}.png", FORMAT_PNG, HANDLED_AS(map), "A map: equirectangular, of cube faces, or of a local window."},
    {"maps/{layer}.tif", FORMAT_TIFF, HANDLED_AS(map),
        "A whole or local map as GeoTIFF, with heights as float32 metres."},
    {"maps/height.r16", FORMAT_RAW, HANDLED(map_options + 1, map_resolve, map),
        "The height map as raw little-endian 16-bit samples."},
    {"preview.png", FORMAT_PNG, HANDLED_AS(preview), "A lit globe on a transparent background."},
    {"view.png", FORMAT_PNG, HANDLED_AS(view), "The land in perspective, with sky, haze and shadows."},

    {"terrain.glb", FORMAT_GLB, HANDLED_AS(terrain), "A local window as a flat, textured mesh with its water."},
    {"terrain.stl", FORMAT_STL, HANDLED(solid_options, terrain_resolve, terrain),
        "A local window as a solid to print."},
    {"terrain.zip", FORMAT_ZIP, HANDLED_AS(terrain_zip),
        "A local window's heights, weights, colour, water and props, for an engine's terrain importer."},

    {"xyz/terrarium/{z}/{x}/{y}.png", FORMAT_PNG, HANDLED(terrarium_options, xyz_resolve, xyz),
        "A Web Mercator tile of heights in the Terrarium encoding."},
    {"xyz/{layer}/{z}/{x}/{y}.png", FORMAT_PNG, HANDLED_AS(xyz), "A Web Mercator tile of a layer."},
    {"xyz/terrarium.json", FORMAT_JSON, AS_WEB_MAP(terrarium_options + 3, tilejson),
        "TileJSON for the Terrarium tiles.", .schema = "TileJSON", .links_absolutely = true},
    {"xyz/{layer}.json", FORMAT_JSON, AS_WEB_MAP(xyz_options + 3, tilejson),
        "TileJSON for a layer's tiles.", .schema = "TileJSON", .links_absolutely = true},
    {"style.json", FORMAT_JSON, AS_WEB_MAP(style_options, style),
        "A MapLibre style: a globe with 3D terrain.", .schema = "Style", .links_absolutely = true},

    {"sample", FORMAT_JSON, HANDLED_AS(sample),
        "Height, slope, climate, biome, colour and cover at points.", .schema = "Samples"},
    {"sample.bin", FORMAT_RAW, HANDLED_AS(sample_bin),
        "Chosen fields at points as little-endian float32, one column after another."},
    {"raycast", FORMAT_JSON, HANDLED_AS(raycast), "Where rays first meet the ground or its water.", .schema = "Hits"},
    {"climate.json", FORMAT_JSON, HANDLED_AS(climate),
        "A place's Köppen class, and its temperature, rain, snow, wind and current in each month.",
        .schema = "Climate", .since = 2},
    {"rivers.geojson", FORMAT_GEOJSON, HANDLED_AS(rivers),
        "Rivers as lines from source to mouth, with their discharge; in a window, streams too.", .schema = "Rivers"},
    {"atlas.geojson", FORMAT_GEOJSON, HANDLED_AS(atlas),
        "Landmasses, seas, lakes, ranges and river basins as named polygons.", .schema = "Atlas", .since = 2},
    {"cells.json", FORMAT_JSON, HANDLED_AS(cells),
        "Regions for gameplay: centres, polygons, neighbours, areas, heights and biomes; from edition 2 also climate, resources and rivers.",
        .schema = "Cells"},
    {"cells.geojson", FORMAT_GEOJSON, HANDLED_AS(cells), "Those regions as GeoJSON polygons.", .schema = "CellFeatures"},
    {"cells.glb", FORMAT_GLB, HANDLED_AS(cells), "Those regions as plateaus, with a _CELL attribute."},
    {"starts.json", FORMAT_JSON, HANDLED(starts_options, cells_resolve, starts),
        "Fair, well-separated cells for players to start on.", .schema = "Starts", .since = 2},
    {"sites.json", FORMAT_JSON, HANDLED_AS(sites),
        "Well-spaced, dry, flat places for cities.", .schema = "Sites"},

    {TILE ".glb", FORMAT_GLB, AS_PIECE(tile_options), "A quadtree tile as binary glTF."},
    {TILE ".bin", FORMAT_BIN, AS_PIECE(tile_options), "A quadtree tile in planetd's own format."},
    {"tileset.json", FORMAT_JSON, AS_TILESET(tile_options + 4),
        "The planet as 3D Tiles 1.1.", .schema = "Tileset", .links_relatively = true},
    {TILE "/tileset.json", FORMAT_JSON, AS_TILESET(tile_options),
        "The part of the tileset below one tile.", .schema = "Tileset", .links_relatively = true},
    {TILE "/props.json", FORMAT_JSON, HANDLED_AS(props),
        "The trees, bushes and rocks on a tile.", .schema = "Props"},

    {"patches/{index}.glb", FORMAT_GLB, AS_PIECE(patch_options), "A stitched triangular patch as binary glTF."},
    {"patches/{index}.bin", FORMAT_BIN, AS_PIECE(patch_options), "A patch in planetd's own format."},
    {"patches.json", FORMAT_JSON, HANDLED(patches_options, piece_resolve, patches),
        "The patches' bounds and neighbours, and what a camera needs of them.",
        .schema = "Patches", .links_relatively = true},

    {"system.json", FORMAT_JSON, HANDLED(system_options, NULL, system),
        "A star with planets, moons and a belt, each with its orbit and a planet's id.",
        .schema = "System", .since = 2, .fieldless = seed_alone},
    {"presets", FORMAT_JSON, HANDLED(no_options, NULL, presets),
        "The presets, with their recipes and layers.",
        .schema = "Presets", .fieldless = edition_alone, .is_catalogue = true},
    {0}};
// clang-format on

_Static_assert(COUNT_OF(routes) <= ROUTES_MAX, "raise ROUTES_MAX");
