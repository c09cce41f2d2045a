/* Lays strokes on the ground, each point's in their order. */
#include "core/stages/stamps/hits.h"
#include "core/stages/stamps/strokes.h"

float strokes_plane_height(const strokes *self, const stamp *site, double distance) {
    double drop = distance * distance / 2;
    return self->amplitude > 1e-6
               ? (float)(site->height + (1 / self->amplitude + site->height) * drop / (1 - drop))
               : site->height;
}

typedef struct canvas {
    const strokes *placed;
    const direction_batch *points;
    float *heights;
    field_values *values; /* NULL for heights alone */
} canvas;

static void flatten(const canvas *self, const stamp_hit *hit) {
    double distance = vec_length(vec_sub(batch_get(self->points, hit->point), hit->stamp->centre));
    self->heights[hit->point] = mix(strokes_plane_height(self->placed, hit->stamp, distance),
                                    self->heights[hit->point], 1 - hit->cover);
    if (self->values)
        self->values->levelled[hit->point] = max_f(self->values->levelled[hit->point], hit->cover);
}

static void paint(void *data, const stamp_hit *hits, size_t count) {
    const canvas *self = data;
    for (const stamp_hit *hit = hits; hit < hits + count; hit++)
        if (hit->stamp->brush)
            self->heights[hit->point] += hit->cover * hit->height;
        else if (hit->cover > 0)
            flatten(self, hit);
}

void strokes_apply(const strokes *self, const cap_list *lists, const direction_batch *points,
                   double spacing, field_values *values, float *settled) {
    for (size_t i = 0; i < points->count; i++) {
        settled[i] = values->ground.height[i];
        values->levelled[i] = 0;
    }
    stamps_read(&self->set, points, lists, spacing, paint,
                &(canvas){self, points, values->ground.height, values});
}

void strokes_apply_brushes(const strokes *self, const cap_list *lists,
                           const direction_batch *points, double spacing, float *heights) {
    stamps_read(&self->set, points, lists, spacing, paint,
                &(canvas){self, points, .heights = heights});
}
