/* An image with its halvings, so that it can be read at any spacing without aliasing. */
#ifndef CORE_FOUNDATIONS_LOOKUP_PYRAMID_H
#define CORE_FOUNDATIONS_LOOKUP_PYRAMID_H

#include "core/foundations/base/color.h"
#include "core/planet.h"

enum { PYRAMID_LEVELS_MAX = 16 };

/* Starts zeroed. */
typedef struct pyramid {
    planet_image levels[PYRAMID_LEVELS_MAX];
    int count;
    uint16_t *samples; /* of every level; free() it */
    size_t bytes;
    float low, high; /* of the grey, 0 to 1 */
    float steepest;  /* the largest step between texels, in either channel */
} pyramid;

planet_status pyramid_init(pyramid *self, const planet_image *image);

/* The level for samples this many of the finest texels apart. */
static inline int pyramid_level(const pyramid *self, double texels) {
    int level = 0;
    for (; texels >= 2 && level + 1 < self->count; level++)
        texels *= 0.5;
    return level;
}

/* How far grey or alpha at a level can be from the finest. */
double pyramid_error(const pyramid *self, int level);

typedef enum image_edges {
    EDGES_EXTEND, /* carry the slope on */
    EDGES_SPHERE  /* wrap round the date line and over the poles */
} image_edges;

/* Grey and alpha, 0 to 1, by a Catmull-Rom spline. `right` and `down` run from 0 to 1. */
void image_sample(const planet_image *image, image_edges edges, double right, double down,
                  float out[2]);

#endif
