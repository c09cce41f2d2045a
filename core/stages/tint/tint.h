/* Colours and biomes from ramps of height and tables of climate. */
#ifndef CORE_STAGES_TINT_TINT_H
#define CORE_STAGES_TINT_TINT_H

#include "core/stages/contracts/surface.h"

extern const surface_stage tinted_surface;

#endif
