/* The wind's curl drives Stommel's gyres, which crowd against the west side of each ocean, and the
 * wind drags the surface along besides. Water that comes from nearer the equator is warm for its
 * band. Where the trades part it along the equator, cold water wells up. */
#include "core/foundations/base/threshold.h"
#include "core/stages/seasonal/model.h"

/* The speed at which the spin moves vorticity west, and the friction that spreads it: their ratio
 * is the width of a western current, 200 km. */
#define WESTWARD 10.0F
#define BOTTOM_FRICTION 2.0F

/* Per day: how firmly land stops the gyres, and how open sea does. */
#define LAND_DRAG 60.0F
#define SEA_DRAG 0.02F

/* Metres a second of current for one of wind, and for a step in the stream function. */
#define DRIFT 0.012F
#define GYRE_SPEED 0.03F

/* The share of its extra warmth that the sea loses in a day, and the square kilometres a second by
 * which eddies spread it. */
#define FORGETTING 0.03F
#define EDDY_SPREAD 0.02F

/* Water wells up within this sine of the latitude, under a sea of so many Celsius. */
#define WELLING_WIDTH 0.08F
static const threshold warm_sea = {5, 25};

/* Degrees by which a sea can differ from its band. */
#define WARMTH_LIMIT 14

/* Water sinks within so many degrees of freezing, where it is open for so many rows each way, and
 * between lands. A band counts as having this share of land besides its own. */
#define SINKING_SPAN 14.0F
enum { OPEN_ROWS = 3 };
#define OPEN_SINKING 0.1F

enum { GYRE_SWEEPS = 8, WARMTH_SWEEPS = 4 };

/* The sea answers to the wind of the whole year more than to the month's. */
static inline void steady(const float *restrict wind, float *restrict out) {
    float mean = 0;
    for (int m = 0; m < MONTHS; m++)
        mean += wind[m] * (1.0F / MONTHS);
    EACH_MONTH(m) {
        out[m] = mix(mean, wind[m], 0.3F);
    }
}

static void turn_gyres(model *restrict self) {
    EACH_CELL(self, c) {
        float land = self->land[c.at], narrowing = self->narrowing[c.row];
        float westward = self->setting.locked ? 0 : -WESTWARD * self->cosine[c.row];
        monthly curl;
        EACH_MONTH(m) {
            curl[m] = (self->wind.north[c.east][m] - self->wind.north[c.west][m]) * narrowing -
                      (self->wind.east[c.north][m] - self->wind.east[c.south][m]);
            self->sums.loss[c.at][m] = SEA_DRAG + LAND_DRAG * land * land * land;
            self->current.east[c.at][m] = westward;
            self->current.north[c.at][m] = 0;
        }
        steady(curl, self->sums.gain[c.at]);
    }
    transport(self, (carriage){&self->current, 1, BOTTOM_FRICTION, 0, 0}, GYRE_SWEEPS, self->gyres);
    EACH_CELL(self, c) {
        float sea = 1 - self->land[c.at], narrowing = self->narrowing[c.row];
        EACH_MONTH(m) {
            float east = self->gyres[c.north][m] - self->gyres[c.south][m],
                  north = (self->gyres[c.west][m] - self->gyres[c.east][m]) * narrowing;
            self->current.east[c.at][m] =
                sea * (GYRE_SPEED * east + DRIFT * self->wind.east[c.at][m]);
            self->current.north[c.at][m] =
                sea * (GYRE_SPEED * north + DRIFT * self->wind.north[c.at][m]);
        }
    }
}

/* The share of the way north and south of a cell that is open to deep water. */
static float openness(const model *self, cell c) {
    float open = 1;
    for (int row = max_i(c.row - OPEN_ROWS, 0); row <= min_i(c.row + OPEN_ROWS, ROWS - 1); row++)
        open *= 1 - 0.5F * self->land[row * self->columns + c.column];
    return open;
}

static void carry_warmth(model *restrict self) {
    EACH_CELL(self, c) {
        const float *south = self->bands.sea[max_i(c.row - 1, 0)],
                    *north = self->bands.sea[min_i(c.row + 1, ROWS - 1)];
        float sea = 1 - self->land[c.at], fall = 0, mean = 0;
        for (int m = 0; m < MONTHS; m++) {
            fall += (south[m] - north[m]) * (1.0F / MONTHS);
            mean += self->bands.sea[c.row][m] * (1.0F / MONTHS);
        }
        /* Only a warm sea has colder water under it. Only a cold one sinks and draws in more. */
        float welling = self->setting.locked
                            ? 0
                            : smooth_past(warm_sea, mean) * bell(self->sine[c.row] / WELLING_WIDTH),
              sinking = bell(mean / SINKING_SPAN) * (OPEN_SINKING + self->setting.land[c.row]) *
                        openness(self, c) * self->setting.water;
        EACH_MONTH(m) {
            float trades = positive(-self->wind.east[c.at][m]);
            self->sums.loss[c.at][m] = FORGETTING * (sea + 0.02F);
            self->sums.gain[c.at][m] =
                fitted.current_heat * self->current.north[c.at][m] * fall +
                sea * (fitted.sinking_heat * sinking - fitted.upwelling * welling * trades);
        }
    }
    transport(self, (carriage){&self->current, 1, EDDY_SPREAD, 0, 0}, WARMTH_SWEEPS,
              self->sea_warmth);
    float air = air_presence(self->setting.pressure);
    EACH_CELL(self, c) {
        EACH_MONTH(m) {
            self->sea_warmth[c.at][m] = air * limited(self->sea_warmth[c.at][m], WARMTH_LIMIT);
            self->sea[c.at][m] = self->bands.sea[c.row][m] + self->sea_warmth[c.at][m];
        }
    }
}

void currents_update(model *self) {
    turn_gyres(self);
    carry_warmth(self);
}
