/* A lifelike planet's seas, lakes, rivers and their ice. */
#ifndef CORE_STAGES_COVER_WATERS_H
#define CORE_STAGES_COVER_WATERS_H

#include "core/stages/contracts/surface.h"
#include "core/stages/cover/patches.h"
#include "core/stages/cover/rgb.h"

/* Lays them over the land's colours and cover, and sets the gloss. At sea it reads neither. */
void waters_paint(const paint_job *job, const patches *noise, field_values *values,
                  rgb_batch *colors);

/* Whether all is deep, warm sea. The next then does as waters_paint, and needs no patches. */
bool waters_are_open(const paint_job *job, const field_values *values);
void waters_paint_open(const paint_job *job, field_values *values, rgb_batch *colors);

/* As surface_stage's. */
void waters_paint_shell(const paint_job *job, const patches *noise, field_values *values);

#endif
