#include "api/recipe/images.h"

#include <stdlib.h>
#include <string.h>

/* NULL past the last place that could hold an image. */
static const planet_image *const *slot_at(const planet_recipe *recipe, param_stage stage,
                                          size_t place) {
    if (stage == STAGE_FIELD)
        return place < recipe->stroke_count ? &recipe->strokes[place].image : NULL;
    if (place-- == 0)
        return &recipe->sketch;
    return place < recipe->layer_count * PLANET_FACE_COUNT
               ? &recipe->layers[place / PLANET_FACE_COUNT].images[place % PLANET_FACE_COUNT]
               : NULL;
}

const planet_image *recipe_next_image(const planet_recipe *recipe, param_stage stage,
                                      size_t *place) {
    for (const planet_image *const *slot; (slot = slot_at(recipe, stage, (*place)++));)
        if (*slot)
            return *slot;
    return NULL;
}

image_totals recipe_image_totals(const planet_recipe *recipe) {
    image_totals sum = {0};
    for (param_stage stage = STAGE_WORLD; stage <= STAGE_FIELD; stage++) {
        size_t place = 0;
        for (const planet_image *image; (image = recipe_next_image(recipe, stage, &place));) {
            sum.bytes += image_file(image)->size;
            sum.pixels += (size_t)image->width * (size_t)image->height;
        }
    }
    return sum;
}

size_t recipe_bytes(const planet_recipe *recipe) {
    size_t bytes = recipe->layer_count * sizeof *recipe->layers + recipe_image_totals(recipe).bytes;
    for (size_t i = 0; i < recipe->stroke_count; i++)
        bytes += sizeof(planet_stroke) + recipe->strokes[i].path_count * sizeof(planet_waypoint);
    return bytes;
}

size_t recipe_decoding_bytes(const planet_recipe *recipe, param_stage stage) {
    size_t bytes = 0, place = 0;
    for (const planet_image *image; (image = recipe_next_image(recipe, stage, &place));)
        if (!image->samples)
            bytes += (size_t)image->width * (size_t)image->height * (size_t)image->channels *
                     sizeof *image->samples;
    return bytes;
}

planet_status recipe_decode(const planet_recipe *recipe, param_stage stage,
                            const planet_runner *runner, decoded_recipe *out) {
    *out = (decoded_recipe){.recipe = *recipe};
    size_t count = 0, place = 0;
    for (const planet_image *image; (image = recipe_next_image(recipe, stage, &place));)
        count += !image->samples;
    if (count == 0)
        return PLANET_OK;
    size_t size = stage == STAGE_FIELD ? recipe->stroke_count * sizeof *recipe->strokes
                                       : recipe->layer_count * sizeof *recipe->layers;
    out->list = malloc(size + 1);
    out->images = calloc(count, sizeof *out->images);
    if (!out->list || !out->images)
        return PLANET_NO_MEMORY;
    if (stage == STAGE_FIELD)
        out->recipe.strokes = memcpy(out->list, recipe->strokes, size);
    else if (size > 0)
        out->recipe.layers = memcpy(out->list, recipe->layers, size);
    planet_status status = PLANET_OK;
    const planet_image **slot;
    for (place = 0;
         status == PLANET_OK && (slot = (const planet_image **)slot_at(&out->recipe, stage, place));
         place++) {
        if (!*slot || (*slot)->samples)
            continue;
        planet_image *decoded = &out->images[out->image_count++];
        status = image_decode(*slot, runner, decoded);
        *slot = decoded;
    }
    return status;
}

void decoded_recipe_release(decoded_recipe *self) {
    for (size_t i = 0; i < self->image_count; i++)
        free((void *)self->images[i].samples);
    free(self->images);
    free(self->list);
}
