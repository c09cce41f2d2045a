/* A physical climate with seasons. model.h works the year out, and almanac.h keeps it.
 *
 * A preset without `winds` has a climate that is drawn, by latitude and noise. The model then runs
 * for a planet that is the same all round. It gives the seasons, and scales the drawn temperature
 * in kelvins by what the recipe's sunlight, air, tilt and spin do to its own. */
#ifndef CORE_STAGES_SEASONAL_SEASONAL_H
#define CORE_STAGES_SEASONAL_SEASONAL_H

#include "core/stages/contracts/climate.h"

extern const climate_stage seasonal_climate;

#endif
