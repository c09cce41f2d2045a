/* Edition 2's board, and its starts. */
#include "core/outputs/board/chains.h"
#include "tests/unit/support/lands.h"

static planet_board *board_of(const planet_field *field, planet_lattice lattice, int count) {
    planet_board *board = scratch(1, sizeof *board);
    REQUIRE_OK(planet_board_create(field, lattice, count, 0, NULL, board));
    return board;
}

static bool are_neighbours(const planet_board *board, uint32_t a, uint32_t b) {
    for (int side = 0; side < board->cells[a].sides; side++)
        if (board->cells[a].neighbours[side] == b)
            return true;
    return false;
}

TEST_SLOW(a_cells_values_are_the_means_of_random_points_in_it, 1) {
    enum { CELLS = 162, POINTS = 60000 };
    const planet_field *field = true_earth(21);
    const planet_board *board = board_of(field, PLANET_LATTICE_HEX, CELLS);
    const planet_sample *samples = sample_everywhere(field, POINTS, 40000);
    double counts[CELLS] = {0}, land[CELLS] = {0}, heat[CELLS] = {0};
    for (const planet_sample *each = samples; each < samples + POINTS; each++) {
        uint32_t cell = cell_holding(board, 0, vec_unit(each->position));
        counts[cell]++;
        land[cell] += each->biome != PLANET_BIOME_OCEAN && each->biome != PLANET_BIOME_SEA_ICE;
        heat[cell] += each->temperature;
    }
    for (size_t i = 0; i < CELLS; i++) {
        const planet_plot *plot = &board->plots[i];
        ck_assert_double_eq_tol(plot->land_share, land[i] / counts[i], 0.1);
        ck_assert_double_eq_tol(plot->temperature, heat[i] / counts[i], 2);
        ck_assert(board->cells[i].sea == (plot->land_share < 0.5F));
        ck_assert(board->cells[i].sea == !plot->landmass);
    }
}

static void check_chain(const planet_board *board, uint32_t cell) {
    for (size_t steps = 0; !board->cells[cell].sea; steps++) {
        const planet_plot *plot = &board->plots[cell];
        uint32_t next = plot->flows_to;
        REQUIRE(steps < board->count && plot->discharge > 0, "a loop or a gap at %u", cell);
        if (next == PLANET_NO_CELL) {
            REQUIRE(plot->lake, "a river ends in %u", cell);
            return;
        }
        REQUIRE(are_neighbours(board, cell, next) &&
                    (board->cells[next].sea || board->plots[next].discharge >= plot->discharge),
                "from %u to %u", cell, next);
        cell = next;
    }
}

TEST_SWEEP(rivers_are_chains_to_the_sea_or_a_lake_and_follow_the_real_ones, 3, 1, 3) {
    static const int counts[] = {300, 4002, 60000};
    const planet_field *field = true_earth(22 + index);
    const planet_board *board = board_of(field, (planet_lattice)(index % 2), counts[index]);
    size_t land = 0, wet = 0, points = 0, followed = 0;
    for (uint32_t cell = 0; cell < board->count; cell++) {
        const planet_plot *plot = &board->plots[cell];
        land += !board->cells[cell].sea;
        wet += plot->discharge > 0;
        if (plot->discharge > 0 || plot->flows_to != PLANET_NO_CELL)
            check_chain(board, cell);
    }
    REQUIRE(wet > land / 10 && wet < land * 3 / 4, "%zu of %zu have rivers", wet, land);
    for (size_t river = 0; river < 3; river++) {
        const planet_course course = river_numbered(field, river);
        for (size_t i = course.river.point_count * 2 / 3; i < course.river.point_count; i++) {
            uint32_t cell = cell_holding(board, 0, course.points[i].direction);
            points++;
            followed += board->cells[cell].sea || board->plots[cell].discharge > 0;
        }
    }
    ck_assert_uint_gt(followed, points * 3 / 4);
}

TEST(resources_lie_where_they_belong_and_land_is_grouped) {
    size_t seen[PLANET_RESOURCE_COUNT] = {0};
    const planet_board *board = board_of(true_earth(25), PLANET_LATTICE_HEX, 10242);
    for (uint32_t i = 0; i < board->count; i++) {
        const planet_cell *cell = &board->cells[i];
        const planet_plot *plot = &board->plots[i];
        const bool belongs[PLANET_RESOURCE_COUNT][2] = {
            [PLANET_RESOURCE_ORE] = {true, plot->ruggedness > 0.3F},
            [PLANET_RESOURCE_FISH] = {true, cell->sea},
            [PLANET_RESOURCE_SALT] = {true, !cell->sea && cell->sample.moisture < 0.4F},
            [PLANET_RESOURCE_GRAIN] = {true, plot->fertility > 0.4F},
            [PLANET_RESOURCE_SPICES] = {true, plot->temperature > 19}};
        for (int resource = 0; resource < PLANET_RESOURCE_COUNT; resource++) {
            bool has = plot->resources >> resource & 1;
            seen[resource] += has;
            REQUIRE(!has || !belongs[resource][0] || belongs[resource][1], "%s in %u",
                    planet_resource_names[resource], i);
        }
        for (int side = 0; side < cell->sides; side++)
            REQUIRE(cell->sea || board->cells[cell->neighbours[side]].sea ||
                        board->plots[cell->neighbours[side]].land_group == plot->land_group,
                    "the group of %u", i);
    }
    ck_assert(seen[PLANET_RESOURCE_ORE] > 20 && seen[PLANET_RESOURCE_FISH] > 20 &&
              seen[PLANET_RESOURCE_GRAIN] > 20 && seen[PLANET_RESOURCE_SALT] > 0);
}

TEST_SWEEP(starts_are_fair_and_apart_or_say_why_not, 3, 1, 3) {
    const planet_board *board = board_of(true_earth(26 + index), PLANET_LATTICE_HEX, 4002);
    planet_starts found;
    for (size_t players = 1; players <= 12; players++) {
        REQUIRE_OK(planet_starts_find(board, players, NULL, &found));
        REQUIRE(found.outcome == PLANET_STARTS_FOUND && found.count == players, "%zu", players);
        for (const struct planet_start *a = found.starts; a < found.starts + players; a++)
            for (const struct planet_start *b = found.starts; b < found.starts + players; b++)
                REQUIRE(!board->cells[a->cell].sea && a->score < 1.15 * b->score &&
                            (a == b || metres_apart(board->cells[a->cell].centre,
                                                    board->cells[b->cell].centre) > 1.7e6),
                        "cells %u and %u", a->cell, b->cell);
    }
    REQUIRE_OK(planet_starts_find(board, PLANET_PLAYERS_MAX, NULL, &found));
    ck_assert(found.outcome == PLANET_STARTS_TOO_CLOSE && found.count == 0);
}

TEST_SLOW(nobody_starts_on_an_islet_while_the_mainland_has_room, 1) {
    enum { PLAYERS = 8 };
    planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_CLASSIC);
    strcpy(recipe.seed, "civ7");
    const planet_board *board = board_of(field_of(&recipe), PLANET_LATTICE_HEX, 1002);
    planet_starts found;
    REQUIRE_OK(planet_starts_find(board, PLAYERS, NULL, &found));
    ck_assert_uint_eq(found.count, PLAYERS);
    for (const struct planet_start *each = found.starts; each < found.starts + PLAYERS; each++) {
        size_t walkable = 0;
        for (size_t i = 0; i < board->count; i++)
            walkable += board->plots[i].land_group == board->plots[each->cell].land_group;
        ck_assert_uint_ge(walkable, found.eligible / PLAYERS / 2);
    }
}

TEST_SWEEP(the_first_sites_are_of_every_kind_and_nearly_all_in_land_cells, 2, 1, 0) {
    enum { SITES = 40, FIRST = 12 };
    const planet_field *field = true_earth(42 + index);
    const planet_board *board = board_of(field, PLANET_LATTICE_HEX, 4002);
    planet_site sites[SITES];
    planet_town towns[SITES];
    size_t found, kinds[PLANET_SITE_KIND_COUNT] = {0}, at_sea = 0;
    REQUIRE_OK(planet_towns_find(field, SITES, 0, NULL, sites, towns, &found));
    ck_assert_uint_eq(found, SITES);
    for (size_t i = 0; i < SITES; i++) {
        kinds[towns[i].kind]++;
        at_sea += board->cells[cell_holding(board, 0, sites[i].up)].sea;
        REQUIRE(i >= FIRST || planet_board_land_cell(board, sites[i].up) != PLANET_NO_CELL, "%zu",
                i);
    }
    ck_assert_uint_le(at_sea, SITES / 6);
    ck_assert(kinds[PLANET_SITE_HARBOR] > 3 && kinds[PLANET_SITE_CONFLUENCE] > 4 &&
              kinds[PLANET_SITE_PLAIN] < 6 && kinds[PLANET_SITE_OUTPOST] == 0);
}
