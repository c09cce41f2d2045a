/* Well-spaced centres over the sphere, and the regions nearest to each. */
#ifndef CORE_FOUNDATIONS_LOOKUP_VORONOI_H
#define CORE_FOUNDATIONS_LOOKUP_VORONOI_H

#include "core/foundations/lookup/cap_index.h"

/* Starts zeroed. */
typedef struct voronoi {
    vec3 *centres;
    size_t count;
    double pitch; /* the root of a region's mean area */
} voronoi;

/* Release `centres` with free(), whatever this returns. */
planet_status voronoi_init(voronoi *self, planet_lattice lattice, int count, uint64_t seed);

/* No point is further from every centre than this many pitches. */
#define VORONOI_REACH 1.25

/* Lists, for any point, at least the centres within `pitches` of it. */
planet_status voronoi_index(const voronoi *self, double pitches, const noise_kernel *kernel,
                            cap_index *out);

/* Fills in the centre, corners, neighbours and area on the unit sphere. `near` must hold every
 * centre within twice the reach. */
void voronoi_outline(const voronoi *self, uint32_t number, cap_list near, planet_cell *out);

#endif
