/* Meshes. Part of planet.h. */
#ifndef CORE_PLANET_MESH_H
#define CORE_PLANET_MESH_H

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

/* Where a splat map changes material. NaN suits the planet. If the field has cover, the map follows
 * that, and these add to it. */
typedef struct planet_blend_spec {
    double sand_height, snow_height;
    double rock_slope;
} planet_blend_spec;

/* What a rock_slope of NaN stands for in this edition; NaN if it is left to the cover. */
double planet_edition_rock_slope(int number);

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
    PLANET_STREAM_GLOW,        /* float, 0 to 1: how much of its colour the ground gives off */
    PLANET_STREAM_CELL,        /* float, from planet_cells_mesh */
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
planet_status planet_mesh_create_ball(const planet_grid *spec, double radius,
                                      const planet_runner *runner, planet_mesh *out);

/* Where the sea can freeze, gives its surface colours: translucent water and opaque ice. Needs
 * normals that point straight up. */
planet_status planet_mesh_paint_sea(const planet_field *field, double spacing, planet_mesh *mesh);

/* Flat rings round the equator, with positions, normals, translucent colours and indices. */
planet_status planet_mesh_create_rings(const planet_field *field, planet_mesh *out);

/* The triangles that glow, lifted along their normals, with the glow as their colours' alpha.
 * Needs positions, normals, colours, glow and indices. */
planet_status planet_mesh_lift_glow(const planet_mesh *mesh, double lift, planet_mesh *out);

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

#endif
