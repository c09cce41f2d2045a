#include "core/field/digest.h"

#include <string.h>

#include "core/field/validate.h"
#include "core/foundations/base/random.h"

enum { IMAGE_PROBES = 1021 };

static uint64_t add_numbers(uint64_t digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        /* All NaNs are one value, and so are both zeros. */
        double number = isnan(numbers[i]) ? INFINITY : numbers[i] + 0.0;
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        digest = seed_numbered(digest, bits);
    }
    return digest;
}

#define ADD(digest, ...) \
    add_numbers(digest, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static uint64_t add_noise(uint64_t digest, const planet_noise_spec *spec) {
    return ADD(digest, spec->noise, spec->fractal, spec->octaves, spec->frequency, spec->lacunarity,
               spec->persistence, spec->warp);
}

static uint64_t add_image(uint64_t digest, const planet_image *image, bool with_samples) {
    size_t count = (size_t)image->width * (size_t)image->height * (size_t)image->channels;
    for (size_t i = 0; with_samples && i < count; i += divide_up(count, IMAGE_PROBES))
        digest = seed_numbered(digest, image->samples[i]);
    return ADD(digest, image->width, image->height, image->channels);
}

static uint64_t add_layer(uint64_t digest, const planet_layer *of, bool with_samples) {
    for (int i = 0; i < layer_image_count(of); i++)
        digest = add_image(digest, of->images[i], with_samples);
    return ADD(add_noise(digest, &of->noise), of->type, of->blend, of->weight, of->offset,
               of->opacity, of->clamp_min, of->clamp_max, of->shade, of->seed, of->mask.by,
               of->mask.from, of->mask.to, of->mask.frequency, of->main, of->erosion, of->terraces,
               of->count, of->size, of->variety, of->brushes, of->children, of->falloff,
               of->lattice, of->smoothing, of->shore, of->biomes, of->density, of->rays, of->detail,
               of->swirl, of->rarity, of->spread, of->pattern, of->low, of->high);
}

uint64_t world_digest(const planet_recipe *recipe, bool with_samples) {
    uint64_t digest = add_noise(seed_named(0, recipe->seed), &recipe->main_noise);
    for (size_t i = 0; i < recipe->layer_count; i++)
        digest = add_layer(digest, &recipe->layers[i], with_samples);
    if (recipe->sketch)
        digest = add_image(digest, recipe->sketch, with_samples);
    return ADD(digest, recipe->preset, recipe->edition, recipe->ocean, recipe->sea_level,
               recipe->temperature, recipe->moisture, recipe->tilt, recipe->rivers, recipe->plates,
               recipe->continents, recipe->mountains, recipe->ruggedness, recipe->sunlight,
               recipe->pressure, recipe->spin);
}
