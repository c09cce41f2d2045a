/* The summit of a range, at full detail. */
#ifndef CORE_OUTPUTS_ATLAS_PEAKS_H
#define CORE_OUTPUTS_ATLAS_PEAKS_H

#include "core/outputs/atlas/regions.h"

/* Sets the peak's direction and height, within one region. `top` is that region's highest node. */
void peak_climb(const planet_field *field, const survey *ground, const regions *map, uint32_t top,
                planet_peak *out);

#endif
