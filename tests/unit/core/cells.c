#include "tests/unit/support/planets.h"

static const int counts[] = {4, 5, 6, 7, 9, 12, 20, 47, 300, 5000, 30000};

TEST_EACH(regions_tile_the_sphere, 2 * COUNT_OF(counts)) {
    planet_cell *cells;
    size_t count, sides = 0, pentagons = 0;
    planet_lattice lattice = (planet_lattice)(index % 2);
    REQUIRE_OK(planet_cells_create(seeded_field(PLANET_PRESET_BLANK, index), lattice,
                                   counts[index / 2], 0, NULL, &cells, &count));
    ck_assert_uint_eq(count, planet_lattice_cells(lattice, counts[index / 2]));
    double area = 0;
    for (size_t id = 0; id < count; id++) {
        const planet_cell *cell = &cells[id];
        for (int side = 0; side < cell->sides; side++, sides++) {
            const planet_cell *other = &cells[cell->neighbours[side]];
            int back = 0;
            while (back < other->sides && other->neighbours[back] != id)
                back++;
            REQUIRE(back < other->sides, "%zu's neighbour does not know it", id);
            REQUIRE(vec_length(vec_sub(cell->corners[side],
                                       other->corners[(back + 1) % other->sides])) == 0,
                    "%zu does not share a corner", id);
        }
        area += cell->area;
        pentagons += cell->sides != 6;
    }
    ck_assert_double_eq_tol(area, 4 * PI, 1e-8);
    ck_assert_uint_eq(sides, 6 * count - 12);
    ck_assert(lattice != PLANET_LATTICE_HEX || pentagons == 12);
    free(cells);
}

TEST(a_layers_regions_are_plateaus_of_one_biome_until_smoothed) {
    planet_layer layer = planet_layer_default(PLANET_LAYER_CELLS);
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, 1);
    recipe.layers = &layer;
    recipe.layer_count = 1;
    const planet_field *hard = field_of(&recipe);
    layer.smoothing = 1;
    const planet_field *soft = field_of(&recipe);
    planet_cell *cells;
    size_t count, sloping = 0;
    unsigned biomes = 0;
    REQUIRE_OK(planet_cells_create(hard, PLANET_LATTICE_HEX, 50, 0, NULL, &cells, &count));
    ck_assert_uint_eq(count, 200);
    for (const planet_cell *cell = cells; cell < cells + count; cell++) {
        for (int side = 0; side < cell->sides; side++) {
            const planet_sample inside =
                sample_at(hard, vec_step(cell->corners[side], cell->centre, 1e-3), side * 0.1);
            REQUIRE(inside.height == cell->sample.height && inside.biome == cell->sample.biome,
                    "not a plateau");
        }
        biomes |= 1U << cell->sample.biome;
        sloping += sample_at(soft, vec_add(cell->corners[0], cell->centre), 0.01).slope > 0.2;
    }
    ck_assert_int_eq(__builtin_popcount(biomes), 9);
    ck_assert_uint_gt(sloping, 190);
    free(cells);
}

TEST_EACH(each_of_the_presets_regions_is_all_land_or_all_sea, 6) {
    const planet_field *field = seeded_field(PLANET_PRESET_REGIONS, index);
    planet_cell *cells;
    size_t count;
    REQUIRE_OK(planet_cells_create(field, PLANET_LATTICE_VORONOI, 0, 0, NULL, &cells, &count));
    for (const planet_cell *cell = cells; cell < cells + count; cell++)
        for (int side = 0; side < cell->sides; side++) {
            vec3 inside = vec_step(cell->centre, cell->corners[side], 0.5);
            REQUIRE((sample_at(field, inside, 0).water > 0) == cell->sea, "cell %td is awash",
                    cell - cells);
        }
    free(cells);
}

TEST(sites_are_dry_flat_apart_near_water_and_stable) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 2);
    planet_site sites[100], fewer[20];
    size_t found, by_water = 0;
    REQUIRE_OK(planet_sites_find(field_of(&recipe), 100, 0, NULL, sites, &found));
    ck_assert_uint_eq(found, 100);
    for (size_t i = 0; i < found; i++) {
        REQUIRE(sites[i].sample.water == 0 && sites[i].sample.slope < 12,
                "site %zu is wet or steep", i);
        for (size_t other = 0; other < i; other++)
            REQUIRE(vec_angle(sites[i].up, sites[other].up) > 4, "sites %zu and %zu crowd", i,
                    other);
        by_water += sites[i].coastal || sites[i].fresh_water;
    }
    ck_assert_uint_gt(by_water, 80);
    recipe.radius = 1000;
    recipe.amplitude = 0.1;
    recipe.strokes = &(planet_stroke){PLANET_BRUSH_MOUNTAIN, 0, 0, 100, 1, 0.3, 0, .image = NULL};
    recipe.stroke_count = 1;
    REQUIRE_OK(planet_sites_find(field_of(&recipe), 20, 0, NULL, fewer, &found));
    for (size_t i = 0; i < 20; i++)
        ck_assert_uint_eq(fewer[i].id, sites[i].id);
}
