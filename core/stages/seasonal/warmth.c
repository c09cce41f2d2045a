/* Low air takes on the temperature of the land or sea under it, and the wind carries that on. So
 * coasts that face the wind are mild, and the middle of a continent is not. Dry ground heats more
 * than ground that is shaded by rain cloud and cooled by its own water. */
#include "core/stages/seasonal/model.h"

/* What the land would come to, far from any sea. */
static inline float inland_warmth(const model *self, cell c, int m) {
    float land = self->bands.land[c.row][m], sun = limited(self->bands.sun[c.row][m], 4);
    float rain = self->soil[c.at][m], wet = rain / (rain + fitted.cooling_rain);
    float snow = self->setting.water *
                 frozen_share(0.3F * (self->air[c.at][m] - fitted.lapse * self->height[c.at] -
                                      self->ice_sheet[c.row]));
    float own = land + fitted.inland_gain * (land - self->bands.air[c.row][m]);
    return own +
           air_presence(self->setting.pressure) *
               (sun * (fitted.dry_heating - fitted.snow_cooling * snow - fitted.wet_cooling * wet) +
                fitted.dry_warmth * (1 - wet));
}

void warmth_update(model *restrict self, int sweeps) {
    /* Thin air carries no heat to speak of. */
    float thin = 1 / (air_presence(self->setting.pressure) + 0.01F);
    EACH_CELL(self, c) {
        float land = self->land[c.at];
        float to_land =
            thin * land * fitted.land_coupling * (1 + fitted.barrier * self->height[c.at]);
        EACH_MONTH(m) {
            float sea = self->sea[c.at][m];
            float to_sea = thin * (1 - land) *
                           mix(fitted.sea_coupling, fitted.ice_coupling, frozen_share(sea));
            self->ground[c.at][m] = inland_warmth(self, c, m);
            self->sums.loss[c.at][m] = to_land + to_sea;
            self->sums.gain[c.at][m] = to_land * self->ground[c.at][m] + to_sea * sea;
        }
    }
    transport(self, (carriage){&self->wind, fitted.heat_speed, fitted.heat_spread, 0, 0}, sweeps,
              self->air);
    EACH_CELL(self, c) {
        EACH_MONTH(m) {
            self->ground[c.at][m] =
                mix(self->air[c.at][m], self->ground[c.at][m], fitted.ground_share);
        }
    }
}
