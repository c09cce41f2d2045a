/* The colour of a lifelike planet's land. */
#ifndef CORE_STAGES_COVER_COLORS_H
#define CORE_STAGES_COVER_COLORS_H

#include "core/stages/cover/habitat.h"
#include "core/stages/cover/patches.h"
#include "core/stages/cover/rgb.h"

void colors_of_land(const habitat *place, const patches *noise, size_t count,
                    const field_values *values, rgb_batch *out);

#endif
