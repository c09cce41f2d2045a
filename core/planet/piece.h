/* Level of detail: pieces of a planet, and the props on them. Part of planet.h. */
#ifndef CORE_PLANET_PIECE_H
#define CORE_PLANET_PIECE_H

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

enum { PLANET_LEVEL_MAX = 20, PLANET_DEPTH_MAX = 6, PLANET_ROWS_MAX = 1024 };

typedef enum planet_piece_kind {
    PLANET_PIECE_TILE, /* a square of a quadtree on a cube face */
    PLANET_PIECE_PATCH /* a triangle of an octahedron that has been split `level` times */
} planet_piece_kind;

typedef struct planet_piece {
    planet_piece_kind kind;
    int level;
    planet_face face; /* tiles only, like the next four */
    int x, y;
    bool skirt;
    planet_mapping mapping;
    int index, edge_rows; /* patches only */
    int rows;             /* segments along a tile, or rows of triangles inside a patch */
    double spacing;       /* NaN for that of the rows, and of the edge_rows along a patch's edges */
    planet_water water;
} planet_piece;

uint64_t planet_piece_vertices(const planet_piece *piece);
uint64_t planet_piece_triangles(const planet_piece *piece);

/* Of `rows` segments across the piece. */
double planet_piece_spacing(const planet_piece *piece, int rows, double radius);

/* The patches across each edge. */
void planet_patch_neighbours(int depth, int index, int out[3]);

/* Positions are whole steps from an origin that is itself a whole number of steps. The step is a
 * power of two that depends only on the level, so neighbours' borders are exactly equal. */
typedef enum planet_precision {
    PLANET_PRECISION_FLOAT, /* a patch stays in planet space, with a step of 0 */
    PLANET_PRECISION_SHORT  /* all but the steepest pieces fit 16 bits */
} planet_precision;

typedef struct planet_piece_spec {
    planet_piece piece;
    unsigned streams; /* as for planet_mesh_create, with UV and TANGENT too; always POSITION and
                         NORMAL */
    planet_precision precision;
    bool round_normals; /* for a normal map that carries the whole relief */
    bool sea;           /* the sea's surface, with no skirt, in place of the ground */
    planet_blend_spec blend;
} planet_piece_spec;

typedef struct planet_placement {
    planet_vec3 origin;
    double step;
    double lowest, highest; /* heights of the vertices, less any skirt */
} planet_placement;

/* A tile's vertices run row by row from its top left, then round its skirt. */
planet_status planet_piece_mesh(const planet_field *field, const planet_piece_spec *spec,
                                const planet_runner *runner, planet_mesh *out,
                                planet_placement *placement);

/* What holds the piece at any level of detail, with its skirt. Measured by sampling, with
 * a margin. */
typedef struct planet_bounds {
    planet_vec3 centre, half_axes[3]; /* an oriented box */
    planet_vec3 min, max;             /* a box along the planet's axes */
    double radius;                    /* of a sphere round `centre` */
    double lowest, highest;           /* heights, less any skirt */
    planet_vec3 direction;
    double reach; /* degrees from `direction` to the furthest corner */
    double error; /* tiles only: how far the mesh may be from full detail */
} planet_bounds;

planet_bounds planet_piece_bounds(const planet_field *field, const planet_piece *piece);

/* Whether all of a piece is behind the horizon, seen from a place in planet space. */
bool planet_piece_is_hidden(const planet_field *field, const planet_piece *piece,
                            const planet_bounds *bounds, planet_vec3 camera);

typedef enum planet_prop_type {
    PLANET_PROP_TREE,
    PLANET_PROP_BUSH,
    PLANET_PROP_ROCK,
    PLANET_PROP_TYPE_COUNT
} planet_prop_type;

typedef struct planet_prop {
    uint64_t id; /* under 2^53 */
    planet_prop_type type;
    planet_biome biome;
    planet_vec3 position, up;
    double rotation, scale;
} planet_prop;

enum { PLANET_PROPS_MAX = 4096 };

/* The closest that props may be spaced, as a share of the radius. */
#define PLANET_PROP_SPACING_MIN 1e-7

/* An evenly mapped tile's props, about `apart` from each other in the thickest forest. They stand
 * on the ground at the tile's spacing, or at full detail if that is NaN. If there could be more
 * than PLANET_PROPS_MAX, *complete is false and they are a subset of its children's. */
planet_status planet_props_find(const planet_field *field, const planet_piece *tile, double apart,
                                planet_prop out[PLANET_PROPS_MAX], size_t *count, bool *complete);

/* Three trees, three bushes and a rock. */
typedef enum planet_prop_kind {
    PLANET_PROP_KIND_CONIFER,
    PLANET_PROP_KIND_BROADLEAF,
    PLANET_PROP_KIND_PALM,
    PLANET_PROP_KIND_SHRUB,
    PLANET_PROP_KIND_CACTUS,
    PLANET_PROP_KIND_REEDS,
    PLANET_PROP_KIND_BOULDER,
    PLANET_PROP_KIND_COUNT
} planet_prop_kind;

extern const char *const planet_prop_kind_names[PLANET_PROP_KIND_COUNT];

/* planet_props_find. If the field has cover, it also writes the kind of each to `kinds`, which has
 * as much room as `out`. */
planet_status planet_props_find_kinds(const planet_field *field, const planet_piece *tile,
                                      double apart, planet_prop out[PLANET_PROPS_MAX],
                                      planet_prop_kind *kinds, size_t *count, bool *complete);

#endif
