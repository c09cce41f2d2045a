/* Members of a layer that code refers to, by their place in layer_record. */
#ifndef API_RECIPE_LAYER_MEMBERS_H
#define API_RECIPE_LAYER_MEMBERS_H

#include "api/recipe/parts.h"

enum {
    LAYER_TYPE,
    LAYER_MASK,
    LAYER_IMAGE,
    LAYER_FACES,
    LAYER_BRUSH,
    LAYER_MAIN,
    LAYER_NOISE_FIRST,
    LAYER_NOISE_END = LAYER_NOISE_FIRST + 7,
    LAYER_BLEND = LAYER_NOISE_END
};

/* What a mask by this source starts as. */
planet_mask mask_default(planet_mask_source by);

#endif
