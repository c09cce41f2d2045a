/* The wind's curl drives Stommel's gyres, which crowd against the west side of each ocean, and the
 * wind drags the surface along besides. Water that comes from nearer the equator is warm for its
 * band. Where the wind drives it off a coast, cold water wells up. */
#include "core/stages/seasonal/model.h"

/* The speed at which the spin moves vorticity west, and the friction that spreads it: their ratio
 * is the width of a western current, 200 km. */
#define WESTWARD 10.0F
#define BOTTOM_FRICTION 2.0F

/* Per day: how firmly land stops the gyres, and how open sea does. */
#define LAND_DRAG 60.0F
#define SEA_DRAG 0.02F

/* Metres a second of current for one of wind. */
#define DRIFT 0.012F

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
    transport(self, (carriage){&self->current, 1, BOTTOM_FRICTION, 0, 0}, 8, self->gyres);
    EACH_CELL(self, c) {
        float sea = 1 - self->land[c.at], narrowing = self->narrowing[c.row];
        EACH_MONTH(m) {
            float east = self->gyres[c.north][m] - self->gyres[c.south][m],
                  north = (self->gyres[c.west][m] - self->gyres[c.east][m]) * narrowing;
            self->current.east[c.at][m] =
                sea * (fitted.gyres * east + DRIFT * self->wind.east[c.at][m]);
            self->current.north[c.at][m] =
                sea * (fitted.gyres * north + DRIFT * self->wind.north[c.at][m]);
        }
    }
}

/* The share of the air over each cell that has lately been over land. */
static void find_shelter(model *restrict self) {
    EACH_CELL(self, c) {
        EACH_MONTH(m) {
            self->shelter[c.at][m] = self->land[c.at];
            self->sums.gain[c.at][m] = fitted.shelter_rate * self->land[c.at];
            self->sums.loss[c.at][m] = fitted.shelter_rate;
        }
    }
    transport(self, (carriage){&self->wind, 1, fitted.shelter_spread, 0, 0}, 2, self->shelter);
}

/* Ice keeps the water's heat in, and its surface cools as the land's does. */
static inline float sea_surface(const model *self, cell c, int m) {
    float water = self->bands.sea[c.row][m] + self->sea_warmth[c.at][m],
          land = self->bands.land[c.row][m];
    return water - fitted.ice_chill * frozen_share(water + 4) * positive(water - land);
}

static void carry_warmth(model *restrict self) {
    EACH_CELL(self, c) {
        const float *south = self->bands.sea[max_i(c.row - 1, 0)],
                    *north = self->bands.sea[min_i(c.row + 1, ROWS - 1)];
        float sea = 1 - self->land[c.at], turning = self->turning[c.row];
        float coast_x = (self->land[c.east] - self->land[c.west]) * self->narrowing[c.row],
              coast_y = self->land[c.north] - self->land[c.south];
        float aside = turning / (0.05F + turning * turning), fall = 0, mean = 0;
        for (int m = 0; m < MONTHS; m++) {
            fall += (south[m] - north[m]) * (1.0F / MONTHS);
            mean += self->bands.sea[c.row][m] * (1.0F / MONTHS);
        }
        /* Only a warm sea has colder water under it, and only a cold one sinks and draws in more.
         * Little of that reaches the lee of a continent.
         */
        float layered = smoothstep(5, 25, mean),
              sinking = bell(mean / fitted.sinking_span) *
                        (fitted.open_sinking + self->setting.land[c.row]) * self->setting.water;
        EACH_MONTH(m) {
            float offshore =
                aside * (self->wind.east[c.at][m] * coast_y - self->wind.north[c.at][m] * coast_x);
            float open = 1 - self->shelter[c.at][m];
            self->sums.loss[c.at][m] = fitted.sea_forgetting * (sea + 0.02F);
            self->sums.gain[c.at][m] = fitted.current_heat * self->current.north[c.at][m] * fall +
                                       sea * (sinking * open * open * fitted.sinking_heat -
                                              fitted.upwelling * layered * positive(offshore));
        }
    }
    transport(self, (carriage){&self->current, fitted.current_reach, fitted.sea_spread, 0, 0}, 4,
              self->sea_warmth);
    float air = air_presence(self->setting.pressure);
    EACH_CELL(self, c) {
        EACH_MONTH(m) {
            self->sea_warmth[c.at][m] = air * limited(self->sea_warmth[c.at][m], 14);
            self->sea[c.at][m] = sea_surface(self, c, m);
        }
    }
}

void currents_update(model *self) {
    turn_gyres(self);
    find_shelter(self);
    carry_warmth(self);
}
