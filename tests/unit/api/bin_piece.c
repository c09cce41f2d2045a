#include "api/clients/c/planet_bin.h"
#include "api/formats/bin.h"
#include "tests/unit/support/planets.h"

TEST_EACH(the_decoder_gives_back_a_piece_exactly, 8) {
    planet_recipe recipe =
        seeded_recipe(index % 4 < 2 ? PLANET_PRESET_REGIONS : PLANET_PRESET_MOON, index);
    recipe.radius = index < 4 ? 0.5 : 6371000;
    const planet_piece_spec spec = {.piece = {.kind = (planet_piece_kind)(index % 2),
                                              .level = index % 2 ? 2 : 3 * index,
                                              .index = 9 * index,
                                              .skirt = true,
                                              .rows = 1 + 9 * index,
                                              .edge_rows = 12,
                                              .spacing = NAN},
                                    .streams = BIN_PIECE_STREAMS,
                                    .precision = PLANET_PRECISION_SHORT};
    planet_mesh mesh;
    planet_placement placed;
    planet_bin_mesh decoded;
    body file = {0};
    REQUIRE_OK(planet_piece_mesh(field_of(&recipe), &spec, NULL, &mesh, &placed));
    REQUIRE_OK(bin_write_piece(&mesh, &placed, recipe.radius, NULL, &file));
    body_flatten(&file);
    ck_assert_pstr_eq(planet_bin_decode(file.blocks->data, file.size, &decoded), NULL);
    ck_assert(decoded.vertex_count == mesh.vertex_count &&
              decoded.triangle_count == mesh.triangle_count &&
              decoded.origin[2] == placed.origin.z);
    ck_assert(memcmp(decoded.indices, mesh.indices, 12 * mesh.triangle_count) == 0 &&
              memcmp(decoded.colors, mesh.streams[PLANET_STREAM_SRGB], 4 * mesh.vertex_count) == 0);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        REQUIRE(vec_length(vec_sub(vec_load(&decoded.positions[3 * i]), mesh_position(&mesh, i))) ==
                    0,
                "vertex %zu moved", i);
        REQUIRE(vec_angle(vec_load(&decoded.normals[3 * i]), vec_load(mesh_normal(&mesh, i))) < 0.1,
                "normal %zu is off", i);
    }
    planet_bin_free(&decoded);
    planet_mesh_free(&mesh);
    body_free(&file);
}
