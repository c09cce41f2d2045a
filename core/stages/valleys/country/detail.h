/* What the layers have between the trunks. Streams would wear it away, so it is kept in three ways:
 * streams start as low as the hollows that are too small for their level, new nodes are raised by
 * the layers' hills, and what is still missing is added point by point. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_DETAIL_H
#define CORE_STAGES_VALLEYS_COUNTRY_DETAIL_H

#include "core/stages/terrain/ground.h"
#include "core/stages/valleys/country/levels.h"

/* The last level whose nodes are raised. Finer ones would rise as walls beside their streams. */
enum { RAISED_LEVELS = 8 };

typedef struct layer_detail {
    bool kept;         /* false for plates alone, which leave their relief to the valleys */
    int guided_levels; /* those at which the layers have more to show */
    float hollows[RAISED_LEVELS + 1]; /* the usual depth of those that a level is too coarse for */
    float slope;                      /* about that of the features that are most of it */
} layer_detail;

layer_detail detail_measure(const ground *land, uint64_t seed);

/* The steepest that it rises from a stream, which would otherwise run in a slot. Exaggerated banks
 * can still be climbed, unless the layers themselves cannot. */
static inline float detail_rise(const layer_detail *self, float per_exaggeration) {
    return min_f(max_f(self->slope, 0.5F * per_exaggeration), 0.5F);
}

/* As much of some missing metres as can be added so far from water, to ground of this level. */
float detail_to_add(const layer_detail *self, float missing, float apart, float level, float rise);

#endif
