/* Paints a planet by its palette's ramps and table, and gives it the cover that those show. */
#ifndef CORE_STAGES_COVER_PAINTED_H
#define CORE_STAGES_COVER_PAINTED_H

#include "core/stages/contracts/surface.h"

void painted_paint(const paint_job *job, field_values *values);

#endif
