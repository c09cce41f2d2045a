#include "api/routes/route.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/base/json.h"

#define BLEND_OPTIONS PARAM_SAND_HEIGHT, PARAM_SNOW_HEIGHT, PARAM_ROCK_SLOPE

static const param_id no_options[] = {PARAM_COUNT};
static const param_id mesh_options[] = {
    PARAM_TOPOLOGY,   PARAM_MESH_MAPPING, PARAM_RESOLUTION, PARAM_SUBDIVISIONS, PARAM_SPACING,
    PARAM_WATER,      PARAM_COMPRESSION,  PARAM_SHADING,    PARAM_MAX_VERTICES, PARAM_TEXTURE,
    PARAM_ATTRIBUTES, PARAM_CLOUDS,       PARAM_TIME,       PARAM_ATMOSPHERE,   PARAM_RINGS,
    BLEND_OPTIONS,    PARAM_COUNT};
static const param_id map_options[] = {
    PARAM_LAYER,   PARAM_MAP_WIDTH, PARAM_PROJECTION, PARAM_FACE,    PARAM_MAP_MAPPING, PARAM_EDGES,
    PARAM_SPACING, PARAM_WATER,     PARAM_TIME,       BLEND_OPTIONS, PARAM_COUNT};
static const param_id preview_options[] = {
    PARAM_PREVIEW_WIDTH,  PARAM_PREVIEW_LAT, PARAM_PREVIEW_LON,        PARAM_ZOOM,  PARAM_SPACING,
    PARAM_PREVIEW_CLOUDS, PARAM_TIME,        PARAM_PREVIEW_ATMOSPHERE, PARAM_RINGS, PARAM_COUNT};
static const param_id sample_options[] = {PARAM_LAT, PARAM_LON, PARAM_POINTS, PARAM_SPACING,
                                          PARAM_COUNT};

static const param_id rivers_options[] = {PARAM_RIVER_COUNT, PARAM_COUNT};

static const param_id cells_options[] = {PARAM_CELL_COUNT, PARAM_GRID, PARAM_SPACING, PARAM_COUNT};
static const param_id sites_options[] = {PARAM_SITE_COUNT, PARAM_SPACING, PARAM_COUNT};

#define TILE_ADDRESS PARAM_TILE_FACE, PARAM_LEVEL, PARAM_X, PARAM_Y
#define PIECE_OPTIONS                                                                     \
    PARAM_SPACING, PARAM_WATER, PARAM_COMPRESSION, PARAM_PIECE_TEXTURE, PARAM_ATTRIBUTES, \
        BLEND_OPTIONS
#define PATCH_OPTIONS PARAM_DEPTH, PARAM_ROWS, PARAM_EDGE_ROWS, PIECE_OPTIONS

static const param_id tile_options[] = {TILE_ADDRESS,       PARAM_TILE_RESOLUTION, PARAM_SKIRT,
                                        PARAM_MESH_MAPPING, PIECE_OPTIONS,         PARAM_COUNT};
static const param_id props_options[] = {TILE_ADDRESS, PARAM_PROP_SPACING, PARAM_SPACING,
                                         PARAM_COUNT};
static const param_id patch_options[] = {PARAM_INDEX, PATCH_OPTIONS, PARAM_COUNT};
static const param_id patches_options[] = {PATCH_OPTIONS, PARAM_CAMERA, PARAM_COUNT};

#define TILE "tiles/{face}/{level}/{x}/{y}"
#define AS_PIECE piece_resolve, piece_cost, piece_render
#define AS_TILESET tileset_resolve, tileset_cost, tileset_render
#define HANDLED_AS(name) name##_options, name##_resolve, name##_cost, name##_render

const route routes[] = {
    {"planet.glb", FORMAT_GLB, HANDLED_AS(mesh), "The whole planet as binary glTF.", false, NULL},
    {"planet.gltf", FORMAT_GLTF, HANDLED_AS(mesh), "The whole planet as self-contained JSON glTF.",
     false, NULL},
    {"planet.bin", FORMAT_BIN, HANDLED_AS(mesh),
     "The whole planet in planetd's own compact format.", false, NULL},
    {"planet.obj", FORMAT_OBJ, HANDLED_AS(mesh),
     "The whole planet as Wavefront OBJ with vertex colours.", false, NULL},
    {"planet.stl", FORMAT_STL, HANDLED_AS(mesh), "The whole planet as watertight binary STL.",
     false, NULL},
    {"planet.json", FORMAT_JSON, no_options, NULL, describe_cost, describe_render,
     "The planet's id, recipe, height range, ocean share, biomes, atmosphere and links.", true,
     "Planet"},
    {"maps/{layer}.png", FORMAT_PNG, HANDLED_AS(map), "A map, equirectangular or of cube faces.",
     false, NULL},
    {"maps/height.r16", FORMAT_R16, map_options + 1, map_resolve, map_cost, map_render,
     "The height map as raw little-endian 16-bit samples.", false, NULL},
    {"preview.png", FORMAT_PNG, HANDLED_AS(preview), "A lit globe on a transparent background.",
     false, NULL},
    {"sample", FORMAT_JSON, HANDLED_AS(sample),
     "Height, slope, climate, biome and colour at points.", false, "Samples"},
    {"rivers.geojson", FORMAT_GEOJSON, rivers_options, NULL, rivers_cost, rivers_render,
     "Rivers as lines from source to mouth, with their discharge.", false, "Rivers"},
    {"cells.json", FORMAT_JSON, HANDLED_AS(cells),
     "Regions for gameplay: centres, polygons, neighbours, areas, heights and biomes.", false,
     "Cells"},
    {"cells.glb", FORMAT_GLB, HANDLED_AS(cells),
     "Those regions as plateaus, with a _CELL attribute.", false, NULL},
    {"sites.json", FORMAT_JSON, sites_options, points_resolve, sites_cost, sites_render,
     "Well-spaced, dry, flat places for cities.", false, "Sites"},
    {TILE ".glb", FORMAT_GLB, tile_options, AS_PIECE, "A quadtree tile as binary glTF.", false,
     NULL},
    {TILE ".bin", FORMAT_BIN, tile_options, AS_PIECE, "A quadtree tile in planetd's own format.",
     false, NULL},
    {"tileset.json", FORMAT_JSON, tile_options + 4, AS_TILESET, "The planet as 3D Tiles 1.1.", true,
     "Tileset"},
    {TILE "/tileset.json", FORMAT_JSON, tile_options, AS_TILESET,
     "The part of the tileset below one tile.", true, "Tileset"},
    {TILE "/props.json", FORMAT_JSON, HANDLED_AS(props), "The trees, bushes and rocks on a tile.",
     false, "Props"},
    {"patches/{index}.glb", FORMAT_GLB, patch_options, AS_PIECE,
     "A stitched triangular patch as binary glTF.", false, NULL},
    {"patches/{index}.bin", FORMAT_BIN, patch_options, AS_PIECE, "A patch in planetd's own format.",
     false, NULL},
    {"patches.json", FORMAT_JSON, patches_options, piece_resolve, patches_cost, patches_render,
     "The patches' bounds and neighbours, and what a camera needs of them.", true, "Patches"},
};

const size_t route_count = COUNT_OF(routes);
_Static_assert(COUNT_OF(routes) <= ROUTES_MAX, "raise ROUTES_MAX");

bool route_takes(const route *self, param_id option) {
    for (const param_id *id = self->options; *id != PARAM_COUNT; id++)
        if (*id == option)
            return true;
    return false;
}

bool route_has_in_path(const route *self, param_id option) {
    char braced[48];
    snprintf(braced, sizeof braced, "{%s}", params[option].spec.name);
    return strstr(self->pattern, braced);
}

const char *route_media_type(const route *self) {
    static const char *const types[] = {[FORMAT_GLB] = "model/gltf-binary",
                                        [FORMAT_GLTF] = "model/gltf+json",
                                        [FORMAT_BIN] = "application/octet-stream",
                                        [FORMAT_OBJ] = "model/obj",
                                        [FORMAT_STL] = "model/stl",
                                        [FORMAT_JSON] = "application/json",
                                        [FORMAT_GEOJSON] = "application/geo+json",
                                        [FORMAT_PNG] = "image/png",
                                        [FORMAT_R16] = "application/octet-stream"};
    return types[self->format];
}

bool route_is_compressed(const route *self) {
    return self->format == FORMAT_BIN || self->format == FORMAT_PNG;
}

void option_reset(request *self, param_id option) {
    value_set(&params[option].spec, &self->options, params[option].spec.initial);
}

bool option_is_default(const request *self, param_id option) {
    double value = value_get(&params[option].spec, &self->options);
    return value == params[option].spec.initial || isnan(value);
}

void option_reset_blend(request *self) {
    static const param_id options[] = {BLEND_OPTIONS};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        option_reset(self, options[i]);
}

double option_spacing(const request *self) {
    const planet_piece *patch = &self->options.piece;
    return route_takes(self->route, PARAM_INDEX) && isnan(self->options.spacing)
               ? planet_piece_spacing(patch, patch->edge_rows, self->recipe.radius)
               : self->options.spacing;
}

bool points_resolve(request *self, problem *why) {
    (void)why;
    if (isnan(self->options.spacing))
        self->options.spacing = 0;
    return true;
}

void write_vector(text *out, const char *key, planet_vec3 vector, int digits) {
    json_numbers(out, key, (double[]){vector.x, vector.y, vector.z}, 3, digits);
}

void write_lat_lon(text *out, planet_vec3 direction) {
    double lat, lon;
    planet_lat_lon(direction, &lat, &lon);
    json_rounded(out, "lat", lat, 15);
    json_rounded(out, "lon", lon, 15);
}
