/* The layers' height at a level's spacing, for one node at a time. Layers work a batch at a time,
 * so they are sampled in small squares of a cube, which are kept. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_GUIDE_H
#define CORE_STAGES_VALLEYS_COUNTRY_GUIDE_H

#include <setjmp.h>

#include "core/stages/terrain/ground.h"

enum { GUIDE_SQUARES = 256 };

typedef struct guide {
    uint64_t names[GUIDE_SQUARES]; /* 0 for none */
    float heights[GUIDE_SQUARES][BATCH];
} guide;

/* In metres. Dear layers make one point slow, so this jumps to `stop` if the run is cancelled. */
float guide_height(guide *self, const ground *land, vec3 place, int level, jmp_buf stop);

/* The spacing that the layers are read at. */
double guide_spacing(int level);

#endif
