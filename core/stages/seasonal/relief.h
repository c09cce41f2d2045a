/* The land's height on a grid finer than the model's, and the rain that it draws and withholds. */
#ifndef CORE_STAGES_SEASONAL_RELIEF_H
#define CORE_STAGES_SEASONAL_RELIEF_H

#include "core/stages/seasonal/chart.h"
#include "core/stages/seasonal/model.h"
#include "core/stages/terrain/ground.h"

/* Fine cells along each side of one of the model's. */
enum { FINE = 3, FINE_ROWS = FINE * ROWS, FINE_COLUMNS = FINE * COLUMNS };

enum { HALF_ROW = FINE_COLUMNS / 2 };
_Static_assert((int)HALF_ROW <= (int)BATCH, "half a row is one batch");

/* Added to the logarithm of the rain for each kilometre over the ground round about, up to so many
 * kilometres. */
#define UPLAND_RAIN 0.1F
#define UPLAND_LIMIT 2

typedef struct relief {
    float height[FINE_ROWS][FINE_COLUMNS]; /* kilometres; 0 at sea */
    float land[FINE_ROWS][FINE_COLUMNS];   /* its share */
    float wander[FINE_ROWS][FINE_COLUMNS]; /* degrees by which the seed moves the belts */
} relief;

planet_status relief_survey(relief *self, const ground *land, const fractal *wander,
                            const chart_frame *frame, const planet_runner *runner);

/* Sets the model's columns, land and height. */
void relief_coarsen(const relief *self, model *out);

/* The channels of `weather`: metres a second of the wind that brings the rain, and the region's
 * mean kilometres. */
enum { WEATHER_EAST, WEATHER_NORTH, WEATHER_HEIGHT };

/* The factor on a fine cell's rain. */
float relief_rain(const relief *self, int row, int column, float narrowing, float4 weather);

#endif
