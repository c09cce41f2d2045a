#include "core/stages/stamps/brush.h"

#include <stdlib.h>

enum { BRUSH_SIZE = 128 };

static planet_status draw_image(brush *self) {
    uint16_t samples[BRUSH_SIZE * BRUSH_SIZE];
    for (size_t first = 0; first < COUNT_OF(samples); first += BATCH) {
        float x[BATCH], y[BATCH], heights[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            size_t row = (first + i) / BRUSH_SIZE;
            x[i] = (2.0F * (float)(i % BRUSH_SIZE) + 1) / BRUSH_SIZE - 1;
            y[i] = (2.0F * (float)row + 1) / BRUSH_SIZE - 1;
        }
        shape_draw(self->drawn, x, y, BATCH, 2.0 / BRUSH_SIZE, heights);
        for (size_t i = 0; i < BATCH; i++)
            samples[first + i] = (uint16_t)(32767 * (1 + heights[i]) + 0.5F);
    }
    return pyramid_init(&self->image, &(planet_image){BRUSH_SIZE, BRUSH_SIZE, 1, samples});
}

planet_status brush_init(brush *self, planet_brush kind, const planet_image *image, uint64_t seed,
                         const noise_kernel *kernel) {
    self->zero = image ? 0 : 32767.0F / UINT16_MAX;
    self->scale = image ? 1 : 1 / self->zero;
    if (!image && !(self->drawn = malloc(sizeof *self->drawn)))
        return PLANET_NO_MEMORY;
    if (!image)
        shape_init(self->drawn, kind, seed, kernel);
    planet_status status = image ? pyramid_init(&self->image, image) : draw_image(self);
    /* A shape's crests and hollows fall between texels. */
    float margin = image ? 1 : 1.08F;
    self->low = max_f(margin * (self->image.low - self->zero) * self->scale, -1);
    self->high = min_f(margin * (self->image.high - self->zero) * self->scale, 1);
    return status;
}

void brush_release(brush *self) {
    free(self->image.samples);
    free(self->drawn);
}

stamp stamp_place(vec3 centre, vec3 heading, double size) {
    double sine, cosine;
    sin_cos_degrees(size / 2, &sine, &cosine);
    return (stamp){.centre = centre,
                   .right = vec_scale(vec_cross(heading, centre), cosine / sine),
                   .down = vec_scale(heading, -cosine / sine),
                   .radius = (float)(sine / cosine)};
}

double stamp_reach(const stamp *self) {
    double squares = (double)self->radius * self->radius, root = sqrt(1 + squares);
    return 1.00001 * sqrt(2 * squares / (root * (root + 1)));
}

bool stamp_is_whole(const stamp *self, double spacing) {
    spacing *= 1.001;
    return !self->brush ||
           (self->brush->drawn
                ? stamp_zoom_at(self, spacing) == ZOOM_FULL
                : spacing < 0.49 * self->radius &&
                      pyramid_level(&self->brush->image, stamp_texels(self, spacing)) == 0);
}
