#include "core/stages/seasonal/relief.h"

/* Kilometres of height over which a fine cell turns from sea to land. */
#define SHORE_SPAN 0.06F

/* Added to the logarithm of the rain for each kilometre that the ground rises downwind, and taken
 * from it for each of a wall upwind. */
#define WINDWARD_RAIN 0.55F
#define LEE_DROUGHT 0.2F

/* Kilometres that count at most: of that rise, of that wall, and of any land. */
#define WINDWARD_LIMIT 1
#define WALL_LIMIT 1.5F
#define HIGHEST_LAND 12

/* Fine cells upwind at which a wall is looked for. */
#define LEE_CELLS 2.5F

/* The variance of the wind about its mean, in metres a second squared. */
#define GUSTS 2

typedef struct survey {
    relief *out;
    const ground *land;
    const fractal *wander;
    vec3 meridians[FINE_COLUMNS], pole;
} survey;

static planet_status survey_half_row(void *data, size_t index) {
    const survey *job = data;
    size_t row = index / 2, first = index % 2 * HALF_ROW;
    direction_batch points;
    layer_values values;
    double sine, cosine;
    sin_cos_degrees(((double)row + 0.5) * 180 / FINE_ROWS - 90, &sine, &cosine);
    for (size_t i = 0; i < HALF_ROW; i++)
        batch_set(&points, i,
                  vec_step(vec_scale(job->pole, sine), job->meridians[first + i], cosine));
    batch_seal(&points, HALF_ROW);
    ground_evaluate(job->land, &points, PI / FINE_ROWS, &values);
    float noise[BATCH];
    fractal_evaluate(job->wander, &points, 0, noise);
    for (size_t i = 0; i < HALF_ROW; i++) {
        float km = values.height[i] / PER_KM;
        job->out->wander[row][first + i] = noise[i] * (float)cosine;
        job->out->height[row][first + i] = limited(positive(km), HIGHEST_LAND);
        job->out->land[row][first + i] = job->land->has_sea ? saturate(0.5F + km / SHORE_SPAN) : 1;
    }
    return PLANET_OK;
}

planet_status relief_survey(relief *self, const ground *land, const fractal *wander,
                            const chart_frame *frame, const planet_runner *runner) {
    survey job = {self, land, wander, .pole = frame->pole};
    for (int column = 0; column < FINE_COLUMNS; column++) {
        double sine, cosine;
        sin_cos_degrees((column + 0.5) * 360 / FINE_COLUMNS, &sine, &cosine);
        job.meridians[column] = vec_step(vec_scale(frame->prime, cosine), frame->quarter, sine);
    }
    return planet_run(runner, 2 * (size_t)FINE_ROWS, survey_half_row, &job);
}

void relief_coarsen(const relief *self, model *out) {
    out->columns = COLUMNS;
    EACH_CELL(out, c) {
        float land = 0, height = 0;
        for (int row = FINE * c.row; row < FINE * (c.row + 1); row++)
            for (int column = FINE * c.column; column < FINE * (c.column + 1); column++) {
                land += self->land[row][column];
                height += self->height[row][column];
            }
        out->land[c.at] = land / (FINE * FINE);
        out->height[c.at] = height / (FINE * FINE);
    }
}

/* Between the fine cells' middles. */
static inline float height_at(const relief *self, float row, float column) {
    row = clamp_f(row, 0, FINE_ROWS - 1.001F);
    column += FINE_COLUMNS;
    int below = (int)row, left = (int)column;
    float right = column - (float)left;
    int next = (left + 1) % FINE_COLUMNS;
    left %= FINE_COLUMNS;
    return mix(mix(self->height[below][left], self->height[below][next], right),
               mix(self->height[below + 1][left], self->height[below + 1][next], right),
               row - (float)below);
}

float relief_rain(const relief *self, int row, int column, float narrowing, float4 weather) {
    float own = self->height[row][column], land = self->land[row][column];
    if (land == 0)
        return growth(-UPLAND_RAIN * weather[WEATHER_HEIGHT]);
    /* A weak mean wind is one that blows from all sides, and leaves no lee. */
    float per_speed = 1 / sqrtf(weather[WEATHER_EAST] * weather[WEATHER_EAST] +
                                weather[WEATHER_NORTH] * weather[WEATHER_NORTH] + GUSTS);
    float east = weather[WEATHER_EAST] * per_speed * narrowing,
          north = weather[WEATHER_NORTH] * per_speed;
    float y = (float)row, x = (float)column;
    float ahead = height_at(self, y + north, x + east),
          behind = height_at(self, y - north, x - east);
    float wall = max_f(behind, height_at(self, y - LEE_CELLS * north, x - LEE_CELLS * east));
    return growth(WINDWARD_RAIN * limited(ahead - behind, WINDWARD_LIMIT) -
                  LEE_DROUGHT * limited(positive(wall - own), WALL_LIMIT) +
                  UPLAND_RAIN * limited(own - weather[WEATHER_HEIGHT], UPLAND_LIMIT));
}
