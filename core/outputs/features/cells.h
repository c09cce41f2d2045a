/* The cells' shapes. */
#ifndef CORE_OUTPUTS_FEATURES_CELLS_H
#define CORE_OUTPUTS_FEATURES_CELLS_H

#include "core/field/field.h"

/* planet_cells_create without the samples. */
planet_status cells_lay_out(const planet_field *field, planet_lattice lattice, int count,
                            const planet_runner *runner, planet_cell **cells, size_t *made);

#endif
