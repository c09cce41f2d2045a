/* A climate of latitude, height and noise, and where the preset has winds, of rain belts. */
#ifndef CORE_STAGES_ZONAL_ZONAL_H
#define CORE_STAGES_ZONAL_ZONAL_H

#include "core/stages/contracts/climate.h"

extern const climate_stage zonal_climate;

#endif
