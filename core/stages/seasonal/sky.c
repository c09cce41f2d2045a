/* A planet keeps its water while its mean temperature is below the boiling point at its pressure,
 * which is from the Clausius-Clapeyron relation. */
#include "core/stages/seasonal/sky.h"

#include "core/stages/seasonal/curves.h"

/* Water's heat of vaporisation over its gas constant, in kelvins, and its Celsius at one bar. */
#define VAPORISATION 4900.0
#define BOILING 100

/* Bars. In less air than this, ice lasts only below -75 Celsius. */
#define LEAST_PRESSURE 1e-5

/* Degrees of the planet's mean, below and above boiling, between which its seas dry up. */
#define FIRST_LOSS 15
#define LAST_LOSS 10

energy_setting sky_of_preset(const climate_spec *spec, const planet_recipe *recipe) {
    float sea = isnan(recipe->ocean) ? 0.5F : (float)recipe->ocean;
    energy_setting setting = {.sunlight = (float)spec->sunlight,
                              .pressure = (float)spec->pressure,
                              .tilt = (float)EARTH_TILT,
                              .water = spec->molten ? 0 : smoothstep(0, 0.02F, sea)};
    for (int row = 0; row < ROWS; row++)
        setting.land[row] = 1 - sea;
    return setting;
}

energy_setting sky_of_recipe(const climate_spec *spec, const planet_recipe *recipe) {
    energy_setting setting = sky_of_preset(spec, recipe);
    setting.sunlight = (float)recipe->sunlight;
    setting.pressure = (float)recipe->pressure;
    setting.tilt = (float)recipe->tilt;
    setting.locked = recipe->spin == PLANET_SPIN_LOCKED;
    return setting;
}

bool sky_is_presets(const climate_spec *spec, const planet_recipe *recipe) {
    return recipe->sunlight == spec->sunlight && recipe->pressure == spec->pressure &&
           recipe->tilt == EARTH_TILT && recipe->spin != PLANET_SPIN_LOCKED;
}

static float mean_kelvin(energy_setting setting) {
    energy_bands bands;
    energy_balance(&setting, &bands);
    return bands.mean + KELVIN;
}

float sky_water_kept(const climate_spec *spec, const planet_recipe *recipe) {
    if (spec->molten)
        return 1;
    float drawn = mix(spec->equator, spec->pole, 0.26F), mean = drawn + KELVIN;
    if (spec->winds)
        mean = drawn + mean_kelvin(sky_of_recipe(spec, recipe));
    else if (!sky_is_presets(spec, recipe))
        mean *= mean_kelvin(sky_of_recipe(spec, recipe)) / mean_kelvin(sky_of_preset(spec, recipe));
    double log_bars = portable_log(max_d(recipe->pressure, LEAST_PRESSURE));
    float boiling = (float)(1 / (1 / (KELVIN + BOILING) - log_bars / VAPORISATION));
    return smoothstep(boiling + LAST_LOSS, boiling - FIRST_LOSS, mean + (float)recipe->temperature);
}
