/* The parameter table: every name that a request can carry. */
#ifndef API_PARAMS_PARAMS_H
#define API_PARAMS_PARAMS_H

#include "api/params/value.h"
#include "core/planet.h"

typedef enum param_id {
    /* The recipe. Ids store these numbers: add to the end of the group only. */
    PARAM_SEED,
    PARAM_PRESET,
    PARAM_EDITION,
    PARAM_RADIUS,
    PARAM_AMPLITUDE,
    PARAM_NOISE,
    PARAM_FRACTAL,
    PARAM_OCTAVES,
    PARAM_FREQUENCY,
    PARAM_LACUNARITY,
    PARAM_PERSISTENCE,
    PARAM_WARP,
    PARAM_OCEAN,
    PARAM_SEA_LEVEL,
    PARAM_TEMPERATURE,
    PARAM_MOISTURE,
    PARAM_CLOUD_MIN,
    PARAM_CLOUD_MAX,
    PARAM_CLOUD_SPEED,
    PARAM_TILT,
    PARAM_RIVERS,
    PARAM_PLATES,
    PARAM_CONTINENTS,
    PARAM_MOUNTAINS,
    PARAM_RUGGEDNESS,
    PARAM_LAYERS,
    PARAM_STROKES,
    PARAM_PALETTE,
    PARAM_SUNLIGHT,
    PARAM_PRESSURE,
    PARAM_SPIN,
    PARAM_SKETCH,
    PARAM_RECIPE_END,

    /* Options. One name has several rows where routes differ in its range or default. */
    PARAM_SPACING = PARAM_RECIPE_END,
    PARAM_TOPOLOGY,
    PARAM_MESH_MAPPING,
    PARAM_RESOLUTION,
    PARAM_SUBDIVISIONS,
    PARAM_WATER,
    PARAM_COMPRESSION,
    PARAM_SHADING,
    PARAM_MAX_VERTICES,
    PARAM_TEXTURE,
    PARAM_ATTRIBUTES,
    PARAM_CLOUDS,
    PARAM_ATMOSPHERE,
    PARAM_RINGS,
    PARAM_TIME,
    PARAM_MONTH,
    PARAM_SAND_HEIGHT,
    PARAM_SNOW_HEIGHT,
    PARAM_ROCK_SLOPE,
    PARAM_LAYER,
    PARAM_MAP_WIDTH,
    PARAM_PROJECTION,
    PARAM_FACE,
    PARAM_MAP_MAPPING,
    PARAM_EDGES,
    PARAM_LOW,
    PARAM_HIGH,
    PARAM_LOCAL_LAT,
    PARAM_LOCAL_LON,
    PARAM_LOCAL_SIZE,
    PARAM_EAST,
    PARAM_NORTH,
    PARAM_TERRAIN_WIDTH,
    PARAM_TERRAIN_WATER,
    PARAM_TERRAIN_TEXTURE,
    PARAM_PRINT,
    PARAM_ENGINE,
    PARAM_ENGINE_WIDTH,
    PARAM_XYZ_Z,
    PARAM_XYZ_X,
    PARAM_XYZ_Y,
    PARAM_XYZ_WIDTH,
    PARAM_TERRARIUM_WATER,
    PARAM_STYLE_LAYER,
    PARAM_LABELS,
    PARAM_PREVIEW_WIDTH,
    PARAM_PREVIEW_LAT,
    PARAM_PREVIEW_LON,
    PARAM_ZOOM,
    PARAM_PREVIEW_CLOUDS,
    PARAM_PREVIEW_ATMOSPHERE,
    PARAM_VIEW_WIDTH,
    PARAM_VIEW_HEIGHT,
    PARAM_VIEW_LAT,
    PARAM_VIEW_LON,
    PARAM_ALTITUDE,
    PARAM_HEADING,
    PARAM_PITCH,
    PARAM_FOV,
    PARAM_SUN_AZIMUTH,
    PARAM_SUN_ELEVATION,
    PARAM_TREES,
    PARAM_LAT,
    PARAM_LON,
    PARAM_POINTS,
    PARAM_FIELDS,
    PARAM_RAYS,
    PARAM_RAY_WATER,
    PARAM_RIVER_COUNT,
    PARAM_WINDOW_LAT,
    PARAM_WINDOW_LON,
    PARAM_WINDOW_SIZE,
    PARAM_CELL_COUNT,
    PARAM_GRID,
    PARAM_SITE_COUNT,
    PARAM_SITE_CELLS,
    PARAM_SITE_GRID,
    PARAM_PLAYERS,
    PARAM_FEATURE_COUNT,
    PARAM_KINDS,
    PARAM_GEOMETRY,
    PARAM_SUMMARY,
    PARAM_STAR,
    PARAM_PLANETS,
    PARAM_HABITABLE,
    PARAM_RINGS_WIDTH,
    PARAM_STRIP,
    PARAM_TILE_FACE,
    PARAM_LEVEL,
    PARAM_X,
    PARAM_Y,
    PARAM_TILE_RESOLUTION,
    PARAM_SKIRT,
    PARAM_PIECE_TEXTURE,
    PARAM_PROP_SPACING,
    PARAM_INDEX,
    PARAM_DEPTH,
    PARAM_ROWS,
    PARAM_EDGE_ROWS,
    PARAM_CAMERA,
    PARAM_SINCE,
    PARAM_COUNT
} param_id;

/* The first thing that a parameter changes. Only world parameters key the world cache. */
typedef enum param_stage { STAGE_WORLD, STAGE_FIELD, STAGE_OUTPUT } param_stage;

/* A recipe parameter's offset is into planet_recipe, and its preset supplies the default. An
 * option's offset is into request_options, and it is a scalar or a list, so that it is in
 * the key. */
typedef struct param {
    param_stage stage;
    const char *group;
    value_spec spec;
} param;

extern const param params[PARAM_COUNT];

typedef enum mesh_compression { COMPRESSION_NONE, COMPRESSION_MESHOPT } mesh_compression;
typedef enum mesh_shading { SHADING_SMOOTH, SHADING_FLAT } mesh_shading;
typedef enum feature_geometry { GEOMETRY_POLYGON, GEOMETRY_POINT } feature_geometry;

/* Bit i of `attributes` asks for this stream. */
enum { ATTRIBUTE_COUNT = 7 };
extern const planet_stream attribute_streams[ATTRIBUTE_COUNT];

/* `face` value for all six, top to bottom in one image. */
enum { FACE_ALL = PLANET_FACE_COUNT };

typedef struct sample_point {
    double lat, lon;
    planet_vec3 direction;
} sample_point;

/* The metres that an image's least and greatest values stand for; NaN when unset. */
typedef struct height_span {
    double low, high;
} height_span;

typedef struct request_options {
    double spacing, time;
    int month;
    planet_topology topology;
    planet_mapping mapping;
    int resolution, subdivisions;
    planet_water water;
    mesh_compression compression;
    mesh_shading shading;
    int max_vertices, texture;
    unsigned attributes;
    bool clouds, atmosphere, rings, edges;
    planet_blend_spec blend;
    planet_map_layer layer;
    planet_projection projection;
    int width, face;
    int count;
    planet_lattice lattice;
    planet_piece piece; /* but for its spacing and water */
    double prop_spacing;
    value_list points; /* sample_points */
    value_list fields; /* a byte for each */
    value_list rays;   /* planet_rays */
    value_list camera; /* one planet_vec3 */
    value_list since;  /* an id */
    double lat, lon, zoom;
    planet_window window;
    int east, north;
    height_span span;
    double print;
    int engine;
    planet_web_tile web_tile;
    int under_water; /* 0 for water=flat and 1 for none, where those are the only two */
    planet_view_spec view;
    planet_star_class star;
    bool habitable, strip;
    int cells, players;
    unsigned kinds;
    feature_geometry geometry;
    bool labels, summary;
} request_options;

#define DEFAULT_PRESET PLANET_PRESET_EARTH

#endif
