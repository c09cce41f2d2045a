/* Brush images, and placing them on the sphere. */
#ifndef CORE_STAMPS_BRUSH_H
#define CORE_STAMPS_BRUSH_H

#include "core/noise/kernel.h"
#include "core/stamps/pyramid.h"

/* Starts zeroed. Its height is (grey - zero) x scale: at most 1, and -1 at the least. */
typedef struct brush {
    pyramid image;
    float zero, scale;
} brush;

/* Draws a built-in brush, or copies `image` if that is not NULL. Release image.samples with free().
 */
planet_status brush_init(brush *self, planet_brush kind, const planet_image *image, uint64_t seed,
                         const noise_kernel *kernel);

static inline float brush_height(const brush *self, float grey) {
    return (grey - self->zero) * self->scale;
}

/* A brush on the plane that touches the sphere at `centre`, projected from the planet's middle. */
typedef struct stamp {
    vec3 centre, right, down; /* the last two are divided by the radius */
    float radius;             /* on the plane */
    float height, falloff;
    const brush *brush;
} stamp;

/* `size` is the diameter in degrees, under 180. */
stamp stamp_place(vec3 centre, vec3 heading, double size);

/* As a chord. */
double stamp_reach(const stamp *self);

/* How much of the stamp shows at a direction; where that is above 0, also its height there. */
static inline float stamp_read(const stamp *self, vec3 direction, double spacing, float *height) {
    double facing = vec_dot(direction, self->centre), x = vec_dot(direction, self->right),
           y = vec_dot(direction, self->down);
    if (x * x + y * y >= facing * facing || facing <= 0)
        return 0;
    x /= facing;
    y /= facing;
    float cover = smoothstep(0, max_f(self->falloff, 1e-6F), (float)(1 - sqrt(x * x + y * y))),
          read[2];
    if (!self->brush)
        return cover;
    const pyramid *image = &self->brush->image;
    image_sample(
        &image->levels[pyramid_level(image, spacing * image->levels[0].width / (2 * self->radius))],
        EDGES_EXTEND, 0.5 + 0.5 * x, 0.5 + 0.5 * y, read);
    *height = self->height * brush_height(self->brush, clamp_f(read[0], image->low, image->high));
    /* A stamp fades out as it shrinks to a sample or two. */
    return cover * read[1] * saturate(2 - 2 * (float)spacing / self->radius);
}

/* Whether the stamp is just as at full detail. */
bool stamp_is_whole(const stamp *self, double spacing);

#endif
