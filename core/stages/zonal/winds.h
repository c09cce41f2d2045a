/* How much of the sea's moisture the air still holds, for winds from the east and from the west. */
#ifndef CORE_STAGES_ZONAL_WINDS_H
#define CORE_STAGES_ZONAL_WINDS_H

#include "core/foundations/base/color.h"
#include "core/stages/terrain/ground.h"

enum { WIND_COLUMNS = 256, WIND_ROWS = 128 };

/* The parts of a sample. */
enum {
    WIND_EAST_SUPPLY, /* 1 over open sea, falling inland and over ranges */
    WIND_WEST_SUPPLY,
    WIND_EAST_LIFT, /* -1 in the lee of high ground to 1 where the air is forced up it */
    WIND_WEST_LIFT
};

/* Equirectangular, by column from the date line and then by row from the north. */
typedef struct wind_map {
    float kilometres[WIND_COLUMNS][WIND_ROWS]; /* of the ground; negative under the sea */
    float parts[4][WIND_COLUMNS][WIND_ROWS];
} wind_map;

planet_status winds_blow(wind_map *self, const ground *land, const planet_runner *runner);
float4 winds_sample(const wind_map *self, double lat, double lon);

#endif
