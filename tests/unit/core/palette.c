#include "tests/unit/support/planets.h"

TEST_SWEEP(a_palette_changes_colours_and_no_biome, PLANET_PRESET_COUNT, 1, 7) {
    enum { POINTS = 4000 };
    planet_recipe recipe = seeded_recipe((planet_preset)index, 5);
    const planet_sample *before = sample_everywhere(field_of(&recipe), POINTS, 1e-3);
    planet_palette colors = {.land.count = 1, .sea.count = 1};
    colors.land.stops[0].color = colors.sea.stops[0].color = 0xFF0000;
    recipe.palette = &colors;
    const planet_sample *after = sample_everywhere(field_of(&recipe), POINTS, 1e-3);
    for (size_t i = 0; i < POINTS; i++) {
        REQUIRE(before[i].biome == after[i].biome, "%s became %s",
                planet_biomes[before[i].biome].name, planet_biomes[after[i].biome].name);
        /* Layers may shade the red towards black or white. */
        const uint8_t *rgb = after[i].color;
        REQUIRE(index == PLANET_PRESET_LAVA || (rgb[1] == rgb[2] && rgb[0] >= rgb[1]),
                "%s kept its colour", planet_biomes[after[i].biome].name);
    }
}
