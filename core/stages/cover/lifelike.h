/* Paints a planet whose colours come from its cover. */
#ifndef CORE_STAGES_COVER_LIFELIKE_H
#define CORE_STAGES_COVER_LIFELIKE_H

#include "core/stages/contracts/surface.h"

/* The job's state is the source of its patches. */
void lifelike_paint(const paint_job *job, field_values *values);
void lifelike_paint_shell(const paint_job *job, field_values *values);

#endif
