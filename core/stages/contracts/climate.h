/* What any model of the climate provides. */
#ifndef CORE_STAGES_CONTRACTS_CLIMATE_H
#define CORE_STAGES_CONTRACTS_CLIMATE_H

#include "core/stages/terrain/ground.h"

#define EARTH_TILT 23.4

typedef struct climate_spec {
    float equator, pole;     /* Celsius at sea level, at Earth's tilt */
    float lapse;             /* Celsius lost over a normalised height of 1 */
    float temperature_noise; /* Celsius for a noise value of 1 */
    float moisture, moisture_noise;
    planet_noise_spec noise; /* a simplex fbm; no octaves for none */
    float grain;             /* the least weight of the noise's finest octaves */
    bool winds;              /* adds the weather's moisture, warmth and seasons */

    /* For a stage with seasons. With winds, its weather is the whole climate: `equator` and `pole`
     * are added to that, and `moisture` and its noise to the logarithm of the rain. */
    double sunlight, pressure; /* the recipe's defaults */
    bool molten;               /* its seas and rivers are lava, and no rain falls */
} climate_spec;

/* Months run from 1 to 12. Where it is allowed, 0 is the whole year. */
typedef struct climate_seasons {
    /* The share of the sea that has not boiled away. It needs no ground. */
    float (*water_kept)(const climate_spec *spec, const planet_recipe *recipe);
    /* Both take the year's values. */
    void (*turn_to_month)(const void *state, const direction_batch *points, const float *height,
                          int month, climate_values *air);
    void (*list_months)(const void *state, const direction_batch *points, const climate_values *air,
                        climate_months *out);
    void (*find_flows)(const void *state, const direction_batch *points, int month,
                       climate_flows *out);
} climate_seasons;

typedef struct climate_stage {
    size_t state_bytes;
    /* Fills a zeroed state, and adds what it keeps to *bytes. */
    planet_status (*build)(void *state, const climate_spec *spec, const ground *land,
                           const stage_context *context, size_t *bytes);
    /* `height` is normalised, of the surface that the air meets. */
    void (*evaluate)(const void *state, const direction_batch *points, double spacing,
                     const float *height, climate_values *out);
    /* What is added to the clouds' noise: about 0 under clear skies and 0.4 where it rains most. */
    void (*cloudiness)(const void *state, const direction_batch *points, int month, float *out);
    /* Called even if `build` failed. */
    void (*release)(void *state);
    const climate_seasons *seasons; /* NULL if it has none */
} climate_stage;

typedef struct climate {
    const climate_stage *stage;
    void *state;
} climate;

static inline void climate_evaluate(const climate *self, const direction_batch *points,
                                    double spacing, const float *height, climate_values *out) {
    self->stage->evaluate(self->state, points, spacing, height, out);
}

#endif
