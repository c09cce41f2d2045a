/* The map is sampled on a graticule. A plain sea is one grey that much of it has, with next to
 * nothing below. Roughness is what a blur takes away. */
#include "core/stages/layers/map_survey.h"

#include "core/foundations/base/quantile.h"
#include "core/stages/layers/layers.h"

/* A sea is plain if one grey covers this share of the planet, from nearly the bottom up. */
#define LEAST_PLAIN 0.1
#define DEEPER_SHARE 0.01

/* From the sea's grey: as good as the same, clearly below it, and too far above for a speck. */
#define SAME_GREY (GREY_STEP / 8)
#define DEEPER_GREY (2.5F * GREY_STEP)
#define SURE_LAND (12 * GREY_STEP)

typedef struct survey_job {
    map_survey *out;
    const void *heightmap;
} survey_job;

static planet_status survey_batch(void *data, size_t index) {
    const survey_job *job = data;
    direction_batch points;
    layer_values values;
    for (size_t i = 0; i < BATCH; i++) {
        size_t cell = index * BATCH + i;
        batch_set(&points, i, graticule_place(&job->out->places, cell));
        job->out->areas.cells[cell] = job->out->places.cosine[cell / GRATICULE_COLUMNS];
    }
    batch_seal(&points, BATCH);
    heightmap_layer.evaluate(job->heightmap, &points, GRATICULE_STEP / 4, &values);
    memcpy(&job->out->heights.cells[index * BATCH], values.height, sizeof values.height);
    return PLANET_OK;
}

planet_status map_survey_take(map_survey *self, const void *heightmap,
                              const planet_runner *runner) {
    graticule_places_init(&self->places);
    return planet_run(runner, GRATICULE_CELLS / BATCH, survey_batch,
                      &(survey_job){self, heightmap});
}

float map_survey_plain_sea(const map_survey *self) {
    const float *heights = self->heights.cells, *areas = self->areas.cells;
    float level = weighted_quantile(heights, areas, GRATICULE_CELLS, LEAST_PLAIN / 2);
    double total = 0, plain = 0, deeper = 0, sum = 0;
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++) {
        double area = fabsf(heights[cell] - level) < SAME_GREY ? areas[cell] : 0;
        total += areas[cell];
        plain += area;
        sum += area * heights[cell];
        deeper += heights[cell] < level - DEEPER_GREY ? areas[cell] : 0;
    }
    /* A map of one grey is a plain, and no sea. */
    return plain > LEAST_PLAIN * total && plain < 0.999 * total && deeper < DEEPER_SHARE * total
               ? (float)(sum / plain)
               : NAN;
}

/* Faint specks, which JPEG leaves in a plain sea, count as land only where they crowd. */
planet_status map_survey_coast(const map_survey *self, float sea, graticule *out) {
    const float *heights = self->heights.cells;
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++)
        out->cells[cell] = heights[cell] > sea + GREY_STEP / 2 ? 1 : -1;
    graticule_blur(out, 1);
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++)
        out->cells[cell] = heights[cell] > sea + SURE_LAND ? 1 : out->cells[cell];
    float length;
    return graticule_to_distance(out, &length);
}

void map_survey_roughness(const map_survey *self, float sea, graticule *out) {
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++)
        out->cells[cell] = max_f(self->heights.cells[cell], sea);
    graticule_blur(out, 1);
    for (size_t cell = 0; cell < GRATICULE_CELLS; cell++)
        out->cells[cell] = fabsf(max_f(self->heights.cells[cell], sea) - out->cells[cell]);
    graticule_blur(out, 0.8F);
}
