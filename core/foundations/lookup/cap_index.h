/* Finds which of many round patches of the sphere may hold a point. */
#ifndef CORE_FOUNDATIONS_LOOKUP_CAP_INDEX_H
#define CORE_FOUNDATIONS_LOOKUP_CAP_INDEX_H

#include "core/foundations/kernel/kernel.h"

typedef struct cap {
    vec3 centre;
    double radius; /* as a chord */
} cap;

/* Each cell of an evenly mapped cube lists the caps that may reach it. Starts zeroed. */
typedef struct cap_index {
    const noise_kernel *kernel;
    int size;
    uint32_t *starts, *items;
} cap_index;

/* Cells about as wide as the caps' radii, and never so small that the lists grow large. */
int cap_index_size_for(const cap *caps, size_t count);

/* Call cap_index_release whatever this returns. */
planet_status cap_index_build(cap_index *self, int size, const cap *caps, size_t count,
                              const noise_kernel *kernel, const planet_runner *runner);
void cap_index_release(cap_index *self);
size_t cap_index_bytes(const cap_index *self);

/* Numbers of caps, rising. */
typedef struct cap_list {
    const uint32_t *first, *end;
} cap_list;

void cap_index_find(const cap_index *self, const direction_batch *points, cap_list *out);

#endif
