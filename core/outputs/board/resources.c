/* Geology and climate give each resource a chance in a cell, which is 0 where it does not belong,
 * and the seed decides. */
#include "core/outputs/board/resources.h"

#include "core/foundations/base/random.h"

const char *const planet_resource_names[] = {"ore",  "gems",   "stone",  "coal",  "oil",
                                             "salt", "ice",    "timber", "grain", "pasture",
                                             "furs", "spices", "fish",   "whales"};

/* Celsius: the hottest water that anything is caught in. */
#define SCALDING 42

static void chances_at_sea(const planet_plot *plot, const makeup *shares, float *chances) {
    float alive = smoothstep(SCALDING, SCALDING - 8, plot->temperature),
          cool = smoothstep(24, 8, plot->temperature),
          shelf = smoothstep(0.08F, 0.4F, shares->shelf);
    /* Cold water holds more food. */
    chances[PLANET_RESOURCE_FISH] = alive * shelf * mix(0.6F, 0.9F, cool);
    chances[PLANET_RESOURCE_WHALES] = 0.02F * cool * smoothstep(0.5F, 0.9F, shares->deep);
    chances[PLANET_RESOURCE_OIL] = 0.08F * alive * shelf;
}

static void chances_in_rock(const planet_plot *plot, const makeup *shares, float *chances) {
    const float *cover = shares->cover;
    float mountains = smoothstep(0.3F, 0.7F, plot->ruggedness),
          hills = bump(plot->ruggedness, 0.3F, 0.2F),
          bare = smoothstep(0.95F, 0.6F, cover[PLANET_COVER_SNOW]),
          basin = smoothstep(0.25F, 0.1F, plot->ruggedness) * shares->lowland;
    /* Coal and oil were once alive, so they need a climate in which something could be. */
    float organic = smoothstep(20, 100, plot->rain) * bump(shares->summer, 20, 35);
    chances[PLANET_RESOURCE_ORE] = 0.6F * mountains;
    chances[PLANET_RESOURCE_GEMS] = 0.1F * mountains;
    chances[PLANET_RESOURCE_STONE] =
        bare * (0.12F * hills + 0.1F * (cover[PLANET_COVER_ROCK] + cover[PLANET_COVER_SCREE]));
    chances[PLANET_RESOURCE_COAL] = 0.2F * hills * organic;
    chances[PLANET_RESOURCE_OIL] = 0.09F * basin * organic;
    chances[PLANET_RESOURCE_SALT] =
        0.7F * smoothstep(0.2F, 0.6F, shares->dry_basin) * (1 - mountains) * bare;
    chances[PLANET_RESOURCE_ICE] = 0.15F * (1 - bare);
}

static void chances_in_soil(const planet_plot *plot, const makeup *shares, float *chances) {
    float forest = smoothstep(0.3F, 0.8F, shares->cover[PLANET_COVER_FOREST]),
          grass = smoothstep(0.3F, 0.7F, shares->cover[PLANET_COVER_GRASS]);
    chances[PLANET_RESOURCE_TIMBER] = 0.3F * forest;
    chances[PLANET_RESOURCE_GRAIN] =
        smoothstep(0.4F, 0.85F, plot->fertility) * mix(0.5F, 0.2F, forest);
    chances[PLANET_RESOURCE_PASTURE] = 0.3F * grass * smoothstep(6, 14, shares->summer);
    chances[PLANET_RESOURCE_FURS] =
        0.3F * max_f(forest, grass) * smoothstep(5, -3, plot->temperature);
    chances[PLANET_RESOURCE_SPICES] =
        0.2F * forest * smoothstep(19, 24, plot->temperature) * smoothstep(1000, 1800, plot->rain);
}

unsigned resources_in(const planet_cell *cell, const planet_plot *plot, const makeup *shares,
                      uint64_t random) {
    float chances[PLANET_RESOURCE_COUNT] = {0};
    if (cell->sea) {
        chances_at_sea(plot, shares, chances);
    } else {
        chances_in_rock(plot, shares, chances);
        chances_in_soil(plot, shares, chances);
    }
    unsigned found = 0;
    for (int resource = 0; resource < PLANET_RESOURCE_COUNT; resource++)
        found |= (unsigned)(random_between(&random, 0, 1) < chances[resource]) << resource;
    return found;
}
