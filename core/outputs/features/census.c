/* Measures how much of a planet is sea and each biome. */
#include "core/field/field.h"
#include "core/foundations/sphere/cube.h"

/* Not the survey's size, so that `ocean` is measured at other points than those that set it. */
enum { CENSUS_SIZE = 80, FACE_BATCHES = CENSUS_SIZE * CENSUS_SIZE / BATCH };

typedef struct census_job {
    const planet_field *field;
    planet_census faces[PLANET_FACE_COUNT]; /* in steradians */
} census_job;

static planet_status count_face(void *data, size_t face) {
    census_job *job = data;
    const field_query query = {max_d(SURVEY_SPACING, 2 * job->field->cheap_spacing),
                               PLANET_WATER_FLAT, FIELD_COLOR};
    for (size_t batch = 0; batch < FACE_BATCHES; batch++) {
        direction_batch points;
        field_values values;
        float areas[BATCH];
        cube_cell_batch(CENSUS_SIZE, face * FACE_BATCHES + batch, &points, areas);
        field_evaluate(job->field, &query, &points, &values);
        for (size_t i = 0; i < BATCH; i++) {
            job->faces[face].biomes[values.biome[i]] += areas[i];
            job->faces[face].ocean += values.water.kind[i] == WATER_SEA ? areas[i] : 0;
        }
    }
    return PLANET_OK;
}

planet_status planet_field_census(const planet_field *field, const planet_runner *runner,
                                  planet_census *out) {
    census_job job = {.field = field};
    planet_status status = planet_run(runner, PLANET_FACE_COUNT, count_face, &job);
    *out = (planet_census){0};
    if (status != PLANET_OK)
        return status;
    double total = 0;
    for (int face = 0; face < PLANET_FACE_COUNT; face++) {
        out->ocean += job.faces[face].ocean;
        for (int biome = 0; biome < PLANET_BIOME_COUNT; biome++) {
            out->biomes[biome] += job.faces[face].biomes[biome];
            total += job.faces[face].biomes[biome];
        }
    }
    out->ocean /= total;
    for (int biome = 0; biome < PLANET_BIOME_COUNT; biome++)
        out->biomes[biome] /= total;
    return PLANET_OK;
}
