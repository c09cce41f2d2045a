/* What each place offers to plants, snow and loose stones. */
#ifndef CORE_STAGES_COVER_HABITAT_H
#define CORE_STAGES_COVER_HABITAT_H

#include "core/foundations/base/earth.h"
#include "core/foundations/base/threshold.h"
#include "core/foundations/kernel/wide.h"
#include "core/stages/contracts/surface.h"

/* Celsius lost in a metre of the relief that a sample hides. */
#define LAPSE_A_METRE (EARTH_LAPSE / 1000)

typedef struct habitat {
    const noise_kernel *kernel;
    _Alignas(64) float steep[BATCH]; /* rise over run, with what the spacing hides */
    float uneven[BATCH];             /* the deviation of that within the footprint */
    float relief[BATCH];             /* the deviation of the height within it, in metres */
    float shady[BATCH];              /* -1 facing the equator to 1 facing the pole */
    float hollow[BATCH];             /* from afar: above 0 near streams, below 0 between */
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
    const threshold year = {50, 38}, summer = {58, 46}; /* Celsius */
    return air->viable[i] * ramp_past(year, air->mean[i]) * ramp_past(summer, air->summer[i]);
}

/* 0 where the air is too dry even for frost. */
static inline float damp(const climate_values *air, size_t i) {
    return ramp_up(0.004F, 0.035F, air->moisture[i]);
}

/* Degrees by which level ground is colder than it must be to keep its snow all summer. Wet places
 * have more to melt. */
static inline float snow_margin(const climate_values *air, size_t i) {
    const float driest_line = -2.2F, per_moisture = 5; /* Celsius in summer */
    return per_moisture * air->moisture[i] + driest_line - air->summer[i];
}

#endif
