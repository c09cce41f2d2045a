/* The great rivers as chains of cells. */
#ifndef CORE_OUTPUTS_BOARD_CHAINS_H
#define CORE_OUTPUTS_BOARD_CHAINS_H

#include "core/field/field.h"

/* The cell that holds a direction. It is quicker from one that is near. */
uint32_t cell_holding(const planet_board *board, uint32_t from, vec3 direction);

/* Sets the plots' rivers. */
planet_status chains_lay(planet_board *board, const planet_field *field);

#endif
