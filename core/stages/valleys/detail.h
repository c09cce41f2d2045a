/* What the layers have between the trunks. Streams would wear it away, so it is kept in three ways:
 * streams start as low as the hollows that are too small for their level, new nodes are raised by
 * the layers' hills, and what is still missing is added point by point. */
#ifndef CORE_STAGES_VALLEYS_DETAIL_H
#define CORE_STAGES_VALLEYS_DETAIL_H

#include "core/stages/terrain/ground.h"
#include "core/stages/valleys/levels.h"

/* The steepest that it rises from a stream, which would otherwise run in a slot. */
#define DETAIL_RISE 0.3F

typedef struct layer_detail {
    bool kept;         /* false for plates alone, which leave their relief to the valleys */
    int guided_levels; /* those at which the layers have more to show */
    float hollows[CARVED_LEVELS + 1]; /* the usual depth of those that a level is too coarse for */
} layer_detail;

layer_detail detail_measure(const ground *land, uint64_t seed);

/* As much of some missing metres as can be added so far from water, and leave its banks in place.
 */
float detail_beside_water(float missing, float apart);

#endif
