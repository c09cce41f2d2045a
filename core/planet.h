/* libplanet: a recipe gives a world, a world gives a field, and everything else samples the field.
 *
 * Right-handed; north is +Y, latitude 0 longitude 0 is +X, longitude 90 E is -Z. Lengths are
 * metres, angles degrees, temperatures Celsius. Results are bit-identical on every machine.
 * Worlds and fields never change once created, so any number of threads may share them. */
#ifndef PLANET_H
#define PLANET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum planet_status {
    PLANET_OK,
    PLANET_INVALID,
    PLANET_NO_MEMORY,
    PLANET_CANCELLED
} planet_status;

typedef struct planet_vec3 {
    double x, y, z;
} planet_vec3;

/* ---- Running work ---------------------------------------------------------------------------- */

typedef enum planet_isa {
    PLANET_ISA_SCALAR,
    PLANET_ISA_SSE2,
    PLANET_ISA_AVX2,
    PLANET_ISA_AVX512,
    PLANET_ISA_NEON,
    PLANET_ISA_COUNT
} planet_isa;

extern const char *const planet_isa_names[PLANET_ISA_COUNT + 1];
bool planet_isa_available(planet_isa isa);
planet_isa planet_isa_best(void);

/* The caller's threads. Either hook may be NULL; a NULL runner works on the calling thread. */
typedef struct planet_runner {
    /* Calls body(data, i) once for each i below count, in any order, and returns after the last. */
    void (*parallel_for)(void *context, size_t count, void (*body)(void *, size_t), void *data);
    bool (*cancelled)(void *context);
    void *context;
} planet_runner;

typedef planet_status (*planet_task)(void *data, size_t index);

/* Runs count tasks, skipping the rest once one fails or the runner cancels. */
planet_status planet_run(const planet_runner *runner, size_t count, planet_task task, void *data);

/* malloc that asks for huge pages when the block is large. Release with free(). */
void *planet_alloc(size_t bytes);

/* ---- Recipes --------------------------------------------------------------------------------- */

enum {
    PLANET_SEED_MAX = 256,
    PLANET_OCTAVES_MAX = 32,
    PLANET_LAYERS_MAX = 32,
    PLANET_PLATES_MAX = 120,
    PLANET_CONTINENTS_MAX = 16
};

typedef enum planet_preset {
    PLANET_PRESET_NOISE,
    PLANET_PRESET_CLASSIC,
    PLANET_PRESET_EARTH,
    PLANET_PRESET_COUNT
} planet_preset;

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

/* A layer's value is offset + weight x its own height, in raw units: about -1 to 1. */
typedef struct planet_layer {
    planet_layer_type type;
    planet_blend blend;
    double weight, offset, opacity;
    planet_mask mask;

    bool main; /* takes the recipe's main noise for `noise` */
    planet_noise_spec noise;
    double erosion;
    int terraces; /* steps in a height of 1; 0 for none */
} planet_layer;

typedef struct planet_recipe {
    /* These decide the world. */
    char seed[PLANET_SEED_MAX + 1];
    planet_preset preset;
    int edition;
    planet_noise_spec main_noise;
    double ocean;           /* share of the surface under the sea; NaN when sea_level decides */
    double sea_level;       /* threshold on the raw height; NaN when ocean decides */
    double temperature;     /* added everywhere */
    double moisture;        /* -1 arid to 1 drenched */
    double tilt;            /* of the axis */
    bool rivers;            /* and lakes; they need a sea */
    int plates, continents; /* for plates layers, like the next two */
    double mountains;       /* 1 is Earth's */
    double ruggedness;      /* 0 to 1: how much of their relief is in small ridges */

    /* These only affect the field. */
    double radius;
    double amplitude; /* a normalised height of 1, as a share of the radius */
    double cloud_min, cloud_max;
    double cloud_speed; /* degrees east per second */
} planet_recipe;

extern const char *const planet_preset_names[PLANET_PRESET_COUNT + 1];
const char *planet_preset_description(planet_preset preset);
planet_recipe planet_recipe_default(planet_preset preset);

/* ---- Worlds and fields ----------------------------------------------------------------------- */

typedef struct planet_world planet_world;
typedef struct planet_field planet_field;

/* Release *out with planet_world_free, after its fields. */
planet_status planet_world_create(const planet_recipe *recipe, planet_isa isa,
                                  const planet_runner *runner, planet_world **out);
size_t planet_world_bytes(const planet_world *world);
void planet_world_free(planet_world *world);

/* Cheap. Borrows the world, which must come from a recipe with the same world members. */
planet_status planet_field_create(const planet_world *world, const planet_recipe *recipe,
                                  planet_field **out);
void planet_field_free(planet_field *field);

/* The numbers are stored in meshes and maps: add to the end only. */
typedef enum planet_biome {
    PLANET_BIOME_OCEAN,
    PLANET_BIOME_BEACH,
    PLANET_BIOME_DESERT,
    PLANET_BIOME_SAVANNA,
    PLANET_BIOME_JUNGLE,
    PLANET_BIOME_PLAINS,
    PLANET_BIOME_FOREST,
    PLANET_BIOME_DARK_FOREST,
    PLANET_BIOME_ICE_FLOE,
    PLANET_BIOME_SNOW_PLAINS,
    PLANET_BIOME_SNOW_FOREST,
    PLANET_BIOME_PEAK,
    PLANET_BIOME_BARREN,
    PLANET_BIOME_LAKE,
    PLANET_BIOME_RIVER,
    PLANET_BIOME_SEA_ICE,
    PLANET_BIOME_ICE_CAP,
    PLANET_BIOME_TUNDRA,
    PLANET_BIOME_TAIGA,
    PLANET_BIOME_SHRUBLAND,
    PLANET_BIOME_LAVA,
    PLANET_BIOME_GAS,
    PLANET_BIOME_COUNT
} planet_biome;

typedef struct planet_biome_info {
    const char *name;
    uint8_t color[3]; /* sRGB, for legends */
} planet_biome_info;

extern const planet_biome_info planet_biomes[PLANET_BIOME_COUNT];

typedef struct planet_info {
    double radius;
    double height_min, height_max; /* no point at any spacing lies outside */
    bool has_sea;
    uint8_t sea_color[3], atmosphere_color[3]; /* sRGB */
    double cloud_height, atmosphere_height;    /* above sea level */
    double cloud_speed;
} planet_info;

planet_info planet_field_info(const planet_field *field);

/* The most that a height at this spacing can differ from the height at full detail. */
double planet_field_error(const planet_field *field, double spacing);

typedef struct planet_census {
    double ocean; /* shares of the surface */
    double biomes[PLANET_BIOME_COUNT];
} planet_census;

planet_status planet_field_census(const planet_field *field, const planet_runner *runner,
                                  planet_census *out);

/* ---- Points ---------------------------------------------------------------------------------- */

planet_vec3 planet_direction(double lat, double lon);
void planet_lat_lon(planet_vec3 direction, double *lat, double *lon);

/* Scales a finite vector of any size to length 1. False for the zero vector. */
bool planet_normalize(planet_vec3 *vector);

typedef struct planet_sample {
    planet_vec3 position, normal; /* of the ground */
    double height;
    double water; /* depth over the ground */
    double slope;
    float temperature, moisture;
    planet_biome biome;
    uint8_t color[3]; /* sRGB, as seen from above */
} planet_sample;

/* Directions have length 1. Detail too fine for the spacing fades out; 0 is full detail. */
planet_status planet_sample_points(const planet_field *field, const planet_vec3 *directions,
                                   size_t count, double spacing, const planet_runner *runner,
                                   planet_sample *out);

/* 65535 x the linear intensity of each sRGB byte. */
void planet_linear_table(uint16_t table[256]);

/* ---- Rivers ---------------------------------------------------------------------------------- */

typedef struct planet_river_point {
    planet_vec3 direction;
    double height; /* of the water's surface, which never rises downstream */
    double width;
} planet_river_point;

typedef enum planet_river_mouth {
    PLANET_MOUTH_SEA,
    PLANET_MOUTH_LAKE,
    PLANET_MOUTH_RIVER
} planet_river_mouth;

typedef struct planet_river {
    double discharge; /* at the mouth, in cubic metres a second on a planet of Earth's size */
    planet_river_mouth mouth;
    size_t joins; /* the river that it flows into, unless it reaches the sea */
    size_t point_count;
} planet_river;

/* Rivers are numbered from the greatest discharge down, so each comes after the one it joins. */
size_t planet_river_count(const planet_field *field);
planet_river planet_river_at(const planet_field *field, size_t river);

/* The river's point_count points, from source to mouth. */
void planet_river_trace(const planet_field *field, size_t river, planet_river_point *out);

/* ---- Meshes ---------------------------------------------------------------------------------- */

typedef enum planet_topology {
    PLANET_TOPOLOGY_ICOSPHERE,
    PLANET_TOPOLOGY_CUBE,
    PLANET_TOPOLOGY_OCTAHEDRON,
    PLANET_TOPOLOGY_COUNT
} planet_topology;

typedef enum planet_mapping { PLANET_MAPPING_EVEN, PLANET_MAPPING_GNOMONIC } planet_mapping;

typedef enum planet_water {
    PLANET_WATER_FLAT,  /* wet points rise to the water's surface and take its colour */
    PLANET_WATER_SHELL, /* likewise inland; the sea floor is left bare for a separate surface */
    PLANET_WATER_NONE
} planet_water;

/* A sphere is a number of square sheets of resolution^2 vertices, row by row, then two more. */
typedef struct planet_grid {
    planet_topology topology;
    planet_mapping mapping; /* cube only */
    int resolution;         /* segments along a base edge */
} planet_grid;

int planet_grid_sheets(planet_topology topology);
uint64_t planet_grid_vertices(const planet_grid *grid);
double planet_grid_spacing(const planet_grid *grid, double radius);

/* Where a splat map changes material. */
typedef struct planet_blend_spec {
    double sand_height, snow_height; /* NaN picks a height that suits the planet */
    double rock_slope;
} planet_blend_spec;

typedef enum planet_stream {
    PLANET_STREAM_POSITION,    /* float[3] */
    PLANET_STREAM_NORMAL,      /* float[3] */
    PLANET_STREAM_COLOR,       /* uint16_t[4], linear */
    PLANET_STREAM_UV,          /* float[2], equirectangular; added by planet_mesh_unwrap */
    PLANET_STREAM_TANGENT,     /* float[4], east; added by planet_mesh_add_tangents */
    PLANET_STREAM_HEIGHT,      /* float, of the ground */
    PLANET_STREAM_BIOME,       /* float, a planet_biome */
    PLANET_STREAM_TEMPERATURE, /* float */
    PLANET_STREAM_MOISTURE,    /* float */
    PLANET_STREAM_BLEND,       /* uint8_t[4]: sand, grass, rock, snow; sums to 255 */
    PLANET_STREAM_SRGB,        /* uint8_t[4], the colour again */
    PLANET_STREAM_ELEVATION,   /* float, of the vertex: above the ground where water lifts it */
    PLANET_STREAM_COUNT
} planet_stream;

#define PLANET_STREAM_BIT(name) (1U << PLANET_STREAM_##name)

size_t planet_stream_stride(planet_stream stream);

typedef struct planet_mesh_spec {
    planet_grid grid;
    double spacing;
    planet_water water;
    unsigned streams; /* PLANET_STREAM_BITs. NORMAL needs POSITION, and BLEND needs NORMAL. */
    bool indexed;
    planet_blend_spec blend;
} planet_mesh_spec;

/* Owns its arrays. To keep one, set its pointer to NULL and free() it later. */
typedef struct planet_mesh {
    size_t vertex_count, triangle_count;
    void *streams[PLANET_STREAM_COUNT]; /* NULL where absent */
    uint32_t *indices;                  /* counter-clockwise from outside */
} planet_mesh;

/* A welded, watertight planet. Every mesh function leaves a mesh that is safe to free. */
planet_status planet_mesh_create(const planet_field *field, const planet_mesh_spec *spec,
                                 const planet_runner *runner, planet_mesh *out);

/* A smooth ball with positions, normals and indices. */
planet_status planet_mesh_create_ball(const planet_grid *grid, double radius,
                                      const planet_runner *runner, planet_mesh *out);
void planet_mesh_free(planet_mesh *mesh);

/* Points every normal straight up, for a normal map that carries the whole relief. */
void planet_mesh_round_normals(planet_mesh *mesh);

/* Adds UVs, doubling vertices at the date line (where u passes 1) and the poles. Each pole must
 * be a vertex, which rules out a cube of odd resolution. */
planet_status planet_mesh_unwrap(planet_mesh *mesh);

/* Needs UVs and normals. */
planet_status planet_mesh_add_tangents(planet_mesh *mesh);

/* Gives each triangle its own vertices, with one normal and one colour. */
planet_status planet_mesh_facet(planet_mesh *mesh);

/* Compact chunks of at most max_vertices (3 or more). Free each chunk, then *chunks. */
planet_status planet_mesh_split(const planet_mesh *mesh, size_t max_vertices, planet_mesh **chunks,
                                size_t *count);

/* ---- Images ---------------------------------------------------------------------------------- */

typedef enum planet_map_layer {
    PLANET_MAP_HEIGHT,      /* uint16_t: 0..65535 spans height_min..height_max */
    PLANET_MAP_COLOR,       /* sRGB */
    PLANET_MAP_NORMAL,      /* RGB: east, north, up */
    PLANET_MAP_BIOME,       /* uint8_t planet_biome */
    PLANET_MAP_TEMPERATURE, /* uint16_t: 0..65535 spans plus and minus PLANET_MAP_CELSIUS */
    PLANET_MAP_MOISTURE,    /* uint8_t */
    PLANET_MAP_WATER,       /* uint8_t: the share of the pixel that is wet */
    PLANET_MAP_BLEND,       /* as PLANET_STREAM_BLEND */
    PLANET_MAP_CLOUDS,      /* uint8_t opacity */
    PLANET_MAP_ROUGHNESS,   /* uint8_t */
    PLANET_MAP_COUNT
} planet_map_layer;

enum { PLANET_MAP_CELSIUS = 150 };

typedef enum planet_projection {
    PLANET_PROJECTION_EQUIRECT,
    PLANET_PROJECTION_CUBE
} planet_projection;

/* Oriented as in OpenGL. */
typedef enum planet_face {
    PLANET_FACE_PX,
    PLANET_FACE_NX,
    PLANET_FACE_PY,
    PLANET_FACE_NY,
    PLANET_FACE_PZ,
    PLANET_FACE_NZ,
    PLANET_FACE_COUNT
} planet_face;

typedef struct planet_map_spec {
    planet_projection projection;
    int width;
    planet_face face; /* cube only, like the next two */
    planet_mapping mapping;
    bool edges; /* the outer samples lie on the face's edges, not half a pixel inside */
    double spacing;
    planet_water water; /* for colour, normals and roughness */
    double time;        /* seconds, for clouds */
    planet_blend_spec blend;
} planet_map_spec;

size_t planet_map_pixel_bytes(planet_map_layer layer);
int planet_map_height(const planet_map_spec *spec);
double planet_map_spacing(const planet_map_spec *spec, double radius);

/* Renders a band of rows on the calling thread into each layer whose pointer is not NULL. */
planet_status planet_map_render(const planet_field *field, const planet_map_spec *spec,
                                int first_row, int row_count, void *const out[PLANET_MAP_COUNT]);

/* Redraws the polar rows of a whole equirectangular 8-bit map to undo the swirl that the straight
 * UV edges of this unwrapped mesh would give it. */
planet_status planet_map_fit_poles(const planet_mesh *mesh, planet_map_layer layer, int width,
                                   uint8_t *pixels);

typedef struct planet_preview_spec {
    int width;
    double lat, lon; /* under the camera */
    double zoom;     /* 1 fits the whole globe */
    double spacing;
    double time;
    bool clouds, atmosphere;
} planet_preview_spec;

double planet_preview_spacing(int width, double zoom, double radius);

/* A lit globe: width^2 sRGB pixels with straight alpha. */
planet_status planet_preview_render(const planet_field *field, const planet_preview_spec *spec,
                                    const planet_runner *runner, uint8_t *rgba);

#ifdef __cplusplus
}
#endif

#endif
