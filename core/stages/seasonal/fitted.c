#include "core/stages/seasonal/fitted.h"

const struct fitted_constants fitted = {
    .dry_opacity = 0.369F,
    .slant_albedo = 0.227F,
    .overturning = 1.73F,

    .inland_gain = 0.714F,
    .dry_heating = 9.79F,
    .wet_cooling = 21,
    .dry_warmth = 11.4F,
    .snow_warmth = 4.6F,
    .land_coupling = 0.107F,
    .barrier = 2.46F,
    .heat_speed = 1.91F,

    .belt_range = 87.2F,
    .belt_pull = 0.0917F,
    .wet_pull = 10,
    .westerlies_at = 41,
    .inflow = 9.42F,
    .inflow_width = 20.9F,
    .low_wind = 1.44F,

    .current_heat = 0.363F,
    .upwelling = 0.0466F,
    .sinking_heat = 1.31F,

    .rain_rate = 1.8F,
    .rain_steepness = 7.89F,
    .vapour_growth = 0.0299F,
    .thirst = 0.252F,
    .vapour_speed = 1.65F,
    .belt_lift = 1.42F,
    .belt_width = 18,
    .storm_lift = 2.05F,
    .storms_width = 16.5F,
    .low_lift = 0.136F,
    .warm_sea_lift = 0.284F,
    .height_lift = -0.591F,
    .land_lift = -0.505F,
    .summer_calm = 4.41F,
};
