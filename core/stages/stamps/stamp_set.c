#include "core/stages/stamps/stamp_set.h"

#include <stdlib.h>

planet_status stamp_set_init(stamp_set *self, size_t stamps, size_t images) {
    self->stamps = planet_alloc((stamps + 1) * sizeof *self->stamps);
    self->brushes = calloc(PLANET_BRUSH_COUNT + images, sizeof *self->brushes);
    self->brush_count = self->brushes ? PLANET_BRUSH_COUNT : 0;
    return self->stamps && self->brushes ? PLANET_OK : PLANET_NO_MEMORY;
}

const brush *stamp_set_brush(stamp_set *self, planet_brush kind, const planet_image *image,
                             uint64_t seed, const noise_kernel *kernel) {
    brush *found = &self->brushes[image ? self->brush_count++ : kind];
    return found->image.samples || brush_init(found, kind, image, seed, kernel) == PLANET_OK ? found
                                                                                             : NULL;
}

planet_status stamp_set_index(stamp_set *self, const noise_kernel *kernel) {
    cap *caps = planet_alloc((self->count + 1) * sizeof *caps);
    if (!caps)
        return PLANET_NO_MEMORY;
    for (size_t i = 0; i < self->count; i++)
        caps[i] = (cap){self->stamps[i].centre, stamp_reach(&self->stamps[i])};
    planet_status status = cap_index_build(&self->index, cap_index_size_for(caps, self->count),
                                           caps, self->count, kernel, NULL);
    free(caps);
    return status;
}

size_t stamp_set_bytes(const stamp_set *self) {
    size_t bytes = self->count * sizeof(stamp) + cap_index_bytes(&self->index);
    for (size_t i = 0; i < self->brush_count; i++)
        bytes += sizeof(brush) + self->brushes[i].image.bytes +
                 (self->brushes[i].drawn ? sizeof(brush_shape) : 0);
    return bytes;
}

void stamp_set_release(stamp_set *self) {
    for (size_t i = 0; i < self->brush_count; i++)
        brush_release(&self->brushes[i]);
    free(self->brushes);
    free(self->stamps);
    cap_index_release(&self->index);
}
