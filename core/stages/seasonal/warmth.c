/* Low air takes on the temperature of the land or sea under it, and the wind carries that on. So
 * coasts that face the wind are mild, and the middle of a continent is not. Dry ground heats more
 * than ground that is shaded by rain cloud and cooled by its own water. Frozen sea is like land
 * that cannot warm past its melting. */
#include "core/stages/seasonal/model.h"

/* Millimetres a day that make ground half wet. */
#define COOLING_RAIN 2.0F

/* Celsius by which an ice sheet is colder than other land or its melting, and its thickness. */
#define ICE_SHEET_CHILL 7.0F
#define ICE_SHEET_KM 2.0F

/* Of low air to open and frozen sea, per day. */
#define SEA_COUPLING 2.0F
#define ICE_COUPLING 0.5F

/* By storms, in square kilometres a second. */
#define HEAT_SPREAD 1.0F

/* Of the land's own temperature in the air on it. */
#define GROUND_SHARE 0.3F

/* What the land would come to, far from any sea. */
static inline float inland_warmth(const model *self, cell c, int m) {
    float land = self->bands.land[c.row][m], sun = limited(self->bands.sun[c.row][m], SUN_LIMIT);
    float rain = self->soil[c.at][m], wet = rain / (rain + COOLING_RAIN);
    float snow = self->setting.water *
                 frozen_share(0.3F * (self->air[c.at][m] - EARTH_LAPSE * self->height[c.at]));
    float bare =
        sun * (fitted.dry_heating - fitted.wet_cooling * wet) + fitted.dry_warmth * (1 - wet);
    float own = land + fitted.inland_gain * (land - self->bands.air[c.row][m]) +
                air_presence(self->setting.pressure) * mix(bare, fitted.snow_warmth, snow);
    return mix(own, -positive(-own) - ICE_SHEET_CHILL, self->ice_sheet[c.row]);
}

void warmth_update(model *restrict self, int sweeps) {
    /* Thin air carries no heat to speak of. */
    float thin = 1 / (air_presence(self->setting.pressure) + 0.01F);
    EACH_CELL(self, c) {
        float land = self->land[c.at], sea = thin * (1 - land);
        /* An ice sheet is as a plateau. */
        float high = self->height[c.at] + ICE_SHEET_KM * self->ice_sheet[c.row],
              to_land = thin * land * fitted.land_coupling * (1 + fitted.barrier * high);
        EACH_MONTH(m) {
            float frozen = frozen_share(sea_skin(self, c.at, m)),
                  inland = inland_warmth(self, c, m);
            float to_sea = sea * SEA_COUPLING * (1 - frozen), to_ice = sea * ICE_COUPLING * frozen;
            self->ground[c.at][m] = inland;
            self->sums.loss[c.at][m] = to_land + to_sea + to_ice;
            self->sums.gain[c.at][m] =
                to_land * inland + to_sea * self->sea[c.at][m] - to_ice * positive(-inland);
        }
    }
    transport(self, (carriage){&self->wind, fitted.heat_speed, HEAT_SPREAD, 0, 0}, sweeps,
              self->air);
    EACH_CELL(self, c) {
        EACH_MONTH(m) {
            self->ground[c.at][m] = mix(self->air[c.at][m], self->ground[c.at][m], GROUND_SHARE);
        }
    }
}
