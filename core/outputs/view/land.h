/* The ground round the eye: a quadtree of patches, finest where the picture shows the most of it.
 * What is out of sight is there too, coarsely, to cast shadows. */
#ifndef CORE_OUTPUTS_VIEW_LAND_H
#define CORE_OUTPUTS_VIEW_LAND_H

#include "core/outputs/view/canvas.h"

typedef struct land {
    const planet_field *field;
    const camera *eye;
    patch **patches; /* the root, then families of four; parents come first */
    size_t count, room;
    float highest;
    canvas sketch; /* of the whole picture, coarse; `what` is a patch's number */
} land;

/* The most patches that a picture of this many pixels takes. */
size_t land_room(double pixels);

/* Call land_release whatever this returns. */
planet_status land_build(land *self, const planet_field *field, const camera *eye,
                         const planet_runner *runner);
void land_release(land *self);

/* The largest patch at a place that is all under a height, or else the leaf there. The search is
 * short if `from` is near it. */
static inline const patch *land_patch_under(const patch *from, double u, double v, double height) {
    while (from->parent && (!patch_holds(from, u, v) || from->parent->crest < height))
        from = from->parent;
    while (from->children && !(from->crest < height))
        from = &from->children[(u >= from->children[3].u) + 2 * (v >= from->children[3].v)];
    return from;
}

static inline const patch *land_leaf(const patch *from, double u, double v) {
    return land_patch_under(from, u, v, -INFINITY);
}

/* The share of the sun that the land lets through to a point on or over `under`. */
float land_sunlight(const land *self, const patch *under, float4 point, float first_step);

#endif
