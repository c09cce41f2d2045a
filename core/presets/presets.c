#include <string.h>

#include "core/presets/preset.h"

const char *const planet_preset_names[PLANET_PRESET_COUNT + 1] = {
    [PLANET_PRESET_NOISE] = "noise",
    [PLANET_PRESET_CLASSIC] = "classic",
    [PLANET_PRESET_EARTH] = "earth",
};

const preset *preset_for(planet_preset name) {
    static const preset *const presets[PLANET_PRESET_COUNT] = {
        [PLANET_PRESET_NOISE] = &preset_noise,
        [PLANET_PRESET_CLASSIC] = &preset_classic,
        [PLANET_PRESET_EARTH] = &preset_earth,
    };
    return presets[name];
}

size_t preset_layer_count(const preset *self) {
    size_t count = 0;
    while (count < PRESET_LAYERS_MAX && self->layers[count].opacity > 0)
        count++;
    return count;
}

const char *planet_preset_description(planet_preset name) {
    return preset_for(name)->description;
}

planet_recipe planet_recipe_default(planet_preset name) {
    const preset *from = preset_for(name);
    return (planet_recipe){.seed = "0",
                           .preset = name,
                           .edition = 1,
                           .main_noise = from->main_noise,
                           .ocean = from->ocean,
                           .sea_level = NAN,
                           .tilt = EARTH_TILT,
                           .rivers = from->rivers,
                           .plates = 20,
                           .continents = 4,
                           .mountains = 1,
                           .ruggedness = 0.2,
                           .radius = 1,
                           .amplitude = from->amplitude,
                           .cloud_min = 0.28,
                           .cloud_max = 1,
                           .cloud_speed = 1};
}

static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

/* What the arithmetic needs in order to be safe, which is looser than what makes a good planet. */
bool recipe_is_valid(const planet_recipe *recipe) {
    const planet_noise_spec *noise = &recipe->main_noise;
    bool sea = isnan(recipe->ocean) ? within(recipe->sea_level, -10, 10)
                                    : within(recipe->ocean, 0, 1) && isnan(recipe->sea_level);
    return sea && memchr(recipe->seed, 0, sizeof recipe->seed) &&
           recipe->preset < PLANET_PRESET_COUNT && recipe->edition == 1 &&
           noise->noise < PLANET_NOISE_COUNT && noise->fractal < PLANET_FRACTAL_COUNT &&
           within(noise->octaves, 1, PLANET_OCTAVES_MAX) && within(noise->frequency, 1e-3, 1e4) &&
           within(noise->lacunarity, 1, 8) && within(noise->persistence, 0, 1) &&
           within(noise->warp, 0, 4) && within(recipe->temperature, -100, 100) &&
           within(recipe->moisture, -1, 1) && within(recipe->tilt, 0, 90) &&
           within(recipe->plates, 3, PLANET_PLATES_MAX) &&
           within(recipe->continents, 1, PLANET_CONTINENTS_MAX) &&
           within(recipe->mountains, 0, 10) && within(recipe->ruggedness, 0, 1) &&
           within(recipe->radius, 1e-9, 1e15) && within(recipe->amplitude, 0, 0.5) &&
           within(recipe->cloud_min, 0, 1) && within(recipe->cloud_max, recipe->cloud_min, 1) &&
           isfinite(recipe->cloud_speed);
}
