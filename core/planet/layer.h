/* What terrain is composed of. Part of planet.h. */
#ifndef CORE_PLANET_LAYER_H
#define CORE_PLANET_LAYER_H

typedef enum planet_noise {
    PLANET_NOISE_SIMPLEX,
    PLANET_NOISE_PERLIN,
    PLANET_NOISE_VALUE,
    PLANET_NOISE_CELLULAR,
    PLANET_NOISE_COUNT
} planet_noise;

typedef enum planet_fractal {
    PLANET_FRACTAL_FBM,
    PLANET_FRACTAL_RIDGED,
    PLANET_FRACTAL_BILLOW,
    PLANET_FRACTAL_COUNT
} planet_fractal;

typedef struct planet_noise_spec {
    planet_noise noise;
    planet_fractal fractal;
    int octaves;      /* a ceiling: those too fine for the spacing are left out */
    double frequency; /* lattice cells per radius in the first octave */
    double lacunarity, persistence;
    double warp; /* domain displacement, in cells of the first octave */
} planet_noise_spec;

typedef enum planet_layer_type {
    PLANET_LAYER_NOISE,
    PLANET_LAYER_PLATES,
    PLANET_LAYER_BRUSHES,
    PLANET_LAYER_CELLS,
    PLANET_LAYER_CRATERS,
    PLANET_LAYER_HEIGHTMAP,
    PLANET_LAYER_BANDS,
    PLANET_LAYER_FINE, /* from edition 2 */
    PLANET_LAYER_TYPE_COUNT
} planet_layer_type;

/* How a layer's value meets the height below it. ALPHA replaces it. */
typedef enum planet_blend {
    PLANET_BLEND_ADD,
    PLANET_BLEND_MULTIPLY,
    PLANET_BLEND_MIN,
    PLANET_BLEND_MAX,
    PLANET_BLEND_ALPHA,
    PLANET_BLEND_COUNT
} planet_blend;

typedef enum planet_mask_source {
    PLANET_MASK_NONE,
    PLANET_MASK_NOISE,    /* about -1 to 1 */
    PLANET_MASK_HEIGHT,   /* raw, of the layers below */
    PLANET_MASK_LATITUDE, /* degrees from the equator, north or south */
    PLANET_MASK_COUNT
} planet_mask_source;

/* Hides the layer where the source is at `from` and shows it at `to`; either may be the larger. */
typedef struct planet_mask {
    planet_mask_source by;
    double from, to;
    double frequency; /* of a noise mask */
} planet_mask;

/* Grey, then alpha if there are two channels; row 0 is the top. */
typedef struct planet_image {
    int width, height, channels;
    const uint16_t *samples;
} planet_image;

/* Ids store the numbers: add to the end only. */
typedef enum planet_brush {
    PLANET_BRUSH_MOUNTAIN,
    PLANET_BRUSH_RIDGE,
    PLANET_BRUSH_MESA,
    PLANET_BRUSH_VOLCANO,
    PLANET_BRUSH_CRATER,
    PLANET_BRUSH_CANYON,
    PLANET_BRUSH_DUNE,
    PLANET_BRUSH_HILL,
    PLANET_BRUSH_FLATTEN, /* for strokes only, like those that follow */
    PLANET_BRUSH_ROAD,    /* these are *ways*, from edition 2 */
    PLANET_BRUSH_CANAL,
    PLANET_BRUSH_COUNT
} planet_brush;

typedef enum planet_lattice { PLANET_LATTICE_VORONOI, PLANET_LATTICE_HEX } planet_lattice;

/* Of a fine layer. Ids store the numbers: add to the end only. */
typedef enum planet_pattern {
    PLANET_PATTERN_HILLS,
    PLANET_PATTERN_HUMMOCKS,
    PLANET_PATTERN_CRATERS,
    PLANET_PATTERN_BOULDERS,
    PLANET_PATTERN_DUNES,
    PLANET_PATTERN_RIDGES,
    PLANET_PATTERN_COUNT
} planet_pattern;

/* A layer's value is offset + weight x its own height, in raw units: about -1 to 1. A fine
 * layer is always added, with no offset or clamp, and its slopes do not follow the amplitude. */
typedef struct planet_layer {
    planet_layer_type type;
    planet_blend blend;
    double weight, offset, opacity;
    double clamp_min, clamp_max; /* on its own height; NaN for none */
    double shade;                /* lightens the ground by this x the value */
    int seed;                    /* 0 takes one from the layer's place in the stack */
    planet_mask mask;

    bool main; /* takes the recipe's main noise for `noise` */
    planet_noise_spec noise;
    double erosion;
    int terraces; /* steps in a height of 1; 0 for none */

    int count;        /* of stamps, cells or storms */
    double size;      /* the largest stamp's or crater's diameter */
    double variety;   /* the share by which stamps may be smaller */
    unsigned brushes; /* a bit for each planet_brush */
    int children;     /* smaller stamps round each */
    double falloff;   /* the share of a stamp's radius over which it fades */
    planet_lattice lattice;
    double smoothing;
    double shore;         /* how far cells keep above or below the sea */
    bool biomes;          /* each cell has a climate of its own */
    double density, rays; /* of craters, 0 to 1 */
    double detail;        /* the weight of noise on a height map or on bands */
    double swirl;
    /* A brush in place of `brushes`; an equirectangular height map; or six cube faces. */
    const planet_image *images[6];

    /* From edition 2. */
    double rarity; /* the share of seeds that lack the layer; a cells layer is never left out */
    double spread; /* 0 to 1: how far the seed varies its strength, scale and mask */
    planet_pattern pattern;
    /* Metres at Earth's size, for a height map's black and white; both 0 for none. */
    double low, high;
} planet_layer;

planet_layer planet_layer_default(planet_layer_type type);

/* How many times over a brushes layer's stamps could cover the sphere. */
double planet_layer_coverage(const planet_layer *layer);

typedef struct planet_waypoint {
    double lat, lon;
} planet_waypoint;

#define PLANET_STROKE_SIZE_MIN 1e-7
#define PLANET_WAY_SIZE_MAX 5.0
#define PLANET_GRADE_MIN 0.001
#define PLANET_GRADE_MAX 0.5

/* A brush placed by hand. Its image's top points north until it is turned clockwise. */
typedef struct planet_stroke {
    planet_brush brush;
    double lat, lon;
    double size;   /* diameter */
    double height; /* normalised: added, or for FLATTEN the level, where NaN takes the ground's */
    double falloff, rotation;
    const planet_image *image; /* in place of the brush; may be NULL */

    /* From edition 2. */
    double size_m, height_m; /* metres, in place of the two above unless 0 or NaN */
    /* A way follows this, and has no place, falloff or rotation. Its size is its width, where NaN
     * takes the usual. A road's height is over the ground. A canal's is the level of its water,
     * where NaN takes the lowest on its path. */
    const planet_waypoint *path;
    size_t path_count;
    double max_grade; /* of a road: rise over run */
} planet_stroke;

bool planet_stroke_is_way(const planet_stroke *stroke);

#endif
