/* The cover of a lifelike planet's land. */
#ifndef CORE_STAGES_COVER_SHARES_H
#define CORE_STAGES_COVER_SHARES_H

#include "core/stages/cover/habitat.h"
#include "core/stages/cover/patches.h"

/* Adds the patches to the banks of streams in `place`, too. */
void shares_of_land(habitat *place, const patches *noise, size_t count, field_values *values);

#endif
