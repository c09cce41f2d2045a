#include "core/outputs/lod/chart.h"
#include "tests/unit/support/lands.h"

typedef struct placed_mesh {
    planet_mesh mesh;
    planet_placement at;
} placed_mesh;

static placed_mesh piece_mesh(const planet_field *field, planet_piece piece,
                              planet_precision precision) {
    placed_mesh made;
    REQUIRE_OK(planet_piece_mesh(field,
                                 &(planet_piece_spec){.piece = piece,
                                                      .streams = PLANET_STREAM_BIT(SRGB),
                                                      .precision = precision},
                                 NULL, &made.mesh, &made.at));
    ck_assert_uint_eq(made.mesh.vertex_count, planet_piece_vertices(&piece));
    return made;
}

static vec3 position_of(const placed_mesh *made, size_t vertex) {
    return vec_add(made->at.origin, mesh_position(&made->mesh, vertex));
}

static planet_piece tile_at(int face, int level, int x, int y, int rows) {
    return (planet_piece){
        .face = (planet_face)face, .level = level, .x = x, .y = y, .rows = rows, .spacing = NAN};
}

static const planet_field *earth_sized(planet_preset preset, int seed) {
    planet_recipe recipe = seeded_recipe(preset, seed);
    recipe.radius = 6371000;
    return field_of(&recipe);
}

/* A triangle's edge by the exact position, normal and colour of its ends. */
typedef struct edge {
    uint64_t low, high;
    int way;
} edge;

static uint64_t vertex_key(const placed_mesh *made, size_t vertex) {
    vec3 position = position_of(made, vertex), normal = vec_load(mesh_normal(&made->mesh, vertex));
    const double parts[] = {position.x, position.y, position.z, normal.x, normal.y, normal.z};
    uint64_t key = ((const uint32_t *)made->mesh.streams[PLANET_STREAM_SRGB])[vertex], bits;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        memcpy(&bits, &(double){parts[i] + 0.0}, sizeof bits);
        key = seed_numbered(key, bits);
    }
    return key;
}

static size_t add_edges(placed_mesh made, edge *edges) {
    const uint32_t *indices = made.mesh.indices;
    size_t count = 3 * made.mesh.triangle_count;
    for (size_t i = 0; i < count; i++) {
        size_t next = i - i % 3 + (i + 1) % 3, last = i - i % 3 + (i + 2) % 3;
        uint64_t from = vertex_key(&made, indices[i]), to = vertex_key(&made, indices[next]);
        edges[i] = from < to ? (edge){from, to, 1} : (edge){to, from, -1};
        vec3 corner = position_of(&made, indices[i]);
        REQUIRE(vec_dot(corner, vec_cross(vec_sub(position_of(&made, indices[next]), corner),
                                          vec_sub(position_of(&made, indices[last]), corner))) > 0,
                "a triangle faces inward");
    }
    planet_mesh_free(&made.mesh);
    return count;
}

static int edge_order(const void *first, const void *second) {
    const edge *a = first, *b = second;
    return a->low != b->low ? (a->low > b->low) - (a->low < b->low)
                            : (a->high > b->high) - (a->high < b->high);
}

static size_t open_edges(edge *edges, size_t count) {
    size_t open = 0;
    qsort(edges, count, sizeof *edges, edge_order);
    for (size_t i = 0; i < count; i++) {
        bool paired = i + 1 < count && edge_order(&edges[i], &edges[i + 1]) == 0 &&
                      edges[i].way != edges[i + 1].way;
        open += !paired;
        i += paired;
    }
    return open;
}

TEST_EACH(any_mix_of_patches_is_one_closed_surface, 12) {
    const planet_field *field = seeded_field(PLANET_PRESET_CLASSIC, index);
    uint64_t random = (uint64_t)index;
    edge *edges = scratch(400000, sizeof *edges);
    size_t count = 0;
    planet_piece patch = {.kind = PLANET_PIECE_PATCH,
                          .level = index % 3,
                          .edge_rows = (int[]){32, 1, 7, 16}[index % 4],
                          .spacing = NAN};
    for (; patch.index < 8 << 2 * patch.level; patch.index++) {
        patch.rows = (int[]){1, 3, 4, 8, 13, 32}[random_next(&random) % 6];
        count += add_edges(piece_mesh(field, patch, (planet_precision)(index / 6)), edges + count);
    }
    ck_assert_uint_eq(open_edges(edges, count), 0);
}

TEST(a_patchs_neighbours_share_its_edges) {
    const planet_field *field = seeded_field(PLANET_PRESET_NOISE, 1);
    for (int own = 0; own < 128; own++) {
        int neighbours[3];
        planet_patch_neighbours(2, own, neighbours);
        edge edges[4 * 9];
        size_t count = 0;
        for (int i = 0; i < 4; i++)
            count += add_edges(piece_mesh(field,
                                          (planet_piece){.kind = PLANET_PIECE_PATCH,
                                                         .level = 2,
                                                         .index = i < 3 ? neighbours[i] : own,
                                                         .rows = 3,
                                                         .edge_rows = 1,
                                                         .spacing = NAN},
                                          PLANET_PRECISION_FLOAT),
                               edges + count);
        ck_assert_uint_eq(open_edges(edges, count), 6);
    }
}

TEST_EACH(a_level_of_tiles_is_one_closed_surface, 12) {
    const planet_field *field = earth_sized(PLANET_PRESET_CLASSIC, index);
    edge *edges = scratch(200000, sizeof *edges);
    size_t count = 0;
    int level = index % 3, across = 1 << level, rows = (int[]){1, 5, 16, 2, 1, 3}[index % 6];
    for (int i = 0; i < 6 * across * across; i++) {
        planet_piece tile = tile_at(i % 6, level, i / 6 % across, i / 6 / across, rows);
        tile.mapping = (planet_mapping)(index / 6);
        count +=
            add_edges(piece_mesh(field, tile, (planet_precision)(index / 3 % 2)), edges + count);
    }
    ck_assert_uint_eq(open_edges(edges, count), 0);
}

TEST_EACH(the_deepest_tiles_meet_at_a_cubes_corner, 2) {
    const planet_field *field = earth_sized(PLANET_PRESET_NOISE, 1);
    enum { ROWS = 8, LAST = (1 << PLANET_LEVEL_MAX) - 1 };
    const planet_piece tiles[] = {tile_at(PLANET_FACE_PX, 20, 0, 0, ROWS),
                                  tile_at(PLANET_FACE_PY, 20, LAST, LAST, ROWS),
                                  tile_at(PLANET_FACE_PZ, 20, LAST, 0, ROWS)};
    edge edges[3 * 6 * ROWS * ROWS];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++)
        count += add_edges(piece_mesh(field, tiles[i], (planet_precision)index), edges + count);
    ck_assert_uint_eq(open_edges(edges, count), 6 * (size_t)ROWS);
}

static const planet_field *mostly_land(int seed) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, seed);
    recipe.ocean = 0.1;
    return field_of(&recipe);
}

TEST_SWEEP(edition_2s_coarse_tiles_and_patches_are_closed_surfaces, 3, 1, 3) {
    const planet_field *field = mostly_land(index);
    edge *edges = scratch(400000, sizeof *edges);
    size_t count = 0;
    for (int i = 0; i < 24; i++)
        count += add_edges(
            piece_mesh(field, tile_at(i % 6, 1, i / 6 % 2, i / 12, 16), PLANET_PRECISION_FLOAT),
            edges + count);
    ck_assert_uint_eq(open_edges(edges, count), 0);
    count = 0;
    planet_piece patch = {.kind = PLANET_PIECE_PATCH, .level = 1, .edge_rows = 32, .spacing = NAN};
    for (; patch.index < 32; patch.index++) {
        patch.rows = 4 << patch.index % 4;
        count += add_edges(piece_mesh(field, patch, PLANET_PRECISION_FLOAT), edges + count);
    }
    ck_assert_uint_eq(open_edges(edges, count), 0);
}

TEST_SWEEP(edition_2s_tiles_meet_at_every_level_on_a_face_and_at_a_cubes_corner, 6, 1, 6) {
    const planet_field *field = mostly_land(index);
    uint64_t random = (uint64_t)index;
    enum { ROWS = 16 };
    edge *edges = scratch((size_t)4 * 6 * ROWS * ROWS, sizeof *edges);
    for (int level = 2; level <= PLANET_LEVEL_MAX; level++) {
        int last = (1 << level) - 1, x = (int)(random_next(&random) % (uint64_t)last),
            y = (int)(random_next(&random) % (uint64_t)last);
        const planet_piece corner[] = {tile_at(PLANET_FACE_PX, level, 0, 0, ROWS),
                                       tile_at(PLANET_FACE_PY, level, last, last, ROWS),
                                       tile_at(PLANET_FACE_PZ, level, last, 0, ROWS)};
        size_t count = 0;
        for (size_t i = 0; i < COUNT_OF(corner); i++)
            count += add_edges(piece_mesh(field, corner[i], PLANET_PRECISION_FLOAT), edges + count);
        ck_assert_uint_eq(open_edges(edges, count), 6 * (size_t)ROWS);
        count = 0;
        for (int i = 0; i < 4; i++)
            count += add_edges(piece_mesh(field, tile_at(index, level, x + i % 2, y + i / 2, ROWS),
                                          PLANET_PRECISION_FLOAT),
                               edges + count);
        ck_assert_uint_eq(open_edges(edges, count), 8 * (size_t)ROWS);
    }
}

/* The tile over the highest of some random places, where bounds are hardest to keep. */
static planet_piece rugged_tile(const planet_field *field, int level, uint64_t *random) {
    vec3 best = random_direction(random);
    for (int attempt = 0; attempt < level % 3 * 20; attempt++) {
        vec3 other = random_direction(random);
        best =
            sample_at(field, other, 1e5).height > sample_at(field, best, 1e5).height ? other : best;
    }
    cube_places place;
    cube_place(1 << level, best, &place, 0);
    return tile_at((int)place.face[0], level, (int)place.column[0], (int)place.row[0], 64);
}

static void require_inside(const planet_bounds *bounds, vec3 point) {
    for (int axis = 0; axis < 3; axis++) {
        vec3 half = bounds->half_axes[axis];
        REQUIRE(fabs(vec_dot(vec_sub(point, bounds->centre), half)) <= vec_dot(half, half),
                "outside the box along axis %d", axis);
    }
    REQUIRE(vec_length(vec_sub(point, bounds->centre)) <= bounds->radius, "outside the sphere");
}

/* Returns the error that is stated. */
static double check_tile(const planet_field *field, planet_piece tile, uint64_t *random) {
    enum { PROBES = 500 };
    static vec3 on_mesh[PROBES], directions[PROBES];
    static planet_sample truth[PROBES];
    const size_t checked = PROBES / test_stride;
    tile.skirt = true;
    tile.water = tile.level % 2 ? PLANET_WATER_NONE : PLANET_WATER_FLAT;
    const planet_bounds bounds = planet_piece_bounds(field, &tile);
    placed_mesh made = piece_mesh(field, tile, PLANET_PRECISION_FLOAT);
    for (size_t i = 0; i < made.mesh.vertex_count; i++)
        require_inside(&bounds, position_of(&made, i));
    for (size_t i = 0; i < PROBES; i++) {
        const uint32_t *corners = &made.mesh.indices[3 * (random_next(random) % 8192)];
        on_mesh[i] = vec_scale(
            vec_add(vec_add(position_of(&made, corners[0]), position_of(&made, corners[1])),
                    position_of(&made, corners[2])),
            1.0 / 3);
        directions[i] = vec_unit(on_mesh[i]);
    }
    REQUIRE_OK(planet_sample_points(field, directions, checked, 0, NULL, truth));
    for (size_t i = 0; i < checked; i++) {
        double surface = 6371000 + truth[i].height + (tile.level % 2 ? 0 : truth[i].water);
        REQUIRE(fabs(surface - vec_length(on_mesh[i])) <= bounds.error,
                "off by %g at level %d, not %g", surface - vec_length(on_mesh[i]), tile.level,
                bounds.error);
        require_inside(&bounds, vec_scale(directions[i], surface));
    }
    planet_mesh_free(&made.mesh);
    return bounds.error;
}

TEST_SWEEP(a_tiles_bounds_and_error_hold, PLANET_PRESET_COUNT, 1, PLANET_PRESET_COUNT) {
    const planet_field *field = earth_sized((planet_preset)index, index);
    uint64_t random = (uint64_t)index;
    for (int level = 0; level <= PLANET_LEVEL_MAX; level++) {
        planet_piece tile = rugged_tile(field, level, &random);
        check_tile(field, tile, &random);
        tile.mapping = PLANET_MAPPING_GNOMONIC;
        if (level % 5 == 0)
            check_tile(field, tile, &random);
    }
}

TEST_SWEEP(they_hold_in_edition_2s_valleys, 6, 4, 6) {
    planet_recipe recipe =
        true_recipe(index % 3 < 2 ? PLANET_PRESET_EARTH : PLANET_PRESET_CLASSIC, index);
    recipe.rivers = true;
    recipe.amplitude = index % 3 == 1 ? 0.014 : recipe.amplitude;
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    for (int level = index / 3; level <= PLANET_LEVEL_MAX; level += 2) {
        planet_piece tile = rugged_tile(field, level, &random);
        double error = check_tile(field, tile, &random);
        REQUIRE(index % 3 || error < 12 * planet_piece_spacing(&tile, 64, TRUE_RADIUS),
                "an error of %g at level %d is too loose to use", error, level);
    }
}

TEST_SWEEP(a_patchs_bounds_hold_edition_2s_valleys, 4, 1, 4) {
    planet_recipe recipe = true_recipe(PLANET_PRESET_EARTH, index);
    recipe.ocean = 0.3;
    recipe.amplitude = index % 2 ? 0.014 : recipe.amplitude;
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    for (int turn = 0; turn < 3 * (PLANET_DEPTH_MAX + 1); turn++) {
        planet_piece patch = {.kind = PLANET_PIECE_PATCH,
                              .level = turn / 3,
                              .rows = 4 << 2 * (turn % 3),
                              .edge_rows = 64,
                              .spacing = NAN};
        patch.index = (int)(random_next(&random) % (8U << 2 * patch.level));
        const planet_bounds bounds = planet_piece_bounds(field, &patch);
        placed_mesh made = piece_mesh(field, patch, PLANET_PRECISION_FLOAT);
        for (size_t i = 0; i < made.mesh.vertex_count; i++)
            require_inside(&bounds, position_of(&made, i));
        planet_mesh_free(&made.mesh);
    }
}

TEST_SWEEP(they_hold_on_edition_2s_presets, PLANET_PRESET_COUNT, 1, 7) {
    const planet_recipe recipe = true_recipe((planet_preset)index, index);
    const planet_field *field = field_of(&recipe);
    uint64_t random = (uint64_t)index;
    /* Valleys are slow to check in full, and have tests of their own. */
    const int first = recipe.rivers ? 8 : 0, step = recipe.rivers ? 4 : 1;
    for (int level = first; level <= PLANET_LEVEL_MAX; level += step)
        check_tile(field, rugged_tile(field, level, &random), &random);
}

/* The brushes are several times as tall as they are wide. */
TEST_SWEEP(errors_hold_and_fall_level_by_level_under_a_stroke, PLANET_BRUSH_FLATTEN + 1, 1, 8) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_EARTH, 42);
    recipe.radius = 6371000;
    recipe.strokes =
        &(planet_stroke){(planet_brush)index, 10.3, 20.7, 0.5, 0.5, 0.3, 0, .image = NULL};
    recipe.stroke_count = 1;
    const planet_field *field = field_of(&recipe);
    uint64_t random = 1;
    double parents = INFINITY;
    for (int level = 0; level <= PLANET_LEVEL_MAX; level++) {
        cube_places place;
        cube_place(1 << level, planet_direction(10.43, 20.69), &place, 0);
        double error = check_tile(
            field, tile_at((int)place.face[0], level, (int)place.column[0], (int)place.row[0], 64),
            &random);
        REQUIRE(error < 0.99 * parents, "%g at level %d, under %g", error, level, parents);
        parents = error;
    }
}

TEST(a_deep_tile_is_within_a_centimetre_of_the_point_query) {
    const planet_field *field = earth_sized(PLANET_PRESET_EARTH, 3);
    uint64_t random = 1;
    for (int level = 11; level <= PLANET_LEVEL_MAX; level += 3) {
        planet_piece tile = rugged_tile(field, level, &random);
        tile.water = PLANET_WATER_NONE;
        placed_mesh made = piece_mesh(field, tile, PLANET_PRECISION_FLOAT);
        for (size_t i = 0; i < made.mesh.vertex_count; i += 41) {
            vec3 truth = sample_at(field, tile_point(&tile, (int)i % 65, (int)i / 65),
                                   planet_piece_spacing(&tile, 64, 6371000))
                             .position;
            ck_assert_double_lt(vec_length(vec_sub(truth, position_of(&made, i))), 0.01);
        }
        planet_mesh_free(&made.mesh);
    }
}

TEST_SWEEP(a_patch_is_hidden_only_if_none_of_it_shows, 3, 1, 3) {
    const planet_field *field = seeded_field(
        (planet_preset[]){PLANET_PRESET_TOY, PLANET_PRESET_ASTEROID, PLANET_PRESET_SCULPTED}[index],
        2);
    vec3 up = planet_direction(30, 50),
         camera = vec_scale(up, 1.02 + max_d(sample_at(field, up, 0).height, 0));
    const planet_info info = planet_field_info(field);
    double ball = info.has_sea ? 1 : 1 + info.height_min;
    int hidden = 0;
    for (planet_piece patch = {.kind = PLANET_PIECE_PATCH,
                              .level = 2,
                              .edge_rows = 32,
                              .spacing = NAN};
         patch.index < 128; patch.index++) {
        patch.rows = 32;
        const planet_bounds bounds = planet_piece_bounds(field, &patch);
        patch.rows = patch.index % 2 ? 4 : 64;
        placed_mesh made = piece_mesh(field, patch, PLANET_PRECISION_FLOAT);
        bool dropped = planet_piece_is_hidden(field, &patch, &bounds, camera);
        for (size_t i = 0; i < made.mesh.vertex_count; i++) {
            vec3 ray = vec_sub(position_of(&made, i), camera);
            require_inside(&bounds, position_of(&made, i));
            REQUIRE(!dropped ||
                        vec_length(vec_step(
                            camera, ray,
                            clamp_d(-vec_dot(camera, ray) / vec_dot(ray, ray), 0, 1))) < ball,
                    "a dropped patch shows");
        }
        hidden += dropped;
        planet_mesh_free(&made.mesh);
    }
    ck_assert_int_ge(hidden, info.has_sea ? 60 : 0);
}
