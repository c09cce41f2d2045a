#include "tests/unit/support/maps.h"

planet_image *painted_image(int width, double (*paint)(double lat, double lon)) {
    int height = width / 2;
    uint16_t *samples = scratch((size_t)width * (size_t)height, sizeof *samples);
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) {
            double grey =
                paint(90 - (row + 0.5) * 180 / height, (column + 0.5) * 360 / width - 180);
            samples[row * width + column] = (uint16_t)(clamp_d(grey, 0, 1) * 65535 + 0.5);
        }
    planet_image *image = scratch(1, sizeof *image);
    *image = (planet_image){width, height, 1, samples};
    return image;
}

planet_recipe mapped_recipe(const planet_image *image, double low, double high, int seed) {
    planet_layer *layer = scratch(1, sizeof *layer);
    *layer = planet_edition_layer(2, PLANET_LAYER_HEIGHTMAP);
    layer->blend = PLANET_BLEND_ALPHA;
    layer->images[0] = image;
    layer->low = low;
    layer->high = high;
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, seed);
    recipe.layers = layer;
    recipe.layer_count = 1;
    if (low != high) {
        recipe.ocean = NAN;
        recipe.sea_level = 0;
    }
    return recipe;
}

vec3 even_place(size_t number, size_t count) {
    double y = 1 - (2 * (double)number + 1) / (double)count;
    return planet_direction(atan2_degrees(y, sqrt(1 - y * y)),
                            fmod(137.50776 * (double)number, 360));
}
