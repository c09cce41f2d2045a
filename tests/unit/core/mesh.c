#include "tests/unit/support/planets.h"

static const int resolutions[] = {1, 2, 3, 6, 7, 16, 41};
enum { GRIDS = 4 * COUNT_OF(resolutions) };

/* Each topology, and the cube under both mappings. */
static planet_grid grid_numbered(int index) {
    return (planet_grid){index % 4 == 3 ? PLANET_TOPOLOGY_CUBE : (planet_topology)(index % 4),
                         index % 4 == 3, resolutions[index / 4]};
}

static int compare_edges(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static vec3 face_normal(const planet_mesh *mesh, size_t triangle) {
    const uint32_t *corners = &mesh->indices[3 * triangle];
    vec3 start = mesh_position(mesh, corners[0]);
    return vec_cross(vec_sub(mesh_position(mesh, corners[1]), start),
                     vec_sub(mesh_position(mesh, corners[2]), start));
}

TEST_EACH(spheres_are_watertight_and_face_outwards, GRIDS) {
    const planet_grid grid = grid_numbered(index);
    planet_mesh mesh =
        mesh_of(seeded_field(PLANET_PRESET_NOISE, index), grid, PLANET_WATER_NONE, SHAPE_STREAMS);
    const int per_square[] = {10, 6, 4};
    ck_assert_int_eq((int)mesh.vertex_count,
                     per_square[grid.topology] * grid.resolution * grid.resolution + 2);
    size_t count = 3 * mesh.triangle_count;
    uint64_t *edges = scratch(count, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(mesh.indices[i] < mesh.vertex_count, "index out of range");
        edges[i] = (uint64_t)mesh.indices[i] << 32 | mesh.indices[i - i % 3 + (i + 1) % 3];
        REQUIRE(vec_dot(face_normal(&mesh, i / 3), mesh_position(&mesh, mesh.indices[i])) > 0,
                "faces inwards");
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        uint64_t reverse = edges[i] << 32 | edges[i] >> 32;
        REQUIRE(i == 0 || edges[i] != edges[i - 1], "an edge is used twice in one direction");
        REQUIRE(bsearch(&reverse, edges, count, sizeof *edges, compare_edges), "an edge is open");
    }
    ck_assert_uint_eq(mesh.vertex_count + mesh.triangle_count - count / 2, 2);
    planet_mesh_free(&mesh);
}

TEST_EACH(a_ball_has_round_normals_and_even_cells, PLANET_TOPOLOGY_COUNT) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_NOISE, 0);
    recipe.amplitude = 0;
    planet_mesh mesh =
        mesh_of(field_of(&recipe), (planet_grid){(planet_topology)index, PLANET_MAPPING_EVEN, 64},
                PLANET_WATER_NONE, SHAPE_STREAMS);
    for (size_t i = 0; i < mesh.vertex_count; i++)
        REQUIRE(vec_angle(vec_load(mesh_normal(&mesh, i)), mesh_position(&mesh, i)) < 0.5,
                "normal %zu leans", i);
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        least = min_d(least, vec_length(face_normal(&mesh, i)));
        most = max_d(most, vec_length(face_normal(&mesh, i)));
    }
    /* A plain projection gives 2 for the icosphere, and over 5 for the others. */
    ck_assert_double_lt(most / least, index == PLANET_TOPOLOGY_OCTAHEDRON ? 1.8 : 1.5);
    planet_mesh_free(&mesh);
}

/* Across base edges, normals turn no more from one vertex to the next than they do mid-face. */
TEST_EACH(base_edges_do_not_show, PLANET_TOPOLOGY_COUNT) {
    enum { N = 96 };
    planet_mesh mesh = mesh_of(seeded_field(PLANET_PRESET_NOISE, 3),
                               (planet_grid){(planet_topology)index, PLANET_MAPPING_EVEN, N},
                               PLANET_WATER_NONE, SHAPE_STREAMS);
    double turn[2] = {0}, length[2] = {0};
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        uint32_t from = mesh.indices[i], to = mesh.indices[i - i % 3 + (i + 1) % 3];
        bool crossing = from / (N * N) != to / (N * N);
        turn[crossing] +=
            vec_angle(vec_load(mesh_normal(&mesh, from)), vec_load(mesh_normal(&mesh, to)));
        length[crossing] += vec_angle(mesh_position(&mesh, from), mesh_position(&mesh, to));
    }
    ck_assert_double_eq_tol(turn[1] / length[1] / (turn[0] / length[0]), 1, 0.15);
    planet_mesh_free(&mesh);
}

TEST(a_map_is_fitted_to_the_poles_alike_alone_and_among_others) {
    enum { WIDTH = 64, PIXELS = WIDTH * WIDTH / 2 };
    planet_mesh mesh = mesh_of(seeded_field(PLANET_PRESET_NOISE, 1), (planet_grid){.resolution = 2},
                               PLANET_WATER_FLAT, SHAPE_STREAMS);
    REQUIRE_OK(planet_mesh_unwrap(&mesh));
    uint8_t plain[3 * PIXELS], alone[3 * PIXELS], together[3 * PIXELS], other[PIXELS] = {0};
    for (size_t i = 0; i < sizeof plain; i++)
        plain[i] = alone[i] = together[i] = (uint8_t)(i * 7);
    REQUIRE_OK(planet_map_fit_poles(&mesh, PLANET_MAP_COLOR, WIDTH, alone));
    REQUIRE_OK(
        planet_maps_fit_poles(&mesh, WIDTH, NULL,
                              (uint8_t *[PLANET_MAP_COUNT]){
                                  [PLANET_MAP_COLOR] = together, [PLANET_MAP_ROUGHNESS] = other}));
    ck_assert_mem_eq(alone, together, sizeof alone);
    ck_assert_mem_ne(alone, plain, sizeof alone);
    planet_mesh_free(&mesh);
}

TEST_EACH(unwrapping_leaves_no_smear, 3 * 4) {
    const int even[] = {2, 6, 16, 40};
    const planet_grid grid = {(planet_topology)(index % 3), PLANET_MAPPING_EVEN, even[index / 3]};
    const planet_field *field = seeded_field(PLANET_PRESET_NOISE, 1);
    planet_mesh welded = mesh_of(field, grid, PLANET_WATER_FLAT, SHAPE_STREAMS),
                mesh = mesh_of(field, grid, PLANET_WATER_FLAT, SHAPE_STREAMS);
    REQUIRE_OK(planet_mesh_unwrap(&mesh));
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        uint32_t vertex = mesh.indices[i], next = mesh.indices[i - i % 3 + (i + 1) % 3];
        const float *uv = mesh_uv(&mesh, vertex);
        REQUIRE(fabsf(uv[0] - mesh_uv(&mesh, next)[0]) <= 0.5F, "an edge spans the texture");
        REQUIRE(vec_angle(planet_direction(90 - 180.0 * uv[1], 360.0 * uv[0] - 180),
                          mesh_position(&mesh, vertex)) < 1e-3,
                "uv is off");
        REQUIRE(vec_length(vec_sub(vec_load(mesh_normal(&mesh, vertex)),
                                   vec_load(mesh_normal(&welded, welded.indices[i])))) == 0,
                "twins differ");
    }
    planet_mesh_free(&mesh);
    planet_mesh_free(&welded);
}

TEST_EACH(chunks_keep_every_triangle_and_are_compact, 3) {
    const size_t limits[] = {100, 1000, 9000};
    planet_mesh mesh = mesh_of(seeded_field(PLANET_PRESET_NOISE, 1),
                               (planet_grid){.resolution = 48}, PLANET_WATER_FLAT, SHAPE_STREAMS),
                *chunks;
    size_t count, triangles = 0, vertices = 0;
    double area = 0;
    REQUIRE_OK(planet_mesh_split(&mesh, limits[index], &chunks, &count));
    for (size_t i = 0; i < mesh.triangle_count; i++)
        area += vec_length(face_normal(&mesh, i));
    for (planet_mesh *chunk = chunks; chunk < chunks + count; chunk++) {
        ck_assert_uint_le(chunk->vertex_count, limits[index]);
        for (size_t i = 0; i < chunk->triangle_count; i++)
            area -= vec_length(face_normal(chunk, i));
        triangles += chunk->triangle_count;
        vertices += chunk->vertex_count;
        planet_mesh_free(chunk);
    }
    ck_assert_uint_eq(triangles, mesh.triangle_count);
    ck_assert_double_eq_tol(area, 0, 1e-9);
    ck_assert_double_lt((double)vertices / (double)mesh.vertex_count,
                        1 + 6 / sqrt((double)limits[index]));
    free(chunks);
    planet_mesh_free(&mesh);
}

static bool always(void *context) {
    return context == NULL;
}

TEST(a_cancelled_mesh_stops) {
    const planet_mesh_spec spec = {.grid.resolution = 8, .streams = SHAPE_STREAMS};
    planet_mesh mesh;
    ck_assert_int_eq(planet_mesh_create(seeded_field(PLANET_PRESET_NOISE, 1), &spec,
                                        &(planet_runner){.cancelled = always}, &mesh),
                     PLANET_CANCELLED);
    planet_mesh_free(&mesh);
}
