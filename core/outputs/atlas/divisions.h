/* How the survey is divided into each kind of feature. */
#ifndef CORE_OUTPUTS_ATLAS_DIVISIONS_H
#define CORE_OUTPUTS_ATLAS_DIVISIONS_H

#include "core/outputs/atlas/regions.h"

/* Starts zeroed. */
typedef struct division {
    regions *map;
    uint32_t *middles; /* each region's furthest node from its edge, from index 1 */
} division;

/* Call division_release whatever this returns. */
planet_status division_find(division *self, const survey *ground, planet_feature_kind kind);
void division_release(division *self);

/* Below 2^24, so that a float holds it. */
static inline uint32_t feature_id(planet_feature_kind kind, uint32_t number) {
    return (kind + 1) * 1000000U + number;
}

/* The id of the landmass at a node, or 0. */
static inline uint32_t landmass_at(const division *lands, uint32_t node) {
    uint32_t label = lands->map->labels[node];
    return label ? feature_id(PLANET_FEATURE_LANDMASS, lands->middles[label]) : 0;
}

/* That of the basin that a node on land lies in, or DRAIN_NONE. */
uint32_t basin_at(const survey *ground, uint32_t node);

#endif
