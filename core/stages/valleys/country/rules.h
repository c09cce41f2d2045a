/* How the land erodes at a place, at one level of the mesh. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_RULES_H
#define CORE_STAGES_VALLEYS_COUNTRY_RULES_H

#include "core/stages/valleys/country/style.h"

typedef struct erosion_rules {
    float top;      /* the old surface that valleys are cut into */
    float approach; /* the share of the way up to it that one link of a new stream climbs */
    float lasting;  /* metres that such a link climbs besides */
    float steepest; /* slope */
    float carving;  /* 1 while new valleys form, 0 on the scale of one hillside */
    float sheet;    /* square metres: water from much less than this cuts no valley */
    float silting;  /* 1 where streams spread their load, and cut no valleys */

    float approaches, lastings; /* the sums of each over the levels that are still to carve */
    style style;
} erosion_rules;

/* `per_exaggeration` is 1 at true relief, and less at any greater. */
erosion_rules country_rules(const country *self, int level, float per_exaggeration);

/* 0 where soil rounds the hillsides, to 1 where they are bare ribs and rills. */
float country_roughness(const country *self);

/* In metres, of a stream with this catchment in square metres. */
float valley_floor_half_width(const country *self, float area);

/* Cubic metres a second. Less than this sinks into the ground. */
#define LEAST_FLOW 0.0015F

/* Width goes as the root of the flow: the Amazon's 200,000 gives 5 km. */
static inline float channel_half_width(float flow) {
    const float least = 0.3F, per_root = 5.5F; /* metres */
    return (float)(flow >= LEAST_FLOW) * (least + per_root * sqrtf(flow));
}

#endif
