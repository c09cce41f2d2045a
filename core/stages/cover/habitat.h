/* What each place offers to plants, snow and loose stones. */
#ifndef CORE_STAGES_COVER_HABITAT_H
#define CORE_STAGES_COVER_HABITAT_H

#include "core/foundations/base/ramps.h"
#include "core/foundations/kernel/wide.h"
#include "core/stages/contracts/surface.h"

#define EARTH_METRES 6371000.0F /* in the radius */

/* In a normalised height of 1. */
#define METRES (1000 / PER_KM)

/* Celsius lost in a metre of height. */
#define LAPSE 0.0057F

typedef struct habitat {
    const noise_kernel *kernel;
    _Alignas(64) float steep[BATCH]; /* rise over run, with what the spacing hides */
    float uneven[BATCH];             /* the deviation of that within the footprint */
    float relief[BATCH];             /* the deviation of the height within it, in metres */
    float shady[BATCH];              /* -1 facing the equator to 1 facing the pole */
    float hollow[BATCH]; /* from afar: above 0 near the streams that show, and below it between them
                          */
    float floor[BATCH], crag[BATCH], dunes[BATCH], salt[BATCH]; /* as in landform_values */
    float gravel[BATCH], varnish[BATCH];
    float wet[BATCH];     /* the moisture, with what shade and hollows add */
    float watered[BATCH]; /* 1 on the banks of a stream */
    float life[BATCH];    /* 0 where it is too hot or too dry for anything to grow */
    float inland[BATCH];  /* 0 at the sea's edge, and 1 at the back of a usual beach */
} habitat;

void habitat_survey(const paint_job *job, const field_values *values, habitat *out);

/* 0 where heat, dark or thin air kills everything. */
static inline float bearable(const climate_values *air, size_t i) {
    return air->viable[i] * ramp_up(50, 38, air->mean[i]) * ramp_up(58, 46, air->summer[i]);
}

/* 0 where the air is too dry even for frost. */
static inline float damp(const climate_values *air, size_t i) {
    return ramp_up(0.004F, 0.035F, air->moisture[i]);
}

/* Degrees by which level ground is colder than it must be to keep its snow all summer. Wet places
 * have more to melt. */
static inline float snow_margin(const climate_values *air, size_t i) {
    return 5 * air->moisture[i] - 2.2F - air->summer[i];
}

#endif
