/* What can be mined, grown or caught in a cell. */
#ifndef CORE_OUTPUTS_BOARD_RESOURCES_H
#define CORE_OUTPUTS_BOARD_RESOURCES_H

#include "core/outputs/board/tally.h"

/* A bit for each planet_resource. */
unsigned resources_in(const planet_cell *cell, const planet_plot *plot, const makeup *shares,
                      uint64_t random);

#endif
