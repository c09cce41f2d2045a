/* The light that leaves each kind of thing for the eye, before the air has its say. */
#ifndef CORE_OUTPUTS_VIEW_SHADE_H
#define CORE_OUTPUTS_VIEW_SHADE_H

#include "core/outputs/view/scene.h"
#include "core/outputs/view/site.h"

/* How a point is seen and lit. */
typedef struct lighting {
    float4 way;      /* from the eye, of length 1 */
    float footprint; /* a pixel's width there */
    float4 sun, sky; /* on ground that faces each */
} lighting;

/* Water also shows a share of whatever lies along another ray. */
typedef struct mirror {
    float4 way;
    float share;
} mirror;

float4 shade_ground(const scene *world, const site *here, const lighting *light);
float4 shade_figure(const scene *world, figure_part what, float4 point, const lighting *light);
float4 shade_water(const scene *world, const site *here, const lighting *light, mirror *out);

/* The sun and the stars, as the air leaves them. */
float4 shade_heavens(const scene *world, float4 way, veil sky);

#endif
