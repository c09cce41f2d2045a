/* What a recipe's sunlight and air mean for the planet as a whole. */
#ifndef CORE_STAGES_SEASONAL_SKY_H
#define CORE_STAGES_SEASONAL_SKY_H

#include "core/stages/contracts/climate.h"
#include "core/stages/seasonal/energy.h"

/* Each has the same share of land in every band. The second is the preset's as it comes. */
energy_setting sky_of_recipe(const climate_spec *spec, const planet_recipe *recipe);
energy_setting sky_of_preset(const climate_spec *spec, const planet_recipe *recipe);

bool sky_is_presets(const climate_spec *spec, const planet_recipe *recipe);

/* As in climate_stage. */
float sky_water_kept(const climate_spec *spec, const planet_recipe *recipe);

#endif
