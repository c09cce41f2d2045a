#include "tests/unit/support/covers.h"

enum { SEEDS = 6 };

static double mountainous(const plot *here) {
    return here->summer > 0 ? here->height * min_f(here->moisture, 0.5F) : 0;
}

static double half_wooded(const plot *here) {
    return -fabs(here->cover[PLANET_COVER_FOREST] - 0.5) - fabsf(here->temperature - 8) / 50;
}

static double arid(const plot *here) {
    return here->temperature / 100 - here->moisture;
}

TEST_SWEEP(shares_sum_to_1_on_every_preset, PLANET_PRESET_COUNT, 1, 7) {
    for (int rivers = 0; rivers < 2; rivers++) {
        planet_recipe recipe = true_recipe((planet_preset)index, index);
        recipe.rivers = rivers;
        const planet_field *field = field_of(&recipe);
        ck_assert(planet_field_has_cover(field) == (index != PLANET_PRESET_GAS));
        if (index == PLANET_PRESET_GAS)
            return;
        const plots far = plots_everywhere(field);
        const plots lists[] = {far, plots_round(field, best_plot(far, mountainous), 30, 20, 0)};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            FOR_PLOTS (here, lists[i]) {
                double sum = 0;
                for (int kind = 0; kind < PLANET_COVER_COUNT; kind++) {
                    REQUIRE(here->cover[kind] >= 0 && here->cover[kind] <= 1, "%s is %g",
                            planet_cover_names[kind], here->cover[kind]);
                    sum += here->cover[kind];
                }
                REQUIRE(fabs(sum - 1) < 1e-5, "they sum to %g", sum);
            }
    }
    ck_assert(index == PLANET_PRESET_VENUS ||
              !planet_field_has_cover(seeded_field((planet_preset)index, 1)));
}

TEST_SWEEP(a_point_has_the_same_cover_in_any_batch, 4, 3, 4) {
    const planet_recipe recipe =
        true_recipe(index < 3 ? PLANET_PRESET_EARTH : PLANET_PRESET_CLASSIC, index);
    const planet_field *field = field_of(&recipe);
    const plots far = plots_everywhere(field),
                near = plots_round(field, best_plot(far, mountainous), 40, 300, 0);
    for (int fine = 0; fine < 2; fine++)
        FOR_PLOTS (here, fine ? near : far) {
            if ((size_t)(here - (fine ? near : far).each) % test_stride)
                continue;
            plot alone = {.up = here->up};
            read_plots(field, (plots){&alone, 1}, fine ? 0 : 30000);
            bool same = alone.biome == here->biome &&
                        memcmp(alone.color, here->color, sizeof alone.color) == 0;
            for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
                same &= alone.cover[kind] == here->cover[kind];
            REQUIRE(same, "it differs alone");
        }
}

/* Over ground that is dry at both spacings: coasts are the water stage's to keep. */
static double mean_color_change(plots from, plots to) {
    double change[3] = {0}, count = 0;
    for (size_t i = 0; i < from.count; i++) {
        if (from.each[i].water != WATER_NONE || to.each[i].water != WATER_NONE)
            continue;
        for (int channel = 0; channel < 3; channel++)
            change[channel] += to.each[i].color[channel] - from.each[i].color[channel];
        count++;
    }
    return max_d(fabs(change[0]), max_d(fabs(change[1]), fabs(change[2]))) / count;
}

TEST_SLOW(the_mean_colour_holds_from_level_to_level, SEEDS) {
    enum { COARSEST = 4096, LEVELS = 12, FEW = 4 };
    const planet_field *field = true_earth(index);
    const plots far = plots_everywhere(field);
    double (*const scores[])(const plot *) = {mountainous, half_wooded, arid};
    for (size_t i = 0; i < COUNT_OF(scores); i++) {
        plots levels[LEVELS];
        levels[0] = plots_round(field, best_plot(far, scores[i]), 32, 2500, COARSEST);
        size_t count = levels[0].count;
        for (int level = 1; level < LEVELS; level++)
            levels[level] = (plots){
                memcpy(scratch(count, sizeof(plot)), levels[0].each, count * sizeof(plot)), count};
        /* A few places at all levels in turn, so that their valleys are worked out once. */
        for (size_t first = 0; first < count; first += FEW)
            for (int level = 1; level < LEVELS; level++)
                read_plots(field, (plots){levels[level].each + first, FEW}, COARSEST >> level);
        for (int level = 1; level < LEVELS; level++) {
            double change = mean_color_change(levels[level - 1], levels[level]);
            /* In the highest ranges a little more rock among the snow makes the most difference. */
            REQUIRE(change < (scores[i] == mountainous ? 10 : 6),
                    "by %g of 255 at %d m, in country %zu", change, COARSEST >> level, i);
        }
    }
}

static double forest_deviation(plots list) {
    double sum = 0, squares = 0, count = 0;
    FOR_PLOTS (here, list) {
        if (here->water != WATER_NONE)
            continue;
        count++;
        sum += here->cover[PLANET_COVER_FOREST];
        squares += here->cover[PLANET_COVER_FOREST] * here->cover[PLANET_COVER_FOREST];
    }
    return sqrt(max_d(squares / count - sum * sum / (count * count), 0));
}

TEST_SLOW(woods_have_edges_that_fade_with_distance, SEEDS) {
    const planet_field *field = true_earth(index);
    vec3 centre = best_plot(plots_everywhere(field), half_wooded);
    ck_assert_double_gt(forest_deviation(plots_round(field, centre, 30, 600, 0)), 0.3);
    ck_assert_double_lt(forest_deviation(plots_round(field, centre, 30, 600, 50000)), 0.1);
}

TEST_SLOW(cliffs_are_bare_and_trees_stop_at_a_line, SEEDS) {
    const planet_field *field = true_earth(index);
    const plots range =
        plots_round(field, best_plot(plots_everywhere(field), mountainous), 120, 400, 20);
    double cliffs = 0, rock = 0, cold = 0;
    FOR_PLOTS (here, range) {
        cliffs += here->slope > 1.3F;
        rock += here->slope > 1.3F ? here->cover[PLANET_COVER_ROCK] : 0;
        cold += here->summer < 3;
        REQUIRE(here->summer >= 3 || here->cover[PLANET_COVER_FOREST] == 0, "trees at %g C",
                here->summer);
    }
    ck_assert(cliffs > 5 && cold > 5);
    ck_assert_double_gt(rock / cliffs, 0.8);
}

static double mean_in(plots list, planet_biome biome, planet_cover kind) {
    double sum = 0, count = 0;
    FOR_PLOTS (here, list) {
        sum += here->biome == biome ? here->cover[kind] : 0;
        count += here->biome == biome;
    }
    REQUIRE(count > 0, "no %s", planet_biomes[biome].name);
    return sum / count;
}

TEST_SWEEP(the_cover_suits_the_biome, SEEDS, 1, SEEDS) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.rivers = index % 2;
    const plots far = plots_everywhere(field_with_deserts(recipe));
    ck_assert_double_gt(mean_in(far, PLANET_BIOME_JUNGLE, PLANET_COVER_FOREST), 0.75);
    ck_assert_double_gt(mean_in(far, PLANET_BIOME_TAIGA, PLANET_COVER_FOREST), 0.4);
    ck_assert_double_gt(mean_in(far, PLANET_BIOME_SAVANNA, PLANET_COVER_GRASS), 0.5);
    ck_assert_double_lt(mean_in(far, PLANET_BIOME_TUNDRA, PLANET_COVER_FOREST), 0.15);
    ck_assert_double_lt(mean_in(far, PLANET_BIOME_DESERT, PLANET_COVER_GRASS), 0.2);
    ck_assert_double_gt(mean_in(far, PLANET_BIOME_SEA_ICE, PLANET_COVER_SNOW), 0.9);
}

TEST_SWEEP(the_climate_is_smooth, PLANET_PRESET_COUNT + SEEDS, 1, 0) {
    const planet_recipe recipe = true_recipe(
        index < PLANET_PRESET_COUNT ? (planet_preset)index : PLANET_PRESET_EARTH, index);
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    double changes = 0, pairs = 0;
    /* A planet with little land needs more, before a share of it means anything. */
    for (int i = 0; i < 600 || (pairs < 150 && i < 4000); i++) {
        vec3 up = random_direction(&random);
        plot pair[2] = {{.up = up}, {.up = moved(up, 50, 0)}};
        read_plots(field, (plots){pair, 2}, 0);
        /* No air loses more than 10 degrees in a kilometre, or gains more than 0.4 of moisture. */
        float rise = fabsf(max_f(pair[0].height, 0) - max_f(pair[1].height, 0));
        bool lavas_edge =
            (pair[0].biome == PLANET_BIOME_LAVA) != (pair[1].biome == PLANET_BIOME_LAVA);
        REQUIRE((lavas_edge ||
                 fabsf(pair[0].temperature - pair[1].temperature) < 0.03F + 0.01F * rise) &&
                    fabsf(pair[0].moisture - pair[1].moisture) < 0.005F + 0.0004F * rise,
                "the climate jumps");
        bool dry = pair[0].water == WATER_NONE && pair[1].water == WATER_NONE;
        pairs += dry;
        changes += dry && pair[0].biome != pair[1].biome;
    }
    ck_assert_double_le(changes, 0.03 * pairs);
}

static bool is_green(planet_biome biome) {
    return (biome >= PLANET_BIOME_SAVANNA && biome <= PLANET_BIOME_DARK_FOREST) ||
           biome == PLANET_BIOME_TAIGA || biome == PLANET_BIOME_SHRUBLAND;
}

TEST_SWEEP(nothing_grows_in_great_heat, 2 * SEEDS, 1, 2 * SEEDS) {
    const planet_preset presets[] = {PLANET_PRESET_EARTH, PLANET_PRESET_CLASSIC,
                                     PLANET_PRESET_OCEAN, PLANET_PRESET_REGIONS};
    planet_recipe recipe = true_recipe(presets[index % 4], index);
    recipe.temperature = 60;
    const plots far = plots_everywhere(field_of(&recipe));
    size_t hot = 0;
    FOR_PLOTS (here, far) {
        hot += here->temperature > 50 && here->water == WATER_NONE;
        REQUIRE(here->temperature <= 50 || (plant_share(here) == 0 && !is_green(here->biome)),
                "%s at %g C", planet_biomes[here->biome].name, here->temperature);
    }
    ck_assert_uint_gt(hot, 100);
}

TEST_SWEEP(ice_and_plants_need_water, SEEDS, 3, 0) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_DESERT, index);
    recipe.temperature = index % 2 ? -60 : 0;
    for (int parched = 0; parched < 2; parched++) {
        recipe.moisture = parched ? -1 : 0.3;
        const plots far = plots_everywhere(field_of(&recipe));
        double watery = 0;
        FOR_PLOTS (here, far)
            if (here->water == WATER_NONE && here->banks == 0)
                watery += plant_share(here) + here->cover[PLANET_COVER_SNOW] +
                          (here->biome == PLANET_BIOME_ICE_CAP);
        ck_assert(parched ? watery == 0 : watery > 50);
    }
}

TEST_SWEEP(strokes_bare_their_cliffs_and_clear_their_sites, 3, 1, 3) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    const planet_field *wild = field_of(&recipe);
    vec3 centre = best_plot(plots_everywhere(wild), half_wooded);
    planet_stroke stroke =
        planet_edition_stroke(2, index ? PLANET_BRUSH_CRATER : PLANET_BRUSH_FLATTEN);
    planet_lat_lon(centre, &stroke.lat, &stroke.lon);
    stroke.size = 0.02;
    stroke.height = index ? 0.15 : stroke.height;
    recipe.strokes = &stroke;
    recipe.stroke_count = 1;
    const planet_field *field = field_of(&recipe);
    const plots before = plots_round(wild, centre, 50, 70, 10),
                after = plots_round(field, centre, 50, 70, 10);
    double cliffs = 0, rock = 0;
    for (size_t i = 0; i < after.count; i++) {
        const plot *here = &after.each[i];
        double distance = metres_apart(here->up, centre);
        REQUIRE(distance < 1120 ||
                    memcmp(here->color, before.each[i].color, sizeof here->color) == 0,
                "it changed outside");
        REQUIRE(index || distance > 500 ||
                    here->cover[PLANET_COVER_FOREST] + here->cover[PLANET_COVER_ROCK] == 0,
                "the site is not clear");
        bool steep = here->water == WATER_NONE && sample_at(field, here->up, 10).slope > 60;
        cliffs += steep;
        rock += steep ? here->cover[PLANET_COVER_ROCK] : 0;
    }
    ck_assert(!index || (cliffs > 20 && rock > 0.85 * cliffs));
}

TEST(users_colours_replace_the_covers) {
    planet_palette palette = {
        .biomes = {[PLANET_BIOME_JUNGLE] = 0xFFFF00FF, [PLANET_BIOME_LAKE] = 0xFF010203}};
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 1);
    const plots natural = plots_everywhere(field_of(&recipe));
    recipe.palette = &palette;
    const plots named = plots_everywhere(field_of(&recipe));
    palette = (planet_palette){.land = {1, {{0, 0xFF804020}}}, .sea = {1, {{0, 0xFF102030}}}};
    const plots ramped = plots_everywhere(field_of(&recipe));
    double jungle = 0, magenta = 0;
    for (size_t i = 0; i < natural.count; i++) {
        const plot *here = &natural.each[i];
        const uint8_t *color = named.each[i].color;
        jungle += here->biome == PLANET_BIOME_JUNGLE;
        magenta += here->biome == PLANET_BIOME_JUNGLE && color[0] > color[1] && color[2] > color[1];
        REQUIRE(here->biome != PLANET_BIOME_LAKE || memcmp(color, "\1\2\3", 3) == 0,
                "a lake's colour");
        REQUIRE(here->biome != PLANET_BIOME_DESERT || memcmp(color, here->color, 3) == 0,
                "a desert's colour");
        REQUIRE((here->wet > 0 && here->wet < 1) ||
                    memcmp(ramped.each[i].color, here->wet > 0 ? "\x10\x20\x30" : "\x80\x40\x20",
                           3) == 0,
                "a ramp's colour");
        REQUIRE(plant_share(&ramped.each[i]) == plant_share(here), "a palette changed the cover");
    }
    ck_assert_double_gt(magenta, 0.9 * jungle);
}
