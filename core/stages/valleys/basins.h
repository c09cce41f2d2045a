/* The trunks as a network of drains, and the basin that any place drains to. */
#ifndef CORE_STAGES_VALLEYS_BASINS_H
#define CORE_STAGES_VALLEYS_BASINS_H

#include "core/stages/valleys/trace.h"

/* For each trunk node; DRAIN_NONE at sea. Release with free(). */
typedef struct trunk_basins {
    uint32_t drains[TRUNK_COUNT]; /* its place in the trunks' order */
    uint32_t basins[TRUNK_COUNT], rivers[TRUNK_COUNT];
} trunk_basins;

/* NULL without memory. */
trunk_basins *basins_number(const valley_model *model, const river_list *rivers);

extern const water_network valleys_network;

#endif
