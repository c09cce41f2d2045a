/* Brushes, and placing them on the sphere. */
#ifndef CORE_STAGES_STAMPS_BRUSH_H
#define CORE_STAGES_STAMPS_BRUSH_H

#include "core/foundations/lookup/pyramid.h"
#include "core/stages/stamps/shapes.h"

/* Starts zeroed. The image's height is (grey - zero) x scale. */
typedef struct brush {
    pyramid image;
    brush_shape *drawn; /* what a built-in brush's image was drawn from; else NULL */
    float zero, scale;
    float low, high; /* of its heights, within -1 to 1 */
} brush;

/* Draws a built-in brush, or copies `image` if that is not NULL. Call brush_release whatever this
 * returns. */
planet_status brush_init(brush *self, planet_brush kind, const planet_image *image, uint64_t seed,
                         const noise_kernel *kernel);
void brush_release(brush *self);

/* A brush on the plane that touches the sphere at `centre`, projected from the planet's middle. */
typedef struct stamp {
    vec3 centre, right, down; /* the last two are divided by the radius */
    float radius;             /* on the plane */
    float height, falloff;
    float step; /* of a flattened site, up or down from the ground at its middle */
    const brush *brush;
} stamp;

/* `size` is the diameter in degrees, under 180. */
stamp stamp_place(vec3 centre, vec3 heading, double size);

/* As a chord. */
double stamp_reach(const stamp *self);

/* Seen closer than its texels, a built-in brush is worked out from its shape, with some or all of
 * its detail. */
typedef enum stamp_zoom { ZOOM_IMAGE, ZOOM_NEAR, ZOOM_FULL } stamp_zoom;

/* The spacing at which ZOOM_NEAR ends, in the stamp's radii. */
#define NEAR_SPACING 0x1p-8

static inline double stamp_texels(const stamp *self, double spacing) {
    return spacing * self->brush->image.levels[0].width / (2 * self->radius);
}

static inline stamp_zoom stamp_zoom_at(const stamp *self, double spacing) {
    if (!self->brush->drawn || stamp_texels(self, spacing) >= 0.7)
        return ZOOM_IMAGE;
    return spacing < NEAR_SPACING / 2 * self->radius ? ZOOM_FULL : ZOOM_NEAR;
}

/* Whether the stamp is just as at full detail. */
bool stamp_is_whole(const stamp *self, double spacing);

#endif
