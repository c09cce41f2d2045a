#include "tests/unit/support/planets.h"

/* A year that swings evenly between January and July. */
static const char *class_of(float january, float july, float january_rain, float july_rain) {
    float temperature[PLANET_MONTHS], rain[PLANET_MONTHS];
    for (int month = 0; month < PLANET_MONTHS; month++) {
        double sine, cosine;
        sin_cos_degrees(30 * month, &sine, &cosine);
        temperature[month] = mix(july, january, 0.5F + 0.5F * (float)cosine);
        rain[month] = mix(july_rain, january_rain, 0.5F + 0.5F * (float)cosine);
    }
    return planet_koppens[planet_koppen_of(temperature, rain)].name;
}

static const struct {
    const char *name;
    float winter, summer, winter_rain, summer_rain;
} years[] = {{"Af", 26, 27, 60, 200},  {"Am", 25, 27, 30, 400},  {"Aw", 22, 27, 5, 200},
             {"As", 22, 27, 200, 5},   {"BWh", 14, 34, 3, 3},    {"BWk", -5, 26, 8, 8},
             {"BSh", 20, 30, 0, 90},   {"BSk", -5, 22, 10, 50},  {"Csa", 8, 25, 110, 10},
             {"Csb", 9, 18, 120, 5},   {"Csc", 1, 11, 200, 30},  {"Cwa", 14, 30, 10, 250},
             {"Cwb", 10, 18, 5, 160},  {"Cwc", 3, 11, 5, 160},   {"Cfa", 6, 27, 100, 110},
             {"Cfb", 5, 18, 60, 50},   {"Cfc", 0, 11, 80, 50},   {"Dsa", -6, 24, 90, 10},
             {"Dsb", -6, 19, 90, 10},  {"Dsc", -12, 12, 90, 10}, {"Dsd", -42, 14, 40, 5},
             {"Dwa", -8, 26, 5, 160},  {"Dwb", -18, 20, 5, 120}, {"Dwc", -28, 15, 3, 90},
             {"Dwd", -45, 15, 2, 50},  {"Dfa", -5, 24, 50, 95},  {"Dfb", -8, 19, 45, 85},
             {"Dfc", -22, 14, 25, 60}, {"Dfd", -42, 17, 10, 40}, {"ET", -25, 5, 5, 25},
             {"EF", -60, -28, 2, 1}};
_Static_assert(COUNT_OF(years) == PLANET_KOPPEN_NONE, "a year for each class");

TEST_EACH(each_class_is_found_in_both_hemispheres, PLANET_KOPPEN_NONE) {
    ck_assert_str_eq(class_of(years[index].winter, years[index].summer, years[index].winter_rain,
                              years[index].summer_rain),
                     years[index].name);
    ck_assert_str_eq(class_of(years[index].summer, years[index].winter, years[index].summer_rain,
                              years[index].winter_rain),
                     years[index].name);
}

TEST(a_cold_land_without_rain_is_desert) {
    ck_assert_str_eq(class_of(-60, 15, 0, 0), "BWk");
}
