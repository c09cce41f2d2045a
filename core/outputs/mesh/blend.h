/* Splat weights for engines that texture the ground themselves: sand, grass, rock and snow, summing
 * to 255. They are found in two steps, because slopes are known only once a point's
 * neighbours are. */
#ifndef CORE_OUTPUTS_MESH_BLEND_H
#define CORE_OUTPUTS_MESH_BLEND_H

#include "core/field/field.h"

typedef struct blend_rule {
    bool by_cover, by_slope;
    float sand_height, snow_height;    /* normalised */
    float sand_fade, snow_fade;        /* half-widths of the changes */
    float gentle_cosine, steep_cosine; /* of the slopes where rock begins and takes over */
} blend_rule;

blend_rule blend_rule_for(const planet_field *field, const planet_blend_spec *spec);

/* Leaves four bytes for each point, which blend_finish turns into its weights. */
void blend_begin(const blend_rule *rule, const field_values *values, size_t count, uint8_t *out);
void blend_finish(const blend_rule *rule, float slope_cosine, uint8_t weights[4]);

#endif
