#include <stdlib.h>
#include <string.h>

#include "core/field/field.h"
#include "core/foundations/sphere/tour.h"

typedef struct point_job {
    const planet_field *field;
    const vec3 *directions;
    size_t count;
    double spacing;
    planet_sample *out;
    planet_ground *ground; /* may be NULL */
    tour_stop *tour;
} point_job;

/* The field's values, and the class where it is wanted. */
typedef struct point_values {
    field_values field;
    uint8_t koppen[BATCH];
} point_values;

static void evaluate(const point_job *job, const direction_batch *points, point_values *out) {
    field_evaluate(job->field, &(field_query){job->spacing, PLANET_WATER_FLAT, FIELD_COLOR}, points,
                   &out->field);
    if (job->ground && planet_field_has_seasons(job->field))
        field_koppen(job->field, points, &out->field.air, out->koppen);
}

static planet_ground ground_at(const planet_field *field, const point_values *found, size_t i) {
    const field_values *values = &found->field;
    planet_ground ground = {0};
    if (planet_field_has_seasons(field))
        ground = (planet_ground){.rain = values->air.rain_now[i], .koppen = found->koppen[i]};
    for (int kind = 0; field->has_cover && kind < PLANET_COVER_COUNT; kind++)
        ground.cover[kind] = values->cover[kind][i];
    if (field->has_cover && values->landform.known && values->water.kind[i] == WATER_RIVER)
        ground.discharge = values->landform.flow[i];
    return ground;
}

static void store_sample(const point_job *job, size_t number, const point_values *found, size_t i,
                         vec3 normal) {
    const field_values *values = &found->field;
    const planet_field *field = job->field;
    vec3 up = job->directions[number];
    planet_sample *sample = &job->out[number];
    *sample = (planet_sample){.position = field_position(field, up, values->ground.height[i]),
                              .normal = normal,
                              .height = values->ground.height[i] * field->relief,
                              .water = values->depth[i] * field->relief,
                              .slope = vec_angle(normal, up),
                              .temperature = values->air.temperature[i],
                              .moisture = values->air.moisture[i],
                              .biome = values->biome[i]};
    memcpy(sample->color, values->color[i], sizeof sample->color);
    if (job->ground)
        job->ground[number] = ground_at(field, found, i);
}

static planet_status sample_batch(void *data, size_t index) {
    const point_job *job = data;
    size_t first = index * BATCH, count = min_size(BATCH, job->count - first);
    direction_batch points;
    for (size_t i = 0; i < count; i++)
        batch_set(&points, i, job->directions[first + i]);
    batch_seal(&points, count);

    point_values values;
    vec3 normals[BATCH];
    evaluate(job, &points, &values);
    field_normals(job->field, &(field_query){job->spacing, PLANET_WATER_NONE, FIELD_SHAPE}, &points,
                  normals);
    for (size_t i = 0; i < count; i++)
        store_sample(job, first + i, &values, i, normals[i]);
    return PLANET_OK;
}

/* Where a lone point is slow, each is taken together with its normal's probes. */
enum { CLUSTER = STENCIL + 1, CLUSTERS = BATCH / CLUSTER };

static planet_status sample_clusters(void *data, size_t index) {
    const point_job *job = data;
    const tour_stop *stops = job->tour + index * CLUSTERS;
    size_t count = min_size(CLUSTERS, job->count - index * CLUSTERS);
    vec3 places[BATCH];
    direction_batch points;
    point_values values;
    for (size_t i = 0; i < count; i++) {
        places[CLUSTER * i + STENCIL] = job->directions[stops[i].number];
        field_stencil(job->directions[stops[i].number], job->spacing, &places[CLUSTER * i]);
    }
    for (size_t i = 0; i < CLUSTER * count; i++)
        batch_set(&points, i, places[i]);
    batch_seal(&points, CLUSTER * count);
    evaluate(job, &points, &values);
    for (size_t i = 0; i < count; i++)
        store_sample(job, stops[i].number, &values, CLUSTER * i + STENCIL,
                     field_stencil_normal(job->field, &places[CLUSTER * i],
                                          &values.field.ground.height[CLUSTER * i]));
    return PLANET_OK;
}

static planet_status sample_on_tour(point_job *job, const planet_runner *runner) {
    job->tour = tour_plan(job->directions, job->count);
    planet_status status =
        job->tour ? planet_run(runner, divide_up(job->count, CLUSTERS), sample_clusters, job)
                  : PLANET_NO_MEMORY;
    free(job->tour);
    return status;
}

planet_status planet_sample_points(const planet_field *field, const planet_vec3 *directions,
                                   size_t count, double spacing, const planet_runner *runner,
                                   planet_sample *out) {
    return planet_sample_ground(field, directions, count, spacing, runner, out, NULL);
}

bool planet_field_has_cover(const planet_field *field) {
    return field->has_cover;
}

planet_status planet_sample_ground(const planet_field *field, const planet_vec3 *directions,
                                   size_t count, double spacing, const planet_runner *runner,
                                   planet_sample *out, planet_ground *ground) {
    bool valid = !isnan(spacing);
    for (size_t i = 0; i < count; i++)
        valid &= isnormal(vec_dot(directions[i], directions[i]));
    if (!valid)
        return PLANET_INVALID;
    point_job job = {field, directions, count, field_spacing(field, spacing), out, ground, NULL};
    if (job.spacing < field->cheap_spacing)
        return sample_on_tour(&job, runner);
    return planet_run(runner, divide_up(count, BATCH), sample_batch, &job);
}
