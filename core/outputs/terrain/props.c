/* A window's props, from the tiles that it touches. */
#include "core/outputs/lod/props.h"

#include <stdlib.h>

#include "core/foundations/sphere/cube.h"
#include "core/outputs/image/projection.h"

typedef struct tile_props {
    planet_piece tile;
    planet_terrain_prop *props;
    size_t count;
} tile_props;

typedef struct prop_job {
    const planet_field *field;
    const planet_map_spec *spec;
    double apart;
    window_plane plane;
    vec3 middle; /* of the window, which is the plane's centre only if it is not moved */
    int level;
    tile_props *tiles; /* NULL while they are being counted */
    size_t count;
} prop_job;

static void place_in_window(const prop_job *job, vec3 up, double *x, double *z) {
    double east, north, size = job->spec->window.size;
    window_place(&job->plane, up, &east, &north);
    *x = east * job->field->radius - job->spec->east * size;
    *z = job->spec->north * size - north * job->field->radius;
}

static bool is_in_window(const void *data, vec3 up) {
    const prop_job *job = data;
    double x, z;
    place_in_window(job, up, &x, &z);
    return max_d(fabs(x), fabs(z)) < job->spec->window.size / 2;
}

/* No two places are further apart on the planet than on the plane, so circles round the window and
 * round a tile tell whether they may touch. */
static void list_tiles(prop_job *job, planet_piece tile) {
    const double half_diagonal = 0.7072, tile_radius = 1.45;
    vec3 centre = cube_direction(1 << tile.level, tile.face, tile.x + 0.5, tile.y + 0.5);
    if (DEGREE * vec_angle(centre, job->middle) >
        half_diagonal * job->spec->window.size / job->field->radius +
            ldexp(tile_radius, -tile.level))
        return;
    if (tile.level == job->level) {
        if (job->tiles)
            job->tiles[job->count].tile = tile;
        job->count++;
        return;
    }
    for (int i = 0; i < 4; i++) {
        planet_piece child = tile;
        child.level++;
        child.x = 2 * tile.x + i % 2;
        child.y = 2 * tile.y + i / 2;
        list_tiles(job, child);
    }
}

static void list_faces(prop_job *job) {
    job->count = 0;
    for (planet_face face = 0; face < PLANET_FACE_COUNT; face++)
        list_tiles(job, (planet_piece){.kind = PLANET_PIECE_TILE, .face = face, .rows = 1});
}

static planet_status search_tile(void *data, size_t index) {
    const prop_job *job = data;
    tile_props *own = &job->tiles[index];
    const prop_filter filter = {field_spacing(job->field, job->spec->spacing), is_in_window, job};
    planet_prop *found = malloc(PLANET_PROPS_MAX * sizeof *found);
    planet_prop_kind kinds[PLANET_PROPS_MAX];
    bool complete;
    planet_status status = found ? props_search(job->field, &own->tile, job->apart, &filter, found,
                                                kinds, &own->count, &complete)
                                 : PLANET_NO_MEMORY;
    if (status == PLANET_OK && !(own->props = calloc(own->count + 1, sizeof *own->props)))
        status = PLANET_NO_MEMORY;
    for (size_t i = 0; status == PLANET_OK && i < own->count; i++) {
        double x, z, height = vec_length(found[i].position) - job->field->radius;
        place_in_window(job, found[i].up, &x, &z);
        own->props[i] =
            (planet_terrain_prop){found[i].id,
                                  {(float)x, (float)height, (float)z},
                                  (float)found[i].rotation,
                                  (float)found[i].scale,
                                  found[i].type,
                                  job->field->has_cover ? kinds[i] : PLANET_PROP_KIND_COUNT};
    }
    free(found);
    return status;
}

static planet_status gather(const prop_job *job, planet_terrain_prop **props, size_t *count) {
    size_t total = 0;
    for (size_t i = 0; i < job->count; i++)
        total += job->tiles[i].count;
    *props = malloc((total + 1) * sizeof **props);
    for (size_t i = 0; *props && i < job->count; i++) {
        memcpy(*props + *count, job->tiles[i].props, job->tiles[i].count * sizeof **props);
        *count += job->tiles[i].count;
    }
    return *props ? PLANET_OK : PLANET_NO_MEMORY;
}

planet_status planet_terrain_props(const planet_field *field, const planet_map_spec *spec,
                                   double apart, const planet_runner *runner,
                                   planet_terrain_prop **props, size_t *count) {
    *props = NULL;
    *count = 0;
    double side = spec->window.size / field->radius;
    if (spec->projection != PLANET_PROJECTION_LOCAL || !map_spec_is_valid(spec, field->radius) ||
        !(apart / field->radius >
          0.99 * max_d(PLANET_PROP_SPACING_MIN, side / PLANET_TERRAIN_PROPS_ACROSS)))
        return PLANET_INVALID;
    prop_job job = {.field = field,
                    .spec = spec,
                    .apart = apart,
                    .plane = window_plane_at(spec->window.lat, spec->window.lon),
                    .level = props_complete_level(field, apart)};
    job.middle = window_direction(&job.plane, spec->east * side, spec->north * side);
    list_faces(&job);
    job.tiles = calloc(job.count + 1, sizeof *job.tiles);
    if (!job.tiles)
        return PLANET_NO_MEMORY;
    list_faces(&job);
    planet_status status = planet_run(runner, job.count, search_tile, &job);
    if (status == PLANET_OK)
        status = gather(&job, props, count);
    for (size_t i = 0; i < job.count; i++)
        free(job.tiles[i].props);
    free(job.tiles);
    return status;
}
