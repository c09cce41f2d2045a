#include <string.h>

#include "core/field/field.h"

typedef struct point_job {
    const planet_field *field;
    const vec3 *directions;
    size_t count;
    double spacing;
    planet_sample *out;
    planet_ground *ground; /* may be NULL */
} point_job;

static planet_ground ground_at(const planet_field *field, const field_values *values, size_t i) {
    planet_ground ground = {0};
    for (int kind = 0; field->has_cover && kind < PLANET_COVER_COUNT; kind++)
        ground.cover[kind] = values->cover[kind][i];
    if (field->has_cover && values->landform.known && values->water.kind[i] == WATER_RIVER)
        ground.discharge = values->landform.flow[i];
    return ground;
}

static planet_status sample_batch(void *data, size_t index) {
    const point_job *job = data;
    const planet_field *field = job->field;
    size_t first = index * BATCH, count = min_size(BATCH, job->count - first);
    direction_batch points;
    for (size_t i = 0; i < count; i++)
        batch_set(&points, i, job->directions[first + i]);
    batch_seal(&points, count);

    field_values values;
    vec3 normals[BATCH];
    field_evaluate(field, &(field_query){job->spacing, PLANET_WATER_FLAT, FIELD_COLOR}, &points,
                   &values);
    field_normals(field, &(field_query){job->spacing, PLANET_WATER_NONE, FIELD_SHAPE}, &points,
                  normals);
    for (size_t i = 0; i < count; i++) {
        vec3 up = batch_get(&points, i);
        planet_sample *sample = &job->out[first + i];
        *sample = (planet_sample){.position = field_position(field, up, values.ground.height[i]),
                                  .normal = normals[i],
                                  .height = values.ground.height[i] * field->relief,
                                  .water = values.depth[i] * field->relief,
                                  .slope = vec_angle(normals[i], up),
                                  .temperature = values.air.temperature[i],
                                  .moisture = values.air.moisture[i],
                                  .biome = values.biome[i]};
        memcpy(sample->color, values.color[i], sizeof sample->color);
        if (job->ground)
            job->ground[first + i] = ground_at(field, &values, i);
    }
    return PLANET_OK;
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
    point_job job = {field, directions, count, field_spacing(field, spacing), out, ground};
    return planet_run(runner, divide_up(count, BATCH), sample_batch, &job);
}
