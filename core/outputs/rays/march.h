/* One ray's search for the surface. */
#ifndef CORE_OUTPUTS_RAYS_MARCH_H
#define CORE_OUTPUTS_RAYS_MARCH_H

#include "core/field/field.h"

/* What all the rays of a query share. */
typedef struct ray_ground {
    const planet_field *field;
    const planet_runner *runner; /* asked whether to go on, because one ray can take long */
    double spacing;              /* a share of the radius */
    bool water;
    const stroke_extent *strokes; /* each of the field's */
} ray_ground;

/* `near_strokes` has room for a number for each stroke. */
planet_status ray_march(const ray_ground *ground, const planet_ray *ray, uint32_t *near_strokes,
                        planet_hit *out);

#endif
