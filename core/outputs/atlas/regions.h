/* A division of some of the survey's nodes into numbered regions. */
#ifndef CORE_OUTPUTS_ATLAS_REGIONS_H
#define CORE_OUTPUTS_ATLAS_REGIONS_H

#include "core/outputs/atlas/survey.h"

typedef struct regions {
    uint32_t labels[NODE_COUNT]; /* 1 to `count`, or 0 for none */
    uint32_t count;
    float values[NODE_COUNT]; /* what it is split by, and later each node's depth */
} regions;

/* The root of a set. `links` has each member's parent. */
static inline uint32_t root_of(uint32_t *links, uint32_t member) {
    while (links[member] != member)
        member = links[member] = links[links[member]];
    return member;
}

/* Gives each patch of labelled nodes a region of its own. Water joins at corners, and land only at
 * sides, so that they never cross. */
void regions_connect(regions *self, bool at_corners);

/* Empties those under so many steradians, and numbers the rest afresh in the same order. */
planet_status regions_drop_small(regions *self, const survey *ground, float least);

/* Sets each value to the radians from the node to its region's edge. */
void regions_find_depths(regions *self, const survey *ground);

/* Each region's node of the greatest value, from index 1. NULL without memory; else free() it. */
uint32_t *regions_find_tops(const regions *self, const float *values);

typedef struct splitting {
    float saddle_share; /* two tops stay apart if the way between falls below this of the lower */
    float least_area;   /* steradians */
} splitting;

/* Divides the labelled nodes among the tops of their values, which are above 0. */
planet_status regions_split(regions *self, const survey *ground, splitting rule);

#endif
