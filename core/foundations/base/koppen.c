#include "core/foundations/base/maths.h"
#include "core/planet.h"

const planet_koppen_info planet_koppens[PLANET_KOPPEN_COUNT] = {
    {"Af", "tropical rainforest", {0, 0, 255}},
    {"Am", "tropical monsoon", {0, 120, 255}},
    {"As", "savanna, dry summer", {121, 186, 236}},
    {"Aw", "savanna, dry winter", {70, 170, 250}},
    {"BWh", "hot desert", {255, 0, 0}},
    {"BWk", "cold desert", {255, 150, 150}},
    {"BSh", "hot steppe", {245, 165, 0}},
    {"BSk", "cold steppe", {255, 220, 100}},
    {"Csa", "temperate, dry and hot summer", {255, 255, 0}},
    {"Csb", "temperate, dry and warm summer", {200, 200, 0}},
    {"Csc", "temperate, dry and cool summer", {150, 150, 0}},
    {"Cwa", "temperate, dry winter, hot summer", {150, 255, 150}},
    {"Cwb", "temperate, dry winter, warm summer", {100, 200, 100}},
    {"Cwc", "temperate, dry winter, cool summer", {50, 150, 50}},
    {"Cfa", "temperate, humid, hot summer", {200, 255, 80}},
    {"Cfb", "temperate, humid, warm summer", {100, 255, 80}},
    {"Cfc", "temperate, humid, cool summer", {50, 200, 0}},
    {"Dsa", "continental, dry and hot summer", {255, 0, 255}},
    {"Dsb", "continental, dry and warm summer", {200, 0, 200}},
    {"Dsc", "continental, dry and cool summer", {150, 50, 150}},
    {"Dsd", "continental, dry summer, severe winter", {150, 100, 150}},
    {"Dwa", "continental, dry winter, hot summer", {170, 175, 255}},
    {"Dwb", "continental, dry winter, warm summer", {90, 120, 220}},
    {"Dwc", "continental, dry winter, cool summer", {75, 80, 180}},
    {"Dwd", "continental, dry and severe winter", {50, 0, 135}},
    {"Dfa", "continental, humid, hot summer", {0, 255, 255}},
    {"Dfb", "continental, humid, warm summer", {55, 200, 255}},
    {"Dfc", "continental, humid, cool summer", {0, 125, 125}},
    {"Dfd", "continental, humid, severe winter", {0, 70, 95}},
    {"ET", "tundra", {178, 178, 178}},
    {"EF", "ice cap", {102, 102, 102}},
    {"none", "no ground", {0, 0, 0}}};

typedef struct half_year {
    float warmth, rain; /* sums */
    float driest, wettest;
} half_year;

typedef struct year_summary {
    half_year summer, winter;
    float mean, coldest, warmest;
    int mild_months;
} year_summary;

/* Summer is the warmer of April to September and October to March. */
static year_summary summarise(const float *temperature, const float *rain) {
    half_year halves[2] = {{.driest = INFINITY}, {.driest = INFINITY}};
    year_summary year = {.coldest = INFINITY, .warmest = -INFINITY};
    for (int month = 0; month < PLANET_MONTHS; month++) {
        half_year *half = &halves[month >= 3 && month < 9];
        *half = (half_year){half->warmth + temperature[month], half->rain + rain[month],
                            min_f(half->driest, rain[month]), max_f(half->wettest, rain[month])};
        year.coldest = min_f(year.coldest, temperature[month]);
        year.warmest = max_f(year.warmest, temperature[month]);
        year.mild_months += temperature[month] >= 10;
    }
    bool northern = halves[1].warmth >= halves[0].warmth;
    year.summer = halves[northern];
    year.winter = halves[!northern];
    year.mean = (halves[0].warmth + halves[1].warmth) / PLANET_MONTHS;
    return year;
}

static planet_koppen tropical(const year_summary *year, float rain) {
    float driest = min_f(year->summer.driest, year->winter.driest);
    return driest >= 60                                ? PLANET_KOPPEN_AF
           : rain >= 25 * (100 - driest)               ? PLANET_KOPPEN_AM
           : year->summer.driest < year->winter.driest ? PLANET_KOPPEN_AS
                                                       : PLANET_KOPPEN_AW;
}

static planet_koppen with_winter(const year_summary *year) {
    const half_year *summer = &year->summer, *winter = &year->winter;
    bool dry_summer = summer->driest < winter->driest && winter->wettest > 3 * summer->driest &&
                      summer->driest < 40,
         dry_winter = winter->driest < summer->driest && summer->wettest > 10 * winter->driest;
    int second = dry_summer ? 0 : dry_winter ? 1 : 2;
    int third = year->warmest >= 22 ? 0 : year->mild_months >= 4 ? 1 : year->coldest > -38 ? 2 : 3;
    return (planet_koppen)(year->coldest > -3 ? PLANET_KOPPEN_CSA + 3 * second + third
                                              : PLANET_KOPPEN_DSA + 4 * second + third);
}

planet_koppen planet_koppen_of(const float temperature[PLANET_MONTHS],
                               const float rain[PLANET_MONTHS]) {
    const year_summary year = summarise(temperature, rain);
    if (year.warmest < 10)
        return year.warmest < 0 ? PLANET_KOPPEN_EF : PLANET_KOPPEN_ET;
    float total = year.summer.rain + year.winter.rain;
    float when = 3 * year.summer.rain >= 2 * total   ? 28
                 : 3 * year.winter.rain >= 2 * total ? 0
                                                     : 14;
    /* With no rain at all, even a cold land is desert. */
    float enough = max_f(10 * (2 * year.mean + when), 2);
    if (total < enough)
        return (planet_koppen)((2 * total <= enough ? PLANET_KOPPEN_BWH : PLANET_KOPPEN_BSH) +
                               (year.mean < 18));
    return year.coldest >= 18 ? tropical(&year, total) : with_winter(&year);
}
