/* Splat weights for engines that texture the ground themselves. */
#ifndef CORE_OUTPUTS_MESH_BLEND_H
#define CORE_OUTPUTS_MESH_BLEND_H

#include "core/planet.h"

typedef struct blend_rule {
    float sand_height, snow_height;    /* normalised */
    float sand_fade, snow_fade;        /* half-widths of the changes */
    float gentle_cosine, steep_cosine; /* of the slopes where rock begins and takes over */
} blend_rule;

blend_rule blend_rule_for(const planet_field *field, const planet_blend_spec *spec);

/* Sand, grass, rock and snow, summing to 255. */
void blend_weights(const blend_rule *rule, float height, float slope_cosine, uint8_t out[4]);

#endif
