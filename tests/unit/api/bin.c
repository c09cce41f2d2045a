#include "api/formats/bin.h"
#include "tests/unit/support/planets.h"

#define PLANET_BIN_IMPLEMENTATION
#include "api/clients/c/planet_bin.h"

static body encode(const planet_field *field, planet_grid grid) {
    planet_mesh mesh = mesh_of(field, grid, PLANET_WATER_FLAT, BIN_STREAMS);
    const planet_info info = planet_field_info(field);
    body file = {0};
    REQUIRE_OK(bin_write(&mesh, &grid, &info, NULL, &file));
    body_flatten(&file);
    planet_mesh_free(&mesh);
    return file;
}

/* The same for any order of the triangles. */
static uint64_t triangle_sum(const uint32_t *indices, size_t triangles) {
    uint64_t sum = 0;
    for (size_t i = 0; i < 3 * triangles; i++)
        sum += seed_numbered(indices[i], indices[i - i % 3 + (i + 1) % 3]);
    return sum;
}

TEST_EACH(the_decoder_gives_back_the_mesh, 24) {
    uint64_t state = (uint64_t)index;
    planet_recipe recipe =
        seeded_recipe(index % 2 ? PLANET_PRESET_CLASSIC : PLANET_PRESET_NOISE, index);
    recipe.radius = portable_pow(10, random_between(&state, -2, 8));
    recipe.amplitude = index == 7 ? 0 : random_between(&state, 0, 0.3);
    const planet_grid grid = {(planet_topology)(index % 3), index % 6 == 4,
                              index < 6 ? 1 + index / 3 : (int)random_between(&state, 3, 120)};
    const planet_field *field = field_of(&recipe);
    planet_mesh mesh = mesh_of(field, grid, PLANET_WATER_FLAT, BIN_STREAMS | SHAPE_STREAMS);
    body file = encode(field, grid);
    planet_bin_mesh decoded;
    ck_assert_pstr_eq(planet_bin_decode(file.blocks->data, file.size, &decoded), NULL);
    ck_assert_uint_eq(decoded.vertex_count, mesh.vertex_count);
    ck_assert_uint_eq(triangle_sum(decoded.indices, decoded.triangle_count),
                      triangle_sum(mesh.indices, mesh.triangle_count));
    ck_assert(memcmp(decoded.colors, mesh.streams[PLANET_STREAM_SRGB], 4 * mesh.vertex_count) == 0);
    ck_assert_double_le(decoded.step, recipe.radius / 32768);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        double error =
            vec_length(vec_sub(vec_load(&decoded.positions[3 * i]), mesh_position(&mesh, i)));
        REQUIRE(error <= decoded.step / 2 + 3e-7 * recipe.radius, "vertex %zu is off by %g", i,
                error);
        REQUIRE(vec_angle(vec_load(&decoded.normals[3 * i]), vec_load(mesh_normal(&mesh, i))) < 0.5,
                "normal %zu is off", i);
        REQUIRE(decoded.biomes[i] == ((float *)mesh.streams[PLANET_STREAM_BIOME])[i], "biome %zu",
                i);
    }
    planet_bin_free(&decoded);
    planet_mesh_free(&mesh);
    body_free(&file);
}

/* In a block of exactly its size, so that the sanitizer sees any read past the end. */
static bool decodes(const uint8_t *bytes, size_t size, size_t flipped_bit, bool mend_checksum) {
    uint8_t *copy = memcpy(malloc(size ? size : 1), bytes, size);
    if (flipped_bit < 8 * size)
        copy[flipped_bit / 8] ^= (uint8_t)(1U << flipped_bit % 8);
    if (mend_checksum && size >= 4)
        memcpy(copy + size - 4, &(uint32_t){(uint32_t)crc32_z(0, copy, size - 4)}, 4);
    planet_bin_mesh mesh;
    const char *error = planet_bin_decode(copy, size, &mesh);
    REQUIRE(error ? !mesh.positions && !mesh.vertex_count : mesh.positions != NULL,
            "a half-made mesh");
    planet_bin_free(&mesh);
    free(copy);
    return !error;
}

TEST(damage_is_noticed_and_survived) {
    body file = encode(seeded_field(PLANET_PRESET_CLASSIC, 1), (planet_grid){.resolution = 4});
    const uint8_t *bytes = file.blocks->data;
    ck_assert(decodes(bytes, file.size, SIZE_MAX, true));
    for (size_t size = 0; size < file.size; size++)
        REQUIRE(!decodes(bytes, size, SIZE_MAX, false) && !decodes(bytes, size, SIZE_MAX, true),
                "cut to %zu bytes", size);
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        REQUIRE(!decodes(bytes, file.size, bit, false), "bit %zu", bit);
        decodes(bytes, file.size, bit, true);
    }
    body_free(&file);
}
