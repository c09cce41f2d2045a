/* Rivers, regions and sites. Part of planet.h. */
#ifndef CORE_PLANET_FEATURES_H
#define CORE_PLANET_FEATURES_H

typedef struct planet_river_point {
    planet_vec3 direction;
    double height; /* of the water's surface, which never rises downstream */
    double width;
} planet_river_point;

typedef enum planet_river_mouth {
    PLANET_MOUTH_SEA,
    PLANET_MOUTH_LAKE,
    PLANET_MOUTH_RIVER,
    PLANET_MOUTH_SINK, /* a lake that loses all its water to the air; from edition 2 */
    PLANET_MOUTH_EDGE  /* of a window */
} planet_river_mouth;

#define PLANET_JOINS_NONE SIZE_MAX

typedef struct planet_river {
    double discharge; /* at the mouth, in cubic metres a second on a planet of Earth's size */
    planet_river_mouth mouth;
    size_t joins; /* the river that it flows into, or PLANET_JOINS_NONE; unset at the sea */
    size_t point_count;
} planet_river;

/* Rivers are numbered from the greatest discharge down, so each comes after the one it joins. */
size_t planet_river_count(const planet_field *field);

/* The most points that a river can have. */
size_t planet_river_room(const planet_field *field, size_t number);

/* Writes the river's points from source to mouth: at least 2, unless its run is cancelled. */
planet_river planet_river_trace(const planet_field *field, size_t number, planet_river_point *out);

typedef struct planet_course {
    planet_river river;
    planet_river_point *points;
} planet_course;

/* Up to `wanted` of a window's streams, numbered as rivers are. The larger the window, the larger
 * the least of them. PLANET_INVALID in edition 1, or past a size of one radius. Release *courses,
 * and so their points, with free(). */
planet_status planet_window_rivers(const planet_field *field, const planet_window *window,
                                   size_t wanted, const planet_runner *runner,
                                   planet_course **courses, size_t *count);

enum { PLANET_SIDES_MAX = 12 };

/* A Voronoi region. Side i runs from corner i to the next, counter-clockwise from outside. */
typedef struct planet_cell {
    planet_vec3 centre; /* a direction, like the corners */
    planet_vec3 corners[PLANET_SIDES_MAX];
    uint32_t neighbours[PLANET_SIDES_MAX]; /* across each side */
    int sides;
    double area;          /* square metres at sea level */
    planet_sample sample; /* at the centre */
    bool sea;
} planet_cell;

/* A hexagon grid has 10n^2 + 2 cells, as near to `count` as can be. */
size_t planet_lattice_cells(planet_lattice lattice, int count);

/* The regions of planet_recipe_regions' layer, or else new ones. Release *cells with free(). */
planet_status planet_cells_create(const planet_field *field, planet_lattice lattice, int count,
                                  double spacing, const planet_runner *runner, planet_cell **cells,
                                  size_t *made);

/* Each cell as a plateau of its own height and colour, with PLANET_STREAM_CELL. */
planet_status planet_cells_mesh(const planet_cell *cells, size_t count, double radius,
                                planet_mesh *out);

typedef struct planet_site {
    uint32_t id; /* the same for any count, radius, amplitude or strokes */
    planet_vec3 up;
    planet_sample sample;
    bool coastal, fresh_water;
} planet_site;

/* Up to `wanted` dry, flat, well-spaced places. A shorter list is the start of a longer one.
 * `spacing` changes only their samples. */
planet_status planet_sites_find(const planet_field *field, size_t wanted, double spacing,
                                const planet_runner *runner, planet_site *out, size_t *found);

#endif
