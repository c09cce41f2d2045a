/* The cover of a planet whose palette paints it by height and climate. */
#ifndef CORE_STAGES_COVER_PAINTED_H
#define CORE_STAGES_COVER_PAINTED_H

#include "core/stages/cover/habitat.h"

/* From the biomes. */
void shares_of_painted(const habitat *place, size_t count, field_values *values);

#endif
