/* The trades blow into a rain belt that follows the warmest latitude at each longitude, deserts
 * aside. The subtropics get no lift, and the westerlies and their storms lie beyond. On top of
 * those belts, warm regions make lows and cold ones highs; the spin turns the wind round them and
 * friction turns it inward, which gives monsoons. On a locked planet the air simply flows in under
 * the star. */
#include <string.h>

#include "core/stages/seasonal/model.h"

/* Metres a second at their strongest, and degrees of latitude. */
#define TRADES 5.0F
#define WESTERLIES 8.0F
#define TRADES_WIDTH 22.0F
#define WESTERLIES_WIDTH 15.0F

/* The rain belt is this much wider over land. */
#define LAND_WIDENING 0.5F

/* Millimetres a day in the soil. Land with less than the first repels the rain belt, and more than
 * the second draws it no further. */
#define DESERT_RAIN 3.0F
#define DRENCHING_RAIN 4.0F

/* Degrees of warmth beyond which a low grows no deeper, and the square kilometres a second that
 * smooth it. */
#define DEEPEST_LOW 24.0F
#define LOW_SPREAD 8.0F

/* Against the Coriolis force at a pole. */
#define FRICTION 0.4F

/* Metres a second, towards a locked planet's star, and the lift of the air under it. */
#define INFLOW 2.2F
#define STAR_LIFT 3.0F

/* Of the rain belt's latitude, round the planet. */
enum { SMOOTHING_PASSES = 6 };

typedef struct belts {
    monthly rain_at[COLUMNS]; /* the rain belt's latitude */
    monthly shift;            /* its mean, by which the other belts move too */
} belts;

static void band_mean(const model *self, int row, const monthly *values, float *restrict out) {
    float share = 1 / (float)self->columns;
    memset(out, 0, sizeof(monthly));
    for (int at = row * self->columns; at < (row + 1) * self->columns; at++)
        EACH_MONTH(m) {
            out[m] += share * values[at][m];
        }
}

static void find_heat_lows(model *restrict self) {
    for (int row = 0; row < ROWS; row++) {
        monthly mean;
        band_mean(self, row, (const monthly *)self->air, mean);
        for (int at = row * self->columns; at < (row + 1) * self->columns; at++)
            EACH_MONTH(m) {
                self->sums.gain[at][m] = limited(self->air[at][m] - mean[m], DEEPEST_LOW);
                self->sums.loss[at][m] = 1;
            }
    }
    transport(self, (carriage){NULL, 0, LOW_SPREAD, 0, 0}, 2, self->heat_low);
}

static void smooth_round(const model *self, monthly *values) {
    monthly before[COLUMNS];
    memcpy(before, values, (size_t)self->columns * sizeof *before);
    for (int column = 0; column < self->columns; column++) {
        const cell c = cell_at(self, 0, column);
        EACH_MONTH(m) {
            values[column][m] =
                (before[c.west][m] + before[column][m] + before[c.east][m]) * (1.0F / 3);
        }
    }
}

static void place_belts(const model *restrict self, belts *restrict out) {
    monthly total[COLUMNS] = {0};
    memset(out, 0, sizeof *out);
    EACH_CELL(self, c) {
        float lat = row_latitude(c.row), near = bell(lat / fitted.belt_range);
        if (near == 0)
            continue;
        EACH_MONTH(m) {
            float wet = limited(self->soil[c.at][m], DRENCHING_RAIN) - DESERT_RAIN,
                  excess = self->air[c.at][m] - self->bands.air[ROWS / 2][m] +
                           fitted.wet_pull * self->land[c.at] * wet;
            float pull = near * growth(limited(excess * fitted.belt_pull, 12));
            total[c.column][m] += pull;
            out->rain_at[c.column][m] += pull * lat;
        }
    }
    for (int column = 0; column < self->columns; column++)
        EACH_MONTH(m) {
            out->rain_at[column][m] /= total[column][m];
            out->shift[m] += out->rain_at[column][m] / (float)self->columns;
        }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++)
        smooth_round(self, out->rain_at);
}

static void blow_in_belts(model *restrict self) {
    belts at;
    place_belts(self, &at);
    for (int row = 0; row < ROWS; row++) {
        float lat = row_latitude(row), turning = self->turning[row];
        monthly east, lift;
        EACH_MONTH(m) {
            float out = fabsf(lat - at.shift[m]),
                  westerly = bell((out - fitted.westerlies_at) / WESTERLIES_WIDTH);
            east[m] = WESTERLIES * westerly - TRADES * bell(out / TRADES_WIDTH);
            lift[m] = fitted.storm_lift * bell((out - fitted.westerlies_at) / fitted.storms_width);
        }
        for (int column = 0, i = row * self->columns; column < self->columns; column++, i++) {
            float width = fitted.belt_width * (1 + LAND_WIDENING * self->land[i]);
            EACH_MONTH(m) {
                float off = lat - at.rain_at[column][m], reach = off / fitted.inflow_width;
                float inflow = -fitted.inflow * reach * bell(reach);
                self->wind.east[i][m] = east[m] + turning * inflow;
                self->wind.north[i][m] = inflow;
                self->lift[i][m] = lift[m] + fitted.belt_lift * bell(off / width);
            }
        }
    }
}

static void blow_to_the_star(model *self) {
    EACH_CELL(self, c) {
        float height = self->sine[c.row];
        EACH_MONTH(m) {
            self->wind.east[c.at][m] = 0;
            self->wind.north[c.at][m] = INFLOW * self->cosine[c.row] * soft_step(3 * height + 1);
            self->lift[c.at][m] = STAR_LIFT * soft_step(3 * height);
        }
    }
}

static void blow_round_lows(model *restrict self) {
    EACH_CELL(self, c) {
        float turning = self->turning[c.row], narrowing = self->narrowing[c.row];
        float friction = self->setting.locked ? 1 : FRICTION;
        float gain = fitted.low_wind / (friction * friction + turning * turning);
        EACH_MONTH(m) {
            float x = (self->heat_low[c.east][m] - self->heat_low[c.west][m]) * narrowing,
                  y = self->heat_low[c.north][m] - self->heat_low[c.south][m];
            float north = gain * (friction * y - turning * x);
            self->wind.east[c.at][m] += gain * (friction * x + turning * y);
            self->wind.north[c.at][m] += north;
            self->lift[c.at][m] += fitted.low_lift * self->heat_low[c.at][m];
        }
    }
}

void winds_update(model *self) {
    find_heat_lows(self);
    (self->setting.locked ? blow_to_the_star : blow_in_belts)(self);
    blow_round_lows(self);
}
