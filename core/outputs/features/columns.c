/* Point queries that stop at the last stage that is asked about. */
#include <stdlib.h>

#include "core/field/field.h"
#include "core/foundations/sphere/tour.h"

typedef struct column_job {
    const planet_field *field;
    const vec3 *directions;
    size_t count;
    field_query query;
    size_t cluster;  /* samples for a point: any probes for its normal, and then itself */
    tour_stop *tour; /* NULL to take them in order */
    float *const *out;
} column_job;

static field_stage stage_of(planet_column column) {
    return column >= PLANET_COLUMN_BIOME         ? FIELD_COLOR
           : column >= PLANET_COLUMN_TEMPERATURE ? FIELD_CLIMATE
                                                 : FIELD_SHAPE;
}

static void put(const column_job *job, planet_column column, size_t number, double value) {
    if (job->out[column])
        job->out[column][number] = (float)value;
}

static void put_vector(const column_job *job, planet_column first, size_t number, vec3 value) {
    put(job, first, number, value.x);
    put(job, first + 1, number, value.y);
    put(job, first + 2, number, value.z);
}

static void store_point(const column_job *job, size_t number, const vec3 *places,
                        const field_values *values, size_t i) {
    const planet_field *field = job->field;
    bool flows = field->has_cover && values->landform.known && values->water.kind[i] == WATER_RIVER;
    put(job, PLANET_COLUMN_HEIGHT, number, values->ground.height[i] * field->relief);
    put(job, PLANET_COLUMN_WATER, number, values->depth[i] * field->relief);
    put(job, PLANET_COLUMN_DISCHARGE, number, flows ? values->landform.flow[i] : 0);
    put_vector(job, PLANET_COLUMN_POSITION, number,
               field_position(field, places[i], values->ground.height[i]));
    if (job->cluster > 1) {
        vec3 normal =
            field_stencil_normal(field, &places[i - STENCIL], &values->ground.height[i - STENCIL]);
        put_vector(job, PLANET_COLUMN_NORMAL, number, normal);
        put(job, PLANET_COLUMN_SLOPE, number, vec_angle(normal, places[i]));
    }
    if (job->query.stage < FIELD_CLIMATE)
        return;
    put(job, PLANET_COLUMN_TEMPERATURE, number, values->air.temperature[i]);
    put(job, PLANET_COLUMN_MOISTURE, number, values->air.moisture[i]);
    if (job->query.stage < FIELD_COLOR)
        return;
    put(job, PLANET_COLUMN_BIOME, number, values->biome[i]);
    put_vector(job, PLANET_COLUMN_COLOR, number,
               (vec3){values->color[i][0], values->color[i][1], values->color[i][2]});
    for (planet_column kind = 0; kind < (planet_column)PLANET_COVER_COUNT; kind++)
        put(job, PLANET_COLUMN_COVER + kind, number, field->has_cover ? values->cover[kind][i] : 0);
}

static size_t number_at(const column_job *job, size_t stop) {
    return job->tour ? job->tour[stop].number : stop;
}

static void store_seasons(const column_job *job, size_t first, const direction_batch *points,
                          const climate_values *air) {
    bool known = planet_field_has_seasons(job->field) && job->query.stage >= FIELD_CLIMATE;
    uint8_t koppen[BATCH] = {0};
    if (known && job->out[PLANET_COLUMN_KOPPEN])
        field_koppen(job->field, points, air, koppen);
    for (size_t i = job->cluster - 1; i < points->count; i += job->cluster) {
        size_t number = number_at(job, first + i / job->cluster);
        put(job, PLANET_COLUMN_RAIN, number, known ? air->rain_now[i] : 0);
        put(job, PLANET_COLUMN_KOPPEN, number, koppen[i]);
    }
}

static planet_status sample_batch(void *data, size_t index) {
    const column_job *job = data;
    size_t cluster = job->cluster, first = index * (BATCH / cluster),
           count = min_size(BATCH / cluster, job->count - first);
    vec3 places[BATCH] = {0};
    direction_batch points;
    field_values values;
    for (size_t i = 0; i < count; i++) {
        vec3 up = places[cluster * (i + 1) - 1] = job->directions[number_at(job, first + i)];
        if (cluster > 1)
            field_stencil(up, job->query.spacing, &places[cluster * i]);
    }
    for (size_t i = 0; i < cluster * count; i++)
        batch_set(&points, i, places[i]);
    batch_seal(&points, cluster * count);
    field_evaluate(job->field, &job->query, &points, &values);
    for (size_t i = 0; i < count; i++)
        store_point(job, number_at(job, first + i), places, &values, cluster * (i + 1) - 1);
    store_seasons(job, first, &points, &values.air);
    return PLANET_OK;
}

planet_status planet_sample_columns(const planet_field *field, const planet_vec3 *directions,
                                    size_t count, double spacing, const planet_runner *runner,
                                    float *const out[PLANET_COLUMN_COUNT]) {
    bool valid = !isnan(spacing);
    for (size_t i = 0; i < count; i++)
        valid &= isnormal(vec_dot(directions[i], directions[i]));
    if (!valid)
        return PLANET_INVALID;
    column_job job = {.field = field,
                      .directions = directions,
                      .count = count,
                      .query = {field_spacing(field, spacing), PLANET_WATER_FLAT, FIELD_SHAPE},
                      .cluster = 1,
                      .out = out};
    for (planet_column column = 0; column < PLANET_COLUMN_COUNT; column++) {
        job.query.stage = out[column] ? stage_of(column) : job.query.stage;
        if (out[column] && column >= PLANET_COLUMN_NORMAL && column <= PLANET_COLUMN_SLOPE)
            job.cluster = STENCIL + 1;
    }
    if (job.query.spacing < field->cheap_spacing && !(job.tour = tour_plan(directions, count)))
        return PLANET_NO_MEMORY;
    planet_status status =
        planet_run(runner, divide_up(count, BATCH / job.cluster), sample_batch, &job);
    free(job.tour);
    return status;
}
