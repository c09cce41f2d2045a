/* What each place offers to plants, snow and loose stones. */
#ifndef CORE_STAGES_COVER_HABITAT_H
#define CORE_STAGES_COVER_HABITAT_H

#include "core/stages/contracts/surface.h"

/* In a normalised height of 1. */
#define METRES (1000 / PER_KM)

typedef struct habitat {
    float steep[BATCH];  /* rise over run, with what the spacing hides */
    float uneven[BATCH]; /* the deviation of that within the footprint */
    float shady[BATCH];  /* -1 facing the equator to 1 facing the pole */
    float floor[BATCH], crag[BATCH], dunes[BATCH], salt[BATCH]; /* as in landform_values */
    float wet[BATCH];   /* the moisture, with what streams and shade add */
    float life[BATCH];  /* 0 where it is too hot or too dry for anything to grow */
    float frost[BATCH]; /* 0 where it is too dry for snow */
    float shore[BATCH]; /* metres above the sea */
} habitat;

void habitat_survey(const paintbox *box, size_t count, const field_values *values, habitat *out);

#endif
