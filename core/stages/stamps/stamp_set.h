/* Stamps in order, the brushes that they use, and an index to find them by. */
#ifndef CORE_STAGES_STAMPS_STAMP_SET_H
#define CORE_STAGES_STAMPS_STAMP_SET_H

#include "core/foundations/lookup/cap_index.h"
#include "core/stages/stamps/brush.h"

/* Starts zeroed. */
typedef struct stamp_set {
    stamp *stamps;
    size_t count;
    brush *brushes; /* one for each planet_brush, then the images' */
    size_t brush_count;
    cap_index index;
} stamp_set;

/* Makes room. Call stamp_set_release whatever these return. */
planet_status stamp_set_init(stamp_set *self, size_t stamps, size_t images);

/* Draws each built-in brush the first time that it is asked for. NULL without memory. */
const brush *stamp_set_brush(stamp_set *self, planet_brush kind, const planet_image *image,
                             uint64_t seed, const noise_kernel *kernel);

/* Once every stamp is in place. */
planet_status stamp_set_index(stamp_set *self, const noise_kernel *kernel);

size_t stamp_set_bytes(const stamp_set *self);
void stamp_set_release(stamp_set *self);

#endif
