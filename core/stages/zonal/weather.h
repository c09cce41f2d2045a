/* The large patterns of rain and warmth that winds, seas and ranges make, stored in a raster. */
#ifndef CORE_STAGES_ZONAL_WEATHER_H
#define CORE_STAGES_ZONAL_WEATHER_H

#include "core/foundations/lookup/raster.h"
#include "core/stages/terrain/ground.h"

/* The parts of a texel. */
enum {
    WEATHER_MOISTURE, /* about 0 to 1 */
    WEATHER_WARMTH,   /* Celsius, besides what latitude and height give */
    WEATHER_SUMMER    /* Celsius that summer adds to the year's mean */
};

planet_status weather_build(raster *out, const ground *land, const stage_context *context);

#endif
