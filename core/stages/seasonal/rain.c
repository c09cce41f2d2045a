/* A budget for the water in each column of air. The sea evaporates into it, the land gives back
 * some of its rain, and the wind carries it and piles it up. It falls steeply faster as the air
 * nears saturation, and faster where air rises: in the belts, in lows and over warm water.
 * Mountains cool it and wring it out, which leaves their lee dry. */
#include "core/stages/seasonal/model.h"

/* Millimetres in a saturated column at 0 Celsius. Heat beyond the limit adds no more. */
#define VAPOUR_AT_FREEZING 11.0F
#define VAPOUR_HEAT_LIMIT 90.0F

/* Celsius of that capacity lost in a kilometre. */
#define WRINGING 0.5F

/* The share of the air's thirst that open sea meets in a day. */
#define EVAPORATION 0.25F

/* The share of its rain that land can give back, the millimetres a day that lakes and ground water
 * add, and the share of last month's rain in the soil's. */
#define RECYCLING 0.9F
#define SEEPAGE 0.05F
#define SOIL_MEMORY 0.15F

/* Square kilometres a second, the share of them that is left to storms, and how much a kilometre of
 * height holds vapour back. */
#define VAPOUR_SPREAD 2.5F
#define STORM_MIXING 0.85F
#define BLOCKING 0.3F

/* Per day, for each of up to so many metres a second of difference across two cells. */
#define PER_CONVERGENCE (43.2F / CELL_KM)
#define CONVERGENCE_LIMIT 4

/* Millimetres a day: the most that falls, and what land can give back below so many Celsius. */
#define HEAVIEST_RAIN 40
#define LEAST_THIRST 0.05F
#define THIRST_FROM (-5)

static inline float saturation(float celsius) {
    return VAPOUR_AT_FREEZING * growth(fitted.vapour_growth * limited(celsius, VAPOUR_HEAT_LIMIT));
}

/* 1 in a continent, and below 0 on an island, where sea breezes meet and rise. */
static float mainland(const model *self, cell c) {
    const float *row = &self->land[c.row * self->columns];
    float land = 0;
    for (int away = 2; away <= 4; away += 2)
        land += row[(c.column + away) % self->columns] +
                row[(c.column + COLUMNS - away) % self->columns];
    return (land - 1) / 3;
}

/* What does not depend on the vapour itself. */
static void prepare(model *restrict self) {
    EACH_CELL(self, c) {
        float land = self->land[c.at], height = self->height[c.at],
              narrowing = self->narrowing[c.row];
        float outside_tropics = fabsf(self->turning[c.row]), inland = mainland(self, c);
        EACH_MONTH(m) {
            float converging =
                (self->wind.east[c.west][m] - self->wind.east[c.east][m]) * narrowing +
                self->wind.north[c.south][m] - self->wind.north[c.north][m];
            float sun = limited(self->bands.sun[c.row][m], SUN_LIMIT) - 1;
            self->converging[c.at][m] = PER_CONVERGENCE * limited(converging, CONVERGENCE_LIMIT);
            self->lift[c.at][m] +=
                fitted.warm_sea_lift * self->sea_warmth[c.at][m] * (1 - outside_tropics) +
                fitted.height_lift * height + fitted.land_lift * land * inland -
                fitted.summer_calm * sun * outside_tropics;
            self->capacity[c.at][m] = saturation(self->air[c.at][m] - WRINGING * height);
        }
    }
}

/* The share of the vapour that falls in a day. */
static inline float falling(const model *self, int at, int m, float humidity) {
    return fitted.rain_rate *
           growth(limited(self->lift[at][m], 6) + fitted.rain_steepness * (humidity - 0.7F));
}

static inline float humidity_at(const model *self, int at, int m) {
    return limited(self->vapour[at][m] / self->capacity[at][m], 1.5F);
}

/* One step of Newton's method. */
static void balance_vapour(model *restrict self) {
    float water = self->setting.water;
    EACH_CELL(self, c) {
        float land = self->land[c.at];
        EACH_MONTH(m) {
            float drying = EVAPORATION * (1 - land) * (1 - frozen_share(sea_skin(self, c.at, m)));
            float vapour = self->vapour[c.at][m], humidity = humidity_at(self, c.at, m);
            float rate = falling(self, c.at, m, humidity),
                  steeper = rate * fitted.rain_steepness * humidity;
            float thirst =
                LEAST_THIRST + fitted.thirst * positive(self->ground[c.at][m] - THIRST_FROM);
            float returned = limited(RECYCLING * self->soil[c.at][m] + water * SEEPAGE, thirst);
            float converging = self->converging[c.at][m];
            self->sums.loss[c.at][m] = rate + steeper + drying + positive(-converging);
            self->sums.gain[c.at][m] = (steeper + positive(converging)) * vapour +
                                       drying * saturation(self->sea[c.at][m]) + land * returned;
        }
    }
    transport(self,
              (carriage){&self->wind, fitted.vapour_speed, VAPOUR_SPREAD, STORM_MIXING, BLOCKING},
              2, self->vapour);
}

static void let_fall(model *restrict self) {
    EACH_CELL(self, c) {
        float rain[MONTHS + 1];
        EACH_MONTH(m) {
            rain[m + 1] = self->rain[c.at][m] =
                limited(self->vapour[c.at][m] * falling(self, c.at, m, humidity_at(self, c.at, m)),
                        HEAVIEST_RAIN);
        }
        rain[0] = rain[MONTHS];
        EACH_MONTH(m) {
            self->soil[c.at][m] = mix(rain[m + 1], rain[m], SOIL_MEMORY);
        }
    }
}

void rain_update(model *self, int rounds) {
    prepare(self);
    if (!self->has_rained)
        EACH_CELL(self, c) {
            EACH_MONTH(m) {
                self->vapour[c.at][m] = 0.6F * self->setting.water * self->capacity[c.at][m];
            }
        }
    self->has_rained = true;
    for (int round = 0; round < rounds; round++) {
        balance_vapour(self);
        let_fall(self);
    }
}
