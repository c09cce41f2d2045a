/* Edition 2's land is a function of direction and spacing, whatever was worked out before. */
#include "core/foundations/sphere/cube.h"
#include "core/outputs/lod/chart.h"
#include "tests/portable/threads.h"
#include "tests/unit/support/lands.h"

enum { SEEDS = 6, PLACES = 24, NEAR_EACH = 8, POINTS = PLACES * NEAR_EACH };

typedef struct survey {
    planet_sample samples[POINTS];
    planet_ground grounds[POINTS];
} survey;

/* Clumps of every size, on land and on great rivers. */
static vec3 *clumps_on(const planet_field *field, uint64_t *random) {
    vec3 *directions = scratch(POINTS, sizeof *directions);
    const planet_course river = river_numbered(field, 30);
    for (int place = 0; place < PLACES; place++) {
        vec3 centre = place % 4
                          ? random_upland(field, place % 4, random)
                          : river.points[random_next(random) % river.river.point_count].direction;
        for (int i = 0; i < NEAR_EACH; i++)
            directions[place * NEAR_EACH + i] = vec_unit(vec_step(
                centre, random_heading(random, centre), i * ldexp(1, place % 12) / TRUE_RADIUS));
    }
    return directions;
}

static survey *survey_of(const planet_field *field, const vec3 *directions, double spacing,
                         const planet_runner *runner) {
    survey *made = scratch(1, sizeof *made);
    REQUIRE_OK(planet_sample_ground(field, directions, POINTS, spacing, runner, made->samples,
                                    made->grounds));
    return made;
}

static bool same_vector(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void require_same(const survey *one, const survey *other, const char *when) {
    for (size_t i = 0; i < POINTS; i++) {
        const planet_sample *a = &one->samples[i], *b = &other->samples[i];
        bool same = same_vector(a->position, b->position) && same_vector(a->normal, b->normal) &&
                    a->height == b->height && a->water == b->water &&
                    a->temperature == b->temperature && a->moisture == b->moisture &&
                    a->biome == b->biome && memcmp(a->color, b->color, sizeof a->color) == 0 &&
                    one->grounds[i].discharge == other->grounds[i].discharge;
        for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
            same &= one->grounds[i].cover[kind] == other->grounds[i].cover[kind];
        REQUIRE(same, "point %zu differs %s, by %g m", i, when, a->height - b->height);
    }
}

static double spacing_for(int turn) {
    static const double metres[SEEDS] = {0, 1.5, 25, 330, 4500, 35000};
    return metres[turn];
}

TEST_SWEEP(a_point_is_the_same_alone_in_any_order_and_on_any_threads, SEEDS, 1, SEEDS) {
    const planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    const vec3 *directions = clumps_on(field, &random);
    double spacing = spacing_for(index);
    const survey *together = survey_of(field, directions, spacing, NULL);
    survey *alone = scratch(1, sizeof *alone);
    for (size_t turn = 0; turn < POINTS; turn++) {
        size_t i = turn * 77 % POINTS;
        planet_field *fresh;
        REQUIRE_OK(planet_field_create(field->world, &recipe, &fresh));
        REQUIRE_OK(planet_sample_ground(turn % 2 ? fresh : field, &directions[i], 1, spacing, NULL,
                                        &alone->samples[i], &alone->grounds[i]));
        planet_field_free(fresh);
    }
    require_same(together, alone, "alone");
    const int threads = 2 + index;
    const planet_runner runner = threaded_runner(&threads);
    require_same(together, survey_of(field, directions, spacing, &runner), "on threads");
}

TEST_SWEEP(a_shared_scratch_keeps_no_trace_of_another_world_or_amplitude, 2, 1, 0) {
    planet_recipe recipes[] = {true_recipe(PLANET_PRESET_EARTH, index),
                               true_recipe(PLANET_PRESET_EARTH, index),
                               true_recipe(PLANET_PRESET_EARTH, index)};
    recipes[1].amplitude = 0.01;
    recipes[2].mountains = 2;
    uint64_t random = (uint64_t)index;
    const vec3 *directions = clumps_on(field_of(recipes), &random);
    planet_scratch *shared = planet_scratch_create();
    for (size_t turn = 0; turn < 4; turn++) {
        const planet_recipe *recipe = &recipes[turn % COUNT_OF(recipes)];
        planet_world *world;
        planet_field *field;
        REQUIRE_OK(planet_world_create(recipe, planet_isa_best(), NULL, &world));
        REQUIRE_OK(planet_field_create_with(world, recipe, shared, &field));
        const survey *own = survey_of(field_of(recipe), directions, 300.0 * index, NULL);
        require_same(own, survey_of(field, directions, 300.0 * index, NULL), "with a used scratch");
        /* The next turn starts here. */
        for (size_t i = 0; i < POINTS; i += NEAR_EACH)
            sample_at(field, directions[i], 30000);
        planet_field_free(field);
        planet_world_free(world);
    }
    planet_scratch_free(shared);
}

/* Floats just under a power of two often share a reciprocal with the next. */
TEST(a_shared_scratch_tells_apart_amplitudes_that_differ_in_a_floats_last_bit) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, 1);
    const planet_field *plain = field_of(&recipe);
    uint64_t random = 1;
    const vec3 *directions = clumps_on(plain, &random);
    planet_scratch *shared = planet_scratch_create();
    float exaggeration = 15;
    for (int turn = 0; turn < 24; turn++) {
        exaggeration = nextafterf(exaggeration, 16);
        recipe.amplitude = (double)exaggeration * TRUE_RELIEF / TRUE_RADIUS;
        planet_field *used, *fresh;
        REQUIRE_OK(planet_field_create_with(plain->world, &recipe, shared, &used));
        REQUIRE_OK(planet_field_create(plain->world, &recipe, &fresh));
        require_same(survey_of(fresh, directions, 1000, NULL),
                     survey_of(used, directions, 1000, NULL), "after the last amplitude");
        planet_field_free(used);
        planet_field_free(fresh);
    }
    planet_scratch_free(shared);
}

TEST_SWEEP(a_tiles_vertices_are_the_points_that_they_stand_for, SEEDS, 1, SEEDS) {
    enum { SIDE = 65 };
    const planet_field *field = true_earth(index), *other = true_earth(index);
    uint64_t random = (uint64_t)index;
    for (int level = 2 + index; level <= PLANET_LEVEL_MAX; level += SEEDS) {
        cube_places place;
        cube_place(1 << level, random_upland(field, 3, &random), &place, 0);
        const planet_piece tile = {.face = (planet_face)place.face[0],
                                   .level = level,
                                   .x = (int)place.column[0],
                                   .y = (int)place.row[0],
                                   .rows = SIDE - 1,
                                   .spacing = NAN,
                                   .water = PLANET_WATER_NONE};
        planet_mesh mesh;
        planet_placement at;
        REQUIRE_OK(planet_piece_mesh(field, &(planet_piece_spec){.piece = tile}, NULL, &mesh, &at));
        for (size_t turn = 0; turn < 100; turn++) {
            size_t i = random_next(&random) % ((size_t)SIDE * SIDE);
            vec3 truth = sample_at(other, tile_point(&tile, (int)i % SIDE, (int)i / SIDE),
                                   planet_piece_spacing(&tile, tile.rows, TRUE_RADIUS))
                             .position;
            double off = vec_length(vec_sub(truth, vec_add(at.origin, mesh_position(&mesh, i))));
            REQUIRE(off <= at.step + 0.002, "%g m off at level %d", off, level);
        }
        planet_mesh_free(&mesh);
    }
}
