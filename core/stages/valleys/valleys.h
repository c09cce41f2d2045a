/* Land raised from one tree of streams, from the great rivers down to the brooks. See mesh.h. */
#ifndef CORE_STAGES_VALLEYS_VALLEYS_H
#define CORE_STAGES_VALLEYS_VALLEYS_H

#include "core/stages/contracts/water.h"

extern const water_stage eroded_valleys;

#endif
