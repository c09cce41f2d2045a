/* Normals, from four probes round each point. */
#include "core/field/field.h"
#include "core/foundations/noise/fractal.h"

void field_stencil(vec3 up, double spacing, vec3 probes[STENCIL]) {
    /* Closer than this, the rounding of heights would show in the slope. */
    double reach = clamp_d(spacing, 4 * FINEST_SPACING, 0.5);
    vec3 east = vec_east(up), north = vec_cross(up, east);
    for (int side = 0; side < STENCIL; side++)
        probes[side] = vec_unit(vec_step(up, side / 2 ? north : east, side % 2 ? reach : -reach));
}

vec3 field_stencil_normal(const planet_field *field, const vec3 probes[STENCIL],
                          const float heights[STENCIL]) {
    vec3 across[2] = {0};
    for (int side = 0; side < STENCIL; side++)
        across[side / 2] =
            vec_step(across[side / 2], field_position(field, probes[side], heights[side]),
                     side % 2 ? 1 : -1);
    return vec_unit(vec_cross(across[0], across[1]));
}

/* A point's probes are side by side in a batch, so that they share what is worked out for them. */
void field_normals(const planet_field *field, const field_query *query,
                   const direction_batch *points, vec3 *normals) {
    const field_query shape = {query->spacing, query->water, FIELD_SHAPE};
    for (size_t first = 0; first < points->count; first += BATCH / STENCIL) {
        size_t count = min_size(BATCH / STENCIL, points->count - first);
        vec3 stencils[BATCH];
        direction_batch probes;
        field_values values;
        for (size_t i = 0; i < count; i++)
            field_stencil(batch_get(points, first + i), query->spacing, &stencils[STENCIL * i]);
        for (size_t i = 0; i < STENCIL * count; i++)
            batch_set(&probes, i, stencils[i]);
        batch_seal(&probes, STENCIL * count);
        field_evaluate(field, &shape, &probes, &values);
        for (size_t i = 0; i < count; i++)
            normals[first + i] =
                field_stencil_normal(field, &stencils[STENCIL * i], &values.elevation[STENCIL * i]);
    }
}
