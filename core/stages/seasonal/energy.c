/* Each band has a patch of land and one of sea. Both take in sunlight, less what cloud and ice
 * reflect, and radiate through a grey atmosphere that thickens with pressure and with vapour. They
 * trade heat with the band's air, which spreads it to the next bands. Land stores little heat and
 * the sea much, until it freezes over. Months are stepped through until the year repeats. */
#include "core/stages/seasonal/energy.h"

#include "core/stages/seasonal/curves.h"
#include "core/stages/seasonal/fitted.h"

/* Watts a square metre: Earth's mean sunlight, and the heat from below that warms endless night. */
#define MEAN_SUNLIGHT 340.0F
#define INNER_HEAT 2.0F
#define STEFAN_BOLTZMANN 5.67e-8F

/* Kelvins of an Earth with no greenhouse, which the first guess is scaled from. */
#define BARE_EARTH 255

/* Celsius, and the most degrees that the sea loses besides in the step in which it freezes. */
#define SEA_FREEZES (-1.8F)
#define FREEZING_STEP 10

/* Of bare rock; of land and sea under Earth's clouds; and what snow and ice add to that. */
#define ROCK_ALBEDO 0.14F
#define ALBEDO 0.27F
#define ICE_ALBEDO 0.18F

/* The Celsius at which half of the snow shows, and the degrees over which it comes. */
#define SNOW_AT (-8.0F)
#define SNOW_SPAN 12.0F

/* Watts a square metre between the surface and one bar of air, for each degree. */
#define EXCHANGE 10.0F

/* The same between bands, for each degree and radian squared. */
#define SPREADING 0.7F

/* Degrees of latitude within which the air overturns. */
#define TROPICS 25

/* Watt-years a square metre for each degree. The sea's is that of 40 m of water. */
#define LAND_STORE 0.2F
#define SEA_STORE 5.0F
#define ICE_STORE 4.0F

/* Watts a square metre for each degree, which steady a step that stores no heat. */
#define DAMPING 0.5F

/* The albedo of the storm that stands under a locked planet's star, and the share of
 * the light that comes through it. */
#define STAR_CLOUD 0.29F
#define STAR_SHOWS 0.3F

/* Venus's cloud, the bars at which half of it has formed, and its opacity for each bar squared. */
#define OVERCAST_ALBEDO 0.79F
#define OVERCAST_PRESSURE 25.0F
#define THICK_OPACITY 0.0115F

/* Vapour's opacity rises to the first round so many Celsius, over a span of so many. */
#define STEAM_OPACITY 2.15F
#define STEAM_AT 67.0F
#define STEAM_SPAN 60.0F

/* Degrees of the orbit from the new year to the northern spring's equinox. */
#define EQUINOX 79

/* Steps under the year's mean sun with no heat stored, and then years of seasons. */
enum { SETTLING_STEPS = 30, YEARS = 6 };

typedef struct balance {
    const energy_setting *setting;
    float area[ROWS], albedo[ROWS];
    float spread[ROWS + 1]; /* conductance between bands */
    float air, overcast, dry_opacity, exchange;
    float land[ROWS], sea[ROWS], aloft[ROWS]; /* Celsius */
} balance;

/* The day's mean, as a share of the mean over the planet. */
static float daily_sun(double sine, double cosine, double sun_sine) {
    double high = sine * sun_sine, swing = cosine * sqrt(max_d(1 - sun_sine * sun_sine, 0));
    double at_sunset = sqrt(max_d(swing * swing - high * high, 0));
    return (float)(4 / PI * (high * atan2_degrees(at_sunset, -high) * DEGREE + at_sunset));
}

static void shine(const energy_setting *setting, monthly *sun) {
    double tilt, season[MONTHS], sine, cosine;
    sin_cos_degrees(setting->tilt, &tilt, &cosine);
    for (int month = 0; month < MONTHS; month++)
        sin_cos_degrees((month + 0.5) * 360 / MONTHS - EQUINOX, &season[month], &cosine);
    for (int row = 0; row < ROWS; row++) {
        sin_cos_degrees(row_latitude(row), &sine, &cosine);
        for (int month = 0; month < MONTHS; month++)
            sun[row][month] = setting->sunlight *
                              (setting->locked ? 4 * positive((float)sine)
                                               : daily_sun(sine, cosine, tilt * season[month]));
    }
}

static void begin(balance *self, const energy_setting *setting) {
    float pressure = setting->pressure, squared = pressure * pressure;
    *self =
        (balance){.setting = setting,
                  .air = min_f(air_presence(pressure), 1),
                  .overcast = squared / (squared + OVERCAST_PRESSURE * OVERCAST_PRESSURE),
                  .dry_opacity = 1 + fitted.dry_opacity * sqrtf(pressure) + THICK_OPACITY * squared,
                  .exchange = EXCHANGE * sqrtf(pressure) + 1e-6F};
    const float per_step = ROWS / (float)PI;
    float first_guess =
        BARE_EARTH * sqrtf(sqrtf((setting->sunlight + 0.01F) * (self->dry_opacity + 0.4F) *
                                 (1 - 0.65F * self->overcast)));
    for (int row = 0; row < ROWS; row++) {
        double sine, cosine;
        sin_cos_degrees(row_latitude(row), &sine, &cosine);
        self->area[row] = (float)cosine;
        self->albedo[row] =
            ALBEDO + (setting->locked ? STAR_CLOUD * setting->water * positive((float)sine)
                                      : fitted.slant_albedo * (float)(sine * sine));
        self->land[row] = self->sea[row] = first_guess - KELVIN;
        float edge = row_latitude(row) - 90.0F / ROWS;
        sin_cos_degrees(edge, &sine, &cosine);
        /* Air overturns freely where the spin does not turn it aside. */
        float overturning = fitted.overturning * (setting->locked ? 4 : bell(edge / TROPICS));
        self->spread[row] =
            (SPREADING + overturning) * pressure * (float)cosine * per_step * per_step;
    }
}

/* A patch's next temperature is `alone` plus `coupled` times the air's. */
typedef struct response {
    float alone, coupled;
} response;

/* `store` is its heat capacity over the length of a step. */
static inline response respond(const balance *self, float celsius, float sun, float albedo,
                               float frozen, float store) {
    float water = self->setting->water, kelvin = celsius + KELVIN;
    albedo = mix(ROCK_ALBEDO, albedo, self->air) + ICE_ALBEDO * water * frozen;
    float absorbed = MEAN_SUNLIGHT * sun * (1 - mix(albedo, OVERCAST_ALBEDO, self->overcast));
    float opacity = self->dry_opacity + STEAM_OPACITY * water * self->air *
                                            soft_step((celsius - STEAM_AT) / STEAM_SPAN);
    float per_kelvin = STEFAN_BOLTZMANN * kelvin * kelvin * kelvin / opacity;
    float held = store + 4 * per_kelvin, share = 1 / (held + self->exchange);
    return (response){(held * celsius + absorbed + INNER_HEAT - per_kelvin * kelvin) * share,
                      self->exchange * share};
}

/* Solves for the air of all bands at once. */
static void mix_air(balance *self, const response *land, const response *sea) {
    double onward[ROWS], known[ROWS];
    for (int row = 0; row < ROWS; row++) {
        float share = self->setting->land[row], weight = self->area[row] * self->exchange;
        double below = self->spread[row], above = self->spread[row + 1];
        double own = weight * (1 - mix(sea[row].coupled, land[row].coupled, share)) + above +
                     (row ? below * (1 - onward[row - 1]) : 0);
        onward[row] = above / own;
        known[row] = (weight * mix(sea[row].alone, land[row].alone, share) +
                      (row ? below * known[row - 1] : 0)) /
                     own;
    }
    double next = 0;
    for (int row = ROWS; row-- > 0;)
        self->aloft[row] = (float)(next = known[row] + onward[row] * next);
}

static void step(balance *self, const float *sun, bool stores) {
    response land[ROWS], sea[ROWS];
    float per_month = stores ? MONTHS : 0, ice_share = ICE_STORE / SEA_STORE;
    for (int row = 0; row < ROWS; row++) {
        float ground = self->land[row] - EARTH_LAPSE * self->setting->height[row];
        float capacity = self->sea[row] < SEA_FREEZES ? ICE_STORE : SEA_STORE;
        land[row] =
            respond(self, self->land[row], sun[row], self->albedo[row],
                    soft_step((SNOW_AT - ground) / SNOW_SPAN), DAMPING + per_month * LAND_STORE);
        sea[row] = respond(self, self->sea[row], sun[row], self->albedo[row],
                           soft_step((SNOW_AT - self->sea[row]) / SNOW_SPAN),
                           DAMPING + per_month * capacity);
    }
    mix_air(self, land, sea);
    for (int row = 0; row < ROWS; row++) {
        self->land[row] = land[row].alone + land[row].coupled * self->aloft[row];
        float was = self->sea[row] - SEA_FREEZES,
              now = sea[row].alone + sea[row].coupled * self->aloft[row] - SEA_FREEZES;
        /* Heat that crosses the freezing point meets the other capacity. */
        if (stores && (was < 0) != (now < 0))
            now = was < 0 ? now * ice_share : max_f(now / ice_share, now - FREEZING_STEP);
        self->sea[row] = max_f(now + SEA_FREEZES, COLDEST);
    }
}

void energy_balance(const energy_setting *setting, energy_bands *out) {
    balance self;
    begin(&self, setting);
    shine(setting, out->sun);
    float sun[ROWS] = {0}, total = 0, area = 0;
    for (int row = 0; row < ROWS; row++)
        for (int month = 0; month < MONTHS; month++)
            sun[row] += out->sun[row][month] / MONTHS;
    for (int i = 0; i < SETTLING_STEPS; i++)
        step(&self, sun, false);
    for (int i = 0; i < YEARS * MONTHS; i++) {
        int month = i % MONTHS;
        for (int row = 0; row < ROWS; row++)
            sun[row] = out->sun[row][month];
        step(&self, sun, !setting->locked);
        for (int row = 0; row < ROWS; row++) {
            out->land[row][month] = self.land[row];
            out->sea[row][month] = self.sea[row];
            out->air[row][month] = self.aloft[row];
        }
    }
    for (int row = 0; row < ROWS; row++)
        for (int month = 0; month < MONTHS; month++) {
            total += self.area[row] *
                     mix(out->sea[row][month], out->land[row][month], setting->land[row]);
            area += self.area[row];
        }
    out->mean = total / area;
    for (int row = 0; setting->locked && row < ROWS; row++)
        for (int month = 0; month < MONTHS; month++)
            out->sun[row][month] *= STAR_SHOWS;
}
