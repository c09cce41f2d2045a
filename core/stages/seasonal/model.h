/* The year on a coarse grid of latitude and longitude, while it is being worked out. The grid's
 * east is the way that the planet spins, and a locked planet has the grid's north under its star.
 * Each value is held for all twelve months, which are solved side by side. */
#ifndef CORE_STAGES_SEASONAL_MODEL_H
#define CORE_STAGES_SEASONAL_MODEL_H

#include "core/stages/seasonal/curves.h"
#include "core/stages/seasonal/energy.h"
#include "core/stages/seasonal/fitted.h"

enum { COLUMNS = 2 * ROWS, CELLS = ROWS * COLUMNS };

/* Of a cell from south to north, at Earth's size. */
#define CELL_KM (20015.0F / ROWS)

/* Of Earth's mean sunlight: more than this warms no ground and calms no summer further. */
#define SUN_LIMIT 4

/* A steady state of: carried by the flow + spread = gain - loss x value. Rates are per day. */
typedef struct budget {
    monthly gain[CELLS], loss[CELLS];
    struct exchange {
        monthly west, east, south, north, own;
    } weights[CELLS];
} budget;

/* Metres a second. */
typedef struct flow {
    monthly east[CELLS], north[CELLS];
} flow;

typedef struct model {
    int columns; /* COLUMNS, or fewer where the surface is the same all round */
    energy_setting setting;
    energy_bands bands;
    float sine[ROWS], cosine[ROWS];
    float turning[ROWS];              /* the Coriolis force, where Earth's poles have 1 and -1 */
    float ice_sheet[ROWS];            /* the share of the land that may lie under old ice */
    float narrowing[ROWS];            /* a cell's height over its width, within reason */
    float land[CELLS], height[CELLS]; /* its share, and the surface's mean kilometres */

    monthly air[CELLS], ground[CELLS];      /* Celsius at sea level: low air, and the air on land */
    monthly sea[CELLS];                     /* Celsius of its surface */
    monthly sea_warmth[CELLS];              /* Celsius over the band's sea */
    monthly heat_low[CELLS];                /* Celsius by which a region is warmer than its band */
    monthly lift[CELLS];                    /* the logarithm of how readily vapour falls */
    monthly converging[CELLS];              /* the share of the air that flows in, in a day */
    monthly vapour[CELLS], capacity[CELLS]; /* millimetres: held, and when saturated */
    monthly rain[CELLS];                    /* millimetres a day */
    monthly soil[CELLS];                    /* the same, as the ground remembers it */
    monthly gyres[CELLS];                   /* the currents' stream function */
    flow wind, current;
    bool has_rained;
    budget sums;
} model;

/* A cell and its neighbours. Beyond a pole is the cell itself. */
typedef struct cell {
    int row, column, at, west, east, south, north;
} cell;

static inline cell cell_at(const model *self, int row, int column) {
    int columns = self->columns, at = row * columns + column;
    return (cell){row,
                  column,
                  at,
                  column > 0 ? at - 1 : at + columns - 1,
                  column + 1 < columns ? at + 1 : at + 1 - columns,
                  row > 0 ? at - columns : at,
                  row + 1 < ROWS ? at + columns : at};
}

static inline cell cell_after(const model *self, cell last) {
    bool wraps = last.column + 1 == self->columns;
    return cell_at(self, last.row + wraps, wraps ? 0 : last.column + 1);
}

#define EACH_CELL(self, name) \
    for (cell name = cell_at(self, 0, 0); (name).row < ROWS; (name) = cell_after(self, name))

/* The months are independent, and unrolling them first would keep GCC from vectorising. */
#define EACH_MONTH(name) _Pragma("GCC unroll 3") for (int(name) = 0; (name) < MONTHS; (name)++)

static inline float frozen_share(float celsius) {
    const float half_frozen = -2, span = 4; /* Celsius */
    float cold = limited(-1 / span * (celsius - half_frozen), 1);
    return 0.5F + 0.25F * cold * (3 - cold * cold);
}

/* Celsius. A cold wind freezes a sea that would else stay open. */
static inline float sea_skin(const model *self, int at, int month) {
    return mix(self->sea[at][month], self->air[at][month], 0.15F);
}

/* How something moves. */
typedef struct carriage {
    const flow *carrier; /* may be NULL */
    float speed;         /* over the carrier's */
    float spread;        /* a diffusivity, in square kilometres a second */
    float storms;   /* the share of that which is left to storms, and is missing at the equator */
    float blocking; /* by a kilometre of height */
} carriage;

/* Brings `values` nearer to the steady state of self->sums. */
void transport(model *self, carriage by, int sweeps, monthly *values);

/* Each improves its part of the year from the others. */
void warmth_update(model *self, int sweeps);
void winds_update(model *self);
void currents_update(model *self);
void rain_update(model *self, int rounds);

/* Runs them all, given the setting, the columns, the land and its height. */
void model_solve(model *self);

#endif
