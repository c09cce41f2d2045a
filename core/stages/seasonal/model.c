/* The energy balance gives each band its seasons. From those, warmth, winds, currents and rain are
 * each worked out from the others in turn, a fixed number of times. */
#include "core/stages/seasonal/model.h"

#include "core/foundations/base/threshold.h"

/* Millimetres a day on the land, until the rain is known. */
#define FIRST_RAIN 1.5F

/* The year's sun, where Earth's mean is 1 and its poles have a half, and its Celsius on land. */
static const threshold ice_sheet_sun = {0.555F, 0.51F}, ice_sheet_year = {0, -8};

static void measure_bands(model *self) {
    for (int row = 0; row < ROWS; row++) {
        double sine, cosine;
        sin_cos_degrees(row_latitude(row), &sine, &cosine);
        self->sine[row] = (float)sine;
        self->cosine[row] = (float)cosine;
        self->turning[row] = self->setting.locked ? 0 : (float)sine;
        self->narrowing[row] = 1 / max_f((float)cosine, 0.3F);
        float land = 0, height = 0;
        for (int at = row * self->columns; at < (row + 1) * self->columns; at++) {
            land += self->land[at];
            height += self->height[at];
        }
        self->setting.land[row] = land / (float)self->columns;
        self->setting.height[row] = height / (land + 1e-3F);
    }
}

/* Where the sun is this weak and the year freezing, snow piles up into ice that outlasts the
 * summer. */
static void find_ice_sheets(model *self) {
    for (int row = 0; row < ROWS; row++) {
        float sun = 0, celsius = 0;
        for (int m = 0; m < MONTHS; m++) {
            sun += self->bands.sun[row][m] / MONTHS;
            celsius += self->bands.land[row][m] / MONTHS;
        }
        self->ice_sheet[row] = self->setting.water * smooth_past(ice_sheet_sun, sun) *
                               smooth_past(ice_sheet_year, celsius);
    }
}

static void guess(model *self) {
    EACH_CELL(self, c) {
        EACH_MONTH(m) {
            self->air[c.at][m] = self->bands.air[c.row][m];
            self->sea[c.at][m] = self->bands.sea[c.row][m];
            self->soil[c.at][m] = FIRST_RAIN * self->setting.water;
            self->sea_warmth[c.at][m] = self->heat_low[c.at][m] = self->gyres[c.at][m] = 0;
            self->wind.east[c.at][m] = self->wind.north[c.at][m] = 0;
        }
    }
    self->has_rained = false;
}

void model_solve(model *self) {
    measure_bands(self);
    energy_balance(&self->setting, &self->bands);
    find_ice_sheets(self);
    guess(self);
    warmth_update(self, 2);
    winds_update(self);
    currents_update(self);
    warmth_update(self, 3);
    winds_update(self);
    rain_update(self, 3);
    warmth_update(self, 2);
    winds_update(self);
    rain_update(self, 3);
    warmth_update(self, 2);
}
