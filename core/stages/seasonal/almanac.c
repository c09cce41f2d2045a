/* Solves the model once, and records its months and flows on the model's own grid. The year's chart
 * is finer: the seed moves its belts, and the relief shapes its rain. */
#include "core/stages/seasonal/almanac.h"

#include <stdlib.h>

#define DAYS_A_MONTH 30.44F

/* Millimetres a year, for each of up to so many degrees over freezing. */
#define THIN_RAIN 22.0F
#define THIN_RAIN_DEGREES 30

/* The weight of a coastal cell's sea against its land. */
#define COAST_BLUR 0.25F

/* Metres a second from the west that storms add, near the poles, to the wind that brings rain. */
#define STORM_WIND 5.0F

typedef struct workshop {
    almanac *out;
    model year;
    relief land;
    chart coarse, weather; /* the year's before relief has shaped its rain, and relief_rain's */
} workshop;

static float mean_of(const float *months) {
    float sum = 0;
    for (int m = 0; m < MONTHS; m++)
        sum += months[m];
    return sum / MONTHS;
}

static float warmest_quarter(const float *months) {
    float most = -INFINITY;
    for (int m = 0; m < MONTHS; m++)
        most = max_f(most, months[m] + months[(m + 1) % MONTHS] + months[(m + 2) % MONTHS]);
    return most / 3;
}

/* A thin rain evaporates as it falls through warm air. */
static float landed(float rain, float celsius) {
    return limited(rain / (1 + THIN_RAIN * clamp_f(celsius, 0, THIN_RAIN_DEGREES)), 1) * rain;
}

static void record_cell(const workshop *job, cell c) {
    const model *from = &job->year;
    /* A coast's climate is its land's. */
    float land = from->land[c.at], ashore = land / (land + COAST_BLUR * (1 - land));
    monthly warmth, sea, rain;
    EACH_MONTH(m) {
        sea[m] = sea_skin(from, c.at, m);
        warmth[m] = mix(mix(from->air[c.at][m], sea[m], 0.5F), from->ground[c.at][m], ashore);
        rain[m] = from->rain[c.at][m] + 1e-9F;
    }
    float mean = mean_of(warmth), total = MONTHS * mean_of(rain), per_total = 1 / total;
    float4 weather = {STORM_WIND * fabsf(from->turning[c.row]), 0, from->height[c.at], 0};
    float4 all_flows = {0};
    float blowing = min_f(air_presence(from->setting.pressure), 1);
    for (int m = 0; m < MONTHS; m++) {
        const float4 flows = {from->wind.east[c.at][m], from->wind.north[c.at][m],
                              from->current.east[c.at][m], from->current.north[c.at][m]};
        float share = rain[m] * per_total;
        *chart_texel(&job->out->months[m], c.row, c.column) =
            (float4){warmth[m] - mean, share, from->soil[c.at][m] * per_total, sea[m] - mean};
        *chart_texel(&job->out->flows[1 + m], c.row, c.column) = flows * blowing;
        all_flows += flows * (blowing / MONTHS);
        weather += flows * (float4){share, share, 0, 0};
    }
    *chart_texel(&job->coarse, c.row, c.column) =
        (float4){mean, warmest_quarter(warmth) - mean, landed(DAYS_A_MONTH * total, mean), 0};
    *chart_texel(&job->weather, c.row, c.column) = weather;
    *chart_texel(&job->out->flows[0], c.row, c.column) = all_flows;
}

static planet_status record_row(void *data, size_t row) {
    const workshop *job = data;
    for (int column = 0; column < job->year.columns; column++)
        record_cell(job, cell_at(&job->year, (int)row, column));
    return PLANET_OK;
}

static planet_status refine_half_row(void *data, size_t index) {
    const workshop *job = data;
    int row = (int)index / 2, first = (int)index % 2 * HALF_ROW;
    chart_places places = {.count = HALF_ROW};
    for (int i = 0; i < HALF_ROW; i++) {
        places.round[i] = ((float)(first + i) + 0.5F) / FINE_COLUMNS;
        places.up[i] =
            saturate(((float)row + 0.5F) / FINE_ROWS + job->land.wander[row][first + i] / 180);
    }
    float4 *texels = chart_texel(&job->out->year, row, first), weather[BATCH];
    chart_read(&job->coarse, &places, texels);
    chart_read(&job->weather, &places, weather);
    for (int i = 0; i < HALF_ROW; i++) {
        texels[i][YEAR_RAIN] *=
            relief_rain(&job->land, row, first + i, job->year.narrowing[row / FINE], weather[i]);
        texels[i][YEAR_HEIGHT] = job->land.height[row][first + i];
    }
    return PLANET_OK;
}

static planet_status record(workshop *job, const planet_runner *runner, size_t *bytes) {
    int columns = job->year.columns;
    size_t passing = 0;
    planet_status status = chart_init(&job->coarse, columns, ROWS, &passing);
    if (status == PLANET_OK)
        status = chart_init(&job->weather, columns, ROWS, &passing);
    for (int m = 0; m < MONTHS && status == PLANET_OK; m++)
        status = chart_init(&job->out->months[m], columns, ROWS, bytes);
    for (int m = 0; m <= MONTHS && status == PLANET_OK; m++)
        status = chart_init(&job->out->flows[m], columns, ROWS, bytes);
    if (status == PLANET_OK)
        status = planet_run(runner, ROWS, record_row, job);
    if (status != PLANET_OK)
        return status;
    for (int m = 0; m < MONTHS; m++)
        chart_seal(&job->out->months[m]);
    for (int m = 0; m <= MONTHS; m++)
        chart_seal(&job->out->flows[m]);
    chart_seal(&job->coarse);
    chart_seal(&job->weather);
    return PLANET_OK;
}

static planet_status build_with_land(workshop *job, const ground *land, const fractal *wander,
                                     const planet_runner *runner, size_t *bytes) {
    planet_status status = relief_survey(&job->land, land, wander, &job->out->frame, runner);
    if (status != PLANET_OK)
        return status;
    relief_coarsen(&job->land, &job->year);
    model_solve(&job->year);
    status = record(job, runner, bytes);
    if (status == PLANET_OK)
        status = chart_init(&job->out->year, FINE_COLUMNS, FINE_ROWS, bytes);
    if (status == PLANET_OK)
        status = planet_run(runner, 2 * (size_t)FINE_ROWS, refine_half_row, job);
    if (status == PLANET_OK)
        chart_seal(&job->out->year);
    return status;
}

static planet_status build_alike_all_round(workshop *job, size_t *bytes) {
    job->year.columns = 1;
    memcpy(job->year.land, job->year.setting.land, sizeof job->year.setting.land);
    memset(job->year.height, 0, sizeof job->year.setting.height);
    model_solve(&job->year);
    planet_status status = record(job, NULL, bytes);
    job->out->year = job->coarse;
    job->coarse.texels = NULL;
    return status;
}

planet_status almanac_build(almanac *self, const energy_setting *setting, planet_spin spin,
                            const ground *land, const fractal *wander, const planet_runner *runner,
                            size_t *bytes) {
    /* Little of it is touched without land, so huge pages would only cost time. */
    workshop *job = (land ? planet_alloc : malloc)(sizeof *job);
    if (!job)
        return PLANET_NO_MEMORY;
    self->frame = chart_frame_for(spin);
    job->out = self;
    job->year.setting = *setting;
    job->coarse = job->weather = (chart){0};
    planet_status status = land ? build_with_land(job, land, wander, runner, bytes)
                                : build_alike_all_round(job, bytes);
    free(job->coarse.texels);
    free(job->weather.texels);
    free(job);
    return status;
}

void almanac_release(almanac *self) {
    free(self->year.texels);
    for (int m = 0; m < MONTHS; m++)
        free(self->months[m].texels);
    for (int m = 0; m <= MONTHS; m++)
        free(self->flows[m].texels);
}
