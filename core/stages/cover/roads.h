#ifndef CORE_STAGES_COVER_ROADS_H
#define CORE_STAGES_COVER_ROADS_H

#include "core/stages/contracts/surface.h"

/* Lays the paving over the finished cover and colour. It is kept clear of snow. */
void roads_paint(size_t count, field_values *values);

#endif
