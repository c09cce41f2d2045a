#include "core/stages/zonal/winds.h"

/* Kilometres between columns at the equator. */
#define COLUMN_KM (40000.0F / WIND_COLUMNS)

typedef struct wind_job {
    wind_map *map;
    const ground *land;
    double sines[WIND_ROWS], cosines[WIND_ROWS]; /* of each row's latitude */
} wind_job;

static planet_status measure_column(void *data, size_t column) {
    const wind_job *job = data;
    direction_batch points;
    layer_values values;
    vec3 meridian = planet_direction(0, ((double)column + 0.5) * 360 / WIND_COLUMNS - 180);
    for (size_t row = 0; row < WIND_ROWS; row++)
        batch_set(&points, row,
                  vec_step((vec3){0, job->sines[row], 0}, meridian, job->cosines[row]));
    batch_seal(&points, WIND_ROWS);
    ground_evaluate(job->land, &points, PI / WIND_ROWS, &values);
    float base = job->land->has_sea ? 0 : job->land->floor;
    for (size_t row = 0; row < WIND_ROWS; row++)
        job->map->kilometres[column][row] = (values.height[row] - base) / PER_KM;
    return PLANET_OK;
}

/* Air does not keep to its latitude: without this, every gulf would draw a stripe inland. */
static void stir(float *values, float share) {
    float padded[WIND_ROWS + 2];
    memcpy(padded + 1, values, WIND_ROWS * sizeof *values);
    padded[0] = values[0];
    padded[WIND_ROWS + 1] = values[WIND_ROWS - 1];
    for (size_t row = 0; row < WIND_ROWS; row++)
        values[row] = mix(padded[row + 1], 0.5F * (padded[row] + padded[row + 2]), share);
}

/* Carries air round the planet twice, so that it does not matter where it started. */
static planet_status blow(void *data, size_t from_west) {
    const wind_job *job = data;
    float supply[WIND_ROWS] = {0}, crossed[WIND_ROWS] = {0};
    for (size_t step = 0; step < 2 * (size_t)WIND_COLUMNS; step++) {
        size_t column = from_west ? step % WIND_COLUMNS : WIND_COLUMNS - 1 - step % WIND_COLUMNS;
        const float *kilometres = job->map->kilometres[column];
        float *lift = job->map->parts[WIND_EAST_LIFT + from_west][column];
        for (size_t row = 0; row < WIND_ROWS; row++) {
            float run = COLUMN_KM * (float)job->cosines[row], height = max_f(kilometres[row], 0);
            float rise = height - crossed[row];
            lift[row] = rise / (fabsf(rise) + 1.1F);
            crossed[row] = max_f(height, crossed[row] * (1 - run / 1100));
            supply[row] = kilometres[row] < 0
                              ? mix(supply[row], 1, run / 700)
                              : supply[row] * (1 - run / 3400) / (1 + 0.22F * max_f(rise, 0));
        }
        stir(supply, 0.6F);
        stir(supply, 0.6F);
        stir(crossed, 0.3F);
        memcpy(job->map->parts[WIND_EAST_SUPPLY + from_west][column], supply, sizeof supply);
    }
    return PLANET_OK;
}

planet_status winds_blow(wind_map *self, const ground *land, const planet_runner *runner) {
    wind_job job = {.map = self, .land = land};
    for (int row = 0; row < WIND_ROWS; row++)
        sin_cos_degrees(90 - (row + 0.5) * 180 / WIND_ROWS, &job.sines[row], &job.cosines[row]);
    planet_status status = planet_run(runner, WIND_COLUMNS, measure_column, &job);
    return status == PLANET_OK ? planet_run(runner, 2, blow, &job) : status;
}

float4 winds_sample(const wind_map *self, double lat, double lon) {
    double across = (lon + 540) * WIND_COLUMNS / 360 - 0.5,
           down = clamp_d((90 - lat) * WIND_ROWS / 180 - 0.5, 0, WIND_ROWS - 1.001);
    int column = (int)across, row = (int)down;
    float4 sample;
    for (int part = 0; part < 4; part++) {
        const float *west = &self->parts[part][column % WIND_COLUMNS][row],
                    *east = &self->parts[part][(column + 1) % WIND_COLUMNS][row];
        sample[part] = mix(mix(west[0], west[1], (float)(down - row)),
                           mix(east[0], east[1], (float)(down - row)), (float)(across - column));
    }
    return sample;
}
