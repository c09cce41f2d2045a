/* Edition 2's land has no step in it, from place to place or from level to level. */
#include "core/field/world.h"
#include "core/foundations/sphere/grid.h"
#include "core/stages/valleys/state.h"
#include "tests/unit/support/lands.h"

enum { SEEDS = 6 };

/* Metres: places this near differ by less than that, which allows for the heights' rounding. */
#define HAIR 1e-4
#define STEP_MAX 0.05

static const double spacings[] = {0, 3, 45, 700, 9000, 1e5};

static const planet_field *mostly_land(int seed) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, seed);
    recipe.ocean = 0.15;
    return field_of(&recipe);
}

/* Returns whether it is on land. */
static bool require_level_round(const planet_field *field, vec3 centre, double spacing) {
    spot *round = spots_round(centre, 3, HAIR);
    round[4].up = centre;
    read_spots(field, round, 9, spacing);
    const planet_window at = window_at(centre, 0);
    for (int i = 0; i < 9; i++)
        REQUIRE(fabs(round[i].height - round[4].height) < STEP_MAX,
                "a step of %g m at %.10f, %.10f, spacing %g", round[i].height - round[4].height,
                at.lat, at.lon, spacing);
    return round[4].water != WATER_SEA;
}

static void require_level_at(const planet_field *field, const vec3 *places, size_t count) {
    size_t dry = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t level = 0; level < COUNT_OF(spacings); level++)
            dry += require_level_round(field, places[i], spacings[level]);
    ck_assert_uint_gt(dry, count * COUNT_OF(spacings) / 2);
}

TEST_SEEDS(there_is_no_seam_at_the_cubes_corners_edges_or_poles, SEEDS) {
    vec3 places[3 * 3 * 3 + 12];
    size_t count = 0;
    uint64_t random = (uint64_t)index;
    for (int x = -1; x <= 1; x++)
        for (int y = -1; y <= 1; y++)
            for (int z = -1; z <= 1; z++) {
                if (x || y || z)
                    places[count++] = vec_unit((vec3){x, y, z});
                double along = random_between(&random, -1, 1);
                if (abs(x) + abs(y) + abs(z) == 2)
                    places[count++] = vec_unit((vec3){x ? x : along, y ? y : along, z ? z : along});
            }
    require_level_at(mostly_land(index), places, count);
}

/* The trunks are shaken off the icosphere's own corners. */
TEST_SEEDS(there_is_no_seam_at_the_icospheres_corners_or_the_edges_from_them, SEEDS) {
    const planet_field *field = mostly_land(index);
    const trunk *trunks = ((const valleys *)field->world->water)->model.net->nodes;
    sphere_grid grid;
    direction_batch corners;
    REQUIRE_OK(grid_init(&grid, &(planet_grid){.resolution = 1}));
    grid_directions(&grid, 0, 12, &corners);
    grid_release(&grid);
    vec3 places[3 * 12];
    size_t count = 0;
    for (const trunk *each = trunks; each < trunks + TRUNK_COUNT; each++) {
        if (each->ways == WAYS)
            continue;
        REQUIRE(count < COUNT_OF(places), "more than 12 corners");
        places[count] = batch_get(&corners, count / 3);
        places[count + 1] = vec_unit(vec_load(each->place));
        places[count + 2] = vec_unit(
            vec_add(places[count + 1], vec_unit(vec_load(trunks[each->near[index % 5]].place))));
        count += 3;
    }
    ck_assert_uint_eq(count, COUNT_OF(places));
    require_level_at(field, places, count);
}

/* Closes in on the sharper half again and again: a slope comes to nothing, and a step stays. */
static void require_no_step_between(const planet_field *field, spot a, spot b, double spacing) {
    while (metres_apart(a.up, b.up) > HAIR) {
        const spot middle = spot_at(field, vec_unit(vec_add(a.up, b.up)), spacing);
        *(fabs(middle.height - a.height) > fabs(middle.height - b.height) ? &b : &a) = middle;
    }
    const planet_window at = window_at(a.up, 0);
    /* A stream between the two has banks too narrow for the spacing. */
    double allowed = STEP_MAX + (a.water == b.water ? 0 : spacing / 100);
    REQUIRE(fabs(a.height - b.height) < allowed,
            "a step of %g m at %.10f, %.10f, spacing %g, from water %d to %d", a.height - b.height,
            at.lat, at.lon, spacing, a.water, b.water);
}

TEST_SLOW(dry_ground_has_no_step_along_any_line, SEEDS) {
    enum { STEPS = 400 };
    const planet_field *field = true_earth(index);
    uint64_t random = (uint64_t)index;
    static spot line[STEPS];
    size_t looked = 0;
    for (size_t turn = 0; turn < 5 * COUNT_OF(spacings); turn++) {
        double spacing = spacings[turn % COUNT_OF(spacings)], gap = max_d(spacing / 8, 0.5);
        vec3 start = random_upland(field, 1 + (int)turn % 5, &random),
             heading = random_heading(&random, start);
        for (int i = 0; i < STEPS; i++)
            line[i].up = vec_unit(vec_step(start, heading, i * gap / TRUE_RADIUS));
        read_spots(field, line, STEPS, spacing);
        for (int i = 1; i < STEPS; i++) {
            if (line[i - 1].water != WATER_NONE || line[i].water != WATER_NONE)
                continue;
            require_no_step_between(field, line[i - 1], line[i], spacing);
            looked++;
        }
    }
    ck_assert_uint_gt(looked, 5000);
}

static double mean_height(const planet_field *field, spot *spots, size_t count, double spacing) {
    double sum = 0;
    read_spots(field, spots, count, spacing);
    for (size_t i = 0; i < count; i++)
        sum += spots[i].height;
    return sum / (double)count;
}

/* From a tile to its children, the ground moves by less than a tenth of a cell and 10 cm. */
TEST_SLOW(the_mean_height_holds_from_level_to_level, SEEDS) {
    enum { SIDE = 32, COUNT = SIDE * SIDE };
    const planet_field *field = true_earth(index);
    uint64_t random = (uint64_t)index;
    for (int tries = 1; tries <= 64; tries *= 8) {
        vec3 centre = random_upland(field, tries, &random);
        for (int spacing = 1; spacing <= 1 << 17; spacing *= 2) {
            spot *spots = spots_round(centre, SIDE, 2.0 * spacing);
            double jump = mean_height(field, spots, COUNT, spacing) -
                          mean_height(field, spots, COUNT, spacing / 2.0);
            REQUIRE(fabs(jump) < min_d(0.1 * (spacing + 1), 100), "by %g m at a spacing of %d",
                    jump, spacing);
        }
    }
}

TEST_SLOW(the_lands_mean_height_from_orbit_is_that_of_full_detail, 3) {
    enum { COUNT = 400 };
    const planet_field *field = true_earth(10 + index);
    uint64_t random = (uint64_t)index;
    static spot land[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        land[i].up = random_land(field, &random);
    double full = mean_height(field, land, COUNT, 0);
    for (int spacing = 1000; spacing <= 100000; spacing *= 10) {
        ck_assert_double_eq_tol(mean_height(field, land, COUNT, spacing), full, 0.1 * full);
    }
}
