#ifndef CORE_OUTPUTS_LOD_BOUNDS_H
#define CORE_OUTPUTS_LOD_BOUNDS_H

#include "core/field/field.h"

/* In metres. */
double tile_skirt_depth(const planet_field *field, const planet_piece *tile);

#endif
