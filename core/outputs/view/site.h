/* What the land is like at one place, between a patch's nodes. */
#ifndef CORE_OUTPUTS_VIEW_SITE_H
#define CORE_OUTPUTS_VIEW_SITE_H

#include "core/outputs/view/patch.h"

typedef struct site {
    const patch *ground;
    float4 point, up, normal; /* in view space */
    float height;
    float4 dry_color, wet_color; /* linear */
    float wet, glow, depth;
    float forest, grass, rock, snow, sand, scree, road, warmth; /* as in patch_node, but 0 to 1 */
} site;

site site_at(const camera *eye, const float linear[256], const patch *ground, double u, double v);

#endif
