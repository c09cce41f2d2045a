/* The water's surface over a window's grid. */
#ifndef CORE_OUTPUTS_TERRAIN_WATER_H
#define CORE_OUTPUTS_TERRAIN_WATER_H

#include "core/outputs/terrain/grid.h"

/* The grid must have colours. With no water, the mesh has no triangles. */
planet_status terrain_water_mesh(const terrain_grid *grid, bool textured, planet_mesh *out);

#endif
