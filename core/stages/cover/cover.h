/* What lies on the ground, and the colours and biomes that go with it. */
#ifndef CORE_STAGES_COVER_COVER_H
#define CORE_STAGES_COVER_COVER_H

#include "core/stages/contracts/surface.h"

extern const surface_stage covered_surface;

#endif
