#ifndef CORE_STAGES_CLOUDS_CLOUDS_H
#define CORE_STAGES_CLOUDS_CLOUDS_H

#include "core/foundations/noise/storm.h"
#include "core/stages/contracts/climate.h"

enum { CLOUD_STORMS = 10 };

typedef struct clouds {
    warped_fractal noise;
    storm storms[CLOUD_STORMS];
    float cut_low, cut_high;
    double speed;       /* degrees east per second */
    const climate *air; /* borrowed */
} clouds;

void clouds_init(clouds *self, const planet_recipe *recipe, const climate *air, uint64_t seed,
                 const noise_kernel *kernel);

/* Opacity, 0 to 1. */
void clouds_evaluate(const clouds *self, const direction_batch *points, double spacing, double time,
                     int month, float *opacity);

#endif
