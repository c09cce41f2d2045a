/* The side of a planet that faces the camera, sampled on a square grid and lit.
 *
 * View space has x right, y up and z towards the camera. The node at (s, t) looks along
 * (s, t, depth(s^2 + t^2)): like an orthographic view in the middle, but carrying on past the
 * limb, so that peaks behind it can show. */
#ifndef CORE_OUTPUTS_IMAGE_GLOBE_H
#define CORE_OUTPUTS_IMAGE_GLOBE_H

#include "core/field/field.h"

typedef struct globe {
    const planet_field *field;
    const planet_preview_spec *spec;
    vec3 right, up, toward; /* view axes in planet space */
    int size;               /* nodes along a side */
    double extent, step;    /* the largest s, and the distance between nodes */
    float *position[3];     /* by axis of view space, in radii */
    float *reach;           /* distance from the middle of the picture; 0 for unused nodes */
    float4 *light;          /* linear; before lighting, the colour with gloss less glow last */
    float *cloud;
    float4 air, cloud_color; /* linear */
    bool hazy;
    float linear[256];
} globe;

/* Towards the sun, in view space. */
#define GLOBE_SUN ((float4){-0.56F, 0.42F, 0.714F, 0})

/* `pixel` is in radii. Call globe_release whatever this returns. */
planet_status globe_render(globe *self, const planet_field *field, const planet_preview_spec *spec,
                           double pixel, const planet_runner *runner);
void globe_release(globe *self);

#endif
