/* Regions as polygons. */
#ifndef CORE_OUTPUTS_ATLAS_OUTLINE_H
#define CORE_OUTPUTS_ATLAS_OUTLINE_H

#include "core/outputs/atlas/regions.h"

typedef struct outline {
    const planet_ring *rings;
    size_t ring_count;
    double area; /* steradians */
} outline;

/* Starts zeroed. */
typedef struct outlines {
    outline *of; /* each region's, from index 1 */
    planet_ring *rings;
    planet_lon_lat *points;
} outlines;

/* Call outlines_release whatever this returns. */
planet_status outlines_trace(outlines *self, const regions *map, const survey *ground);
void outlines_release(outlines *self);

#endif
