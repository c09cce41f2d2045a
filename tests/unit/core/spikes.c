/* Hunts for needles: places where two numbers tie exactly, and the value leaps away from those all
 * round it. */
#include "core/foundations/noise/fractal.h"
#include "tests/unit/support/planets.h"

TEST(a_known_tie_has_the_height_of_the_ground_beside_it) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_DESERT, 1);
    recipe.radius = 3390000;
    const vec3 tie = planet_direction(10.2951142565581, 20.6872189152949);
    ck_assert_double_eq_tol(sample_at(field_of(&recipe), tie, 0).height, 3891.64, 0.01);
}

/* What a kernel can add up. The first four are the planet_noise values. */
enum { DELICATE = PLANET_NOISE_COUNT, TRIPLE, GULLIES, CRATERS, KINDS };

/* One octave, of about -1 to 1. */
static void evaluate_kind(const noise_kernel *kernel, int kind, const lattice_batch *points,
                          float out[BATCH]) {
    const octave level = {.scale = 1, .seed = 7, .delicate = kind == DELICATE};
    const planet_noise noise = kind < DELICATE ? (planet_noise)kind : PLANET_NOISE_SIMPLEX;
    fractal calibrated;
    fractal_init(&calibrated, &(planet_noise_spec){.noise = noise, .frequency = 1}, 1, kernel);
    float sums[3][BATCH] = {0};
    gully_batch gullies = {0};
    crater_batch craters = {0};
    for (size_t i = 0; i < BATCH; i++)
        gullies.up[0][i] = gullies.slope[1][i] = gullies.open[i] = craters.up[0][i] = 1;
    if (kind == TRIPLE)
        kernel->add_triple_octave(points, &level, calibrated.shape.gain, sums);
    else if (kind == GULLIES)
        kernel->add_gully_octave(points, &level, &(gully_weights){1, 1, 1, 0.1F}, &gullies);
    else if (kind == CRATERS)
        kernel->add_crater_octave(points, &level, &(crater_weights){1, 1, 0, 1, 0.5F}, &craters);
    else
        kernel->add_octave(points, &level, &calibrated.shape, 1, sums[0]);
    for (size_t i = 0; i < BATCH; i++)
        out[i] = sums[0][i] + sums[1][i] + sums[2][i] + gullies.height[i] + craters.height[i];
}

/* Each coordinate in the cell is one of a few values, so that most points tie in two or three, or
 * lie on the cell's face, edge or corner. Their neighbours tie in none. */
static void make_ties(uint64_t *state, lattice_batch *ties, lattice_batch *neighbours) {
    ties->count = neighbours->count = BATCH;
    for (size_t i = 0; i < BATCH; i++) {
        float any = (float)random_between(state, -0.5, 0.5);
        float other = (float)random_between(state, -0.5, 0.5);
        const float choices[] = {any, any, any, any, other, other, -any, 0, 0.5F, -0.5F};
        for (int axis = 0; axis < 3; axis++) {
            ties->high[axis][i] = neighbours->high[axis][i] = (float)(random_next(state) % 64);
            ties->low[axis][i] = choices[random_next(state) % COUNT_OF(choices)];
            neighbours->low[axis][i] = ties->low[axis][i] + 1e-6F * (float)(axis + 1);
        }
    }
}

TEST_EACH(no_noise_leaps_at_a_tie, KINDS) {
    for (planet_isa isa = 0; isa < PLANET_ISA_COUNT; isa++) {
        uint64_t state = 5;
        float largest = 0;
        for (int round = 0; round < 100 && planet_isa_available(isa); round++) {
            lattice_batch ties, neighbours;
            float at[BATCH], beside[BATCH];
            make_ties(&state, &ties, &neighbours);
            evaluate_kind(noise_kernel_for(isa), index, &ties, at);
            evaluate_kind(noise_kernel_for(isa), index, &neighbours, beside);
            for (size_t i = 0; i < BATCH; i++) {
                REQUIRE(fabsf(at[i] - beside[i]) < 1e-3F, "%s: %g at (%g, %g, %g), beside %g",
                        planet_isa_names[isa], at[i], ties.low[0][i], ties.low[1][i],
                        ties.low[2][i], beside[i]);
                largest = max_f(largest, fabsf(at[i]));
            }
        }
        ck_assert(largest > 0.3F || !planet_isa_available(isa));
    }
}

/* Walks through `middle` in steps of a 60th of the finest detail. A cliff is no spike. */
static void require_no_spike(const planet_field *field, vec3 middle, int reach, uint64_t *state) {
    enum { REACH_MAX = 500 };
    static vec3 directions[2 * REACH_MAX + 1];
    static planet_sample samples[2 * REACH_MAX + 1];
    const vec3 heading = random_heading(state, middle);
    const planet_info info = planet_field_info(field);
    for (int i = 0; i <= 2 * reach; i++)
        directions[i] = vec_step(middle, heading, 1e-9 * (i - reach));
    REQUIRE(planet_sample_points(field, directions, 2 * (size_t)reach + 1, 0, NULL, samples) ==
                PLANET_OK,
            "cannot sample");
    for (int i = 1; i < 2 * reach; i++) {
        double before = samples[i - 1].height, here = samples[i].height,
               after = samples[i + 1].height;
        double leap = max_d(here - max_d(before, after), min_d(before, after) - here);
        REQUIRE(isfinite(here) && leap <= 0.002 * (info.height_max - info.height_min),
                "%g between %g and %g at (%.17g, %.17g, %.17g)", here, before, after,
                directions[i].x, directions[i].y, directions[i].z);
    }
}

/* The sphere's own ties: the poles, the date line, the cube's edges and corners, and the middles,
 * sides and corners of regions. */
static void require_no_spike_at_seams(const planet_field *field, uint64_t *state) {
    for (int round = 0; round < 500; round++) {
        double any = random_between(state, -1, 1), parts[3];
        const double choices[] = {-1, 0, 1, any};
        for (int axis = 0; axis < 3; axis++)
            parts[axis] = choices[random_next(state) % COUNT_OF(choices)];
        vec3 seam = {parts[0], parts[1], parts[2]};
        if (planet_normalize(&seam))
            require_no_spike(field, seam, 1, state);
    }
    planet_cell *cells;
    size_t count;
    REQUIRE_OK(planet_cells_create(field, PLANET_LATTICE_HEX, 42, 0, NULL, &cells, &count));
    for (const planet_cell *cell = cells; cell < cells + count; cell++) {
        require_no_spike(field, cell->centre, 1, state);
        for (int side = 0; side < cell->sides; side++) {
            const vec3 across = cells[cell->neighbours[side]].centre;
            require_no_spike(field, cell->corners[side], 1, state);
            require_no_spike(field, vec_unit(vec_add(cell->centre, across)), 1, state);
        }
    }
    free(cells);
}

TEST_SWEEP(no_preset_has_a_spike_at_a_seam, PLANET_PRESET_COUNT, 1, PLANET_PRESET_COUNT) {
    uint64_t state = 6;
    require_no_spike_at_seams(seeded_field((planet_preset)index, 1), &state);
}

/* At the highest frequency a place in a cell has few bits, so one in some thousands is a tie. */
TEST_SWEEP(no_layer_has_a_spike, (PLANET_LAYER_TYPE_COUNT * PLANET_NOISE_COUNT), 1, 5) {
    static const uint16_t samples[] = {0, 65535, 9000, 40000, 65535, 30000, 123, 20000};
    const planet_image image = {4, 2, 1, samples};
    const int variant = index % PLANET_NOISE_COUNT;
    planet_layer layer = planet_edition_layer(2, (planet_layer_type)(index / PLANET_NOISE_COUNT));
    layer.noise.noise = (planet_noise)variant;
    layer.noise.frequency = layer.type == PLANET_LAYER_BANDS ? 1e5 : 1e6; /* winds make it finer */
    layer.noise.warp = variant ? 0.5 : 0;
    layer.erosion = variant == 2 ? 0.5 : 0;
    layer.detail = 1;
    layer.lattice = variant % 2 ? PLANET_LATTICE_HEX : PLANET_LATTICE_VORONOI;
    layer.smoothing = 0.01 + 0.3 * variant; /* a hard region's very corner would be lone */
    layer.brushes = 3U << 2 * variant;
    if (layer.type == PLANET_LAYER_HEIGHTMAP)
        for (int face = 0; face < (variant % 2 ? PLANET_FACE_COUNT : 1); face++)
            layer.images[face] = &image;
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, index);
    recipe.edition = layer.type == PLANET_LAYER_FINE ? 2 : 1;
    recipe.layers = &layer;
    recipe.layer_count = 1;
    const planet_field *field = field_of(&recipe);
    uint64_t state = 7;
    require_no_spike_at_seams(field, &state);
    for (int walk = 0; walk < 60; walk++)
        require_no_spike(field, random_direction(&state), 500, &state);
}
