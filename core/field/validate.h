#ifndef CORE_FIELD_VALIDATE_H
#define CORE_FIELD_VALIDATE_H

#include "core/planet.h"

/* All of it but the strokes, which the second checks once the rest is known to be valid. */
bool recipe_is_valid(const planet_recipe *recipe);
bool strokes_are_valid(const planet_recipe *recipe);

/* Whether a valid recipe's layers and sketch have what a world is built from. */
bool recipe_has_samples(const planet_recipe *recipe);

/* Of those that it reads. */
static inline int layer_image_count(const planet_layer *layer) {
    bool reads = layer->type == PLANET_LAYER_BRUSHES || layer->type == PLANET_LAYER_HEIGHTMAP;
    int count = 0;
    while (reads && count < PLANET_FACE_COUNT && layer->images[count])
        count++;
    return count;
}

#endif
