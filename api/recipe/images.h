/* All of a recipe's images. A saved recipe's have no samples, which only a build needs. */
#ifndef API_RECIPE_IMAGES_H
#define API_RECIPE_IMAGES_H

#include "api/recipe/parts.h"

/* Steps through those of one stage: *place starts at 0. NULL after the last. */
const planet_image *recipe_next_image(const planet_recipe *recipe, param_stage stage,
                                      size_t *place);

/* The memory that recipe_decode takes. */
size_t recipe_decoding_bytes(const planet_recipe *recipe, param_stage stage);

/* The size of its images' files, and their pixels. */
typedef struct image_totals {
    size_t bytes, pixels;
} image_totals;

image_totals recipe_image_totals(const planet_recipe *recipe);

/* About the memory that a recipe takes, without samples. */
size_t recipe_bytes(const planet_recipe *recipe);

/* A recipe with samples in all the images of one stage. It borrows the rest. */
typedef struct decoded_recipe {
    planet_recipe recipe;
    void *list; /* a copy of its layers or its strokes */
    planet_image *images;
    size_t image_count;
} decoded_recipe;

/* Call decoded_recipe_release whatever this returns. */
planet_status recipe_decode(const planet_recipe *recipe, param_stage stage,
                            const planet_runner *runner, decoded_recipe *out);
void decoded_recipe_release(decoded_recipe *self);

#endif
