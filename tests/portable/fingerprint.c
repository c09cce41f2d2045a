/* Prints a hash of each preset's output, and fails if the kernels of this machine disagree. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/planet.h"

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

static void require(planet_status status) {
    if (status != PLANET_OK) {
        fprintf(stderr, "fingerprint: status %d\n", status);
        exit(1);
    }
}

static uint64_t hash_mesh(uint64_t hash, const planet_field *field, planet_topology topology) {
    const unsigned added_later = PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT);
    const planet_mesh_spec spec = {.grid = {topology, PLANET_MAPPING_EVEN, 12},
                                   .spacing = (int)topology * 0.002,
                                   .streams = ((1U << PLANET_STREAM_COUNT) - 1) & ~added_later &
                                              ~PLANET_STREAM_BIT(CELL),
                                   .indexed = true,
                                   .blend = {0.001, 0.02, 20}};
    planet_mesh mesh;
    require(planet_mesh_create(field, &spec, NULL, &mesh));
    require(planet_mesh_unwrap(&mesh));
    require(planet_mesh_add_tangents(&mesh));
    for (planet_stream stream = 0; stream < PLANET_STREAM_CELL; stream++)
        hash = hash_bytes(hash, mesh.streams[stream],
                          mesh.vertex_count * planet_stream_stride(stream));
    hash = hash_bytes(hash, mesh.indices, mesh.triangle_count * 3 * sizeof *mesh.indices);
    planet_mesh_free(&mesh);
    return hash;
}

static uint64_t hash_images(uint64_t hash, const planet_field *field) {
    enum { WIDTH = 48 };
    uint8_t pixels[WIDTH * WIDTH * 4];
    require(planet_preview_render(
        field, &(planet_preview_spec){WIDTH, 20, 30, 1, 0.03, 5, true, true, true}, NULL, pixels));
    return hash_bytes(hash, pixels, sizeof pixels);
}

static uint64_t hash_planet(const planet_recipe *recipe, planet_isa isa) {
    planet_world *world;
    planet_field *field;
    require(planet_world_create(recipe, isa, NULL, &world));
    require(planet_field_create(world, recipe, &field));
    uint64_t hash = hash_images(0, field);
    for (planet_topology topology = 0; topology < PLANET_TOPOLOGY_COUNT; topology++)
        hash = hash_mesh(hash, field, topology);
    planet_field_free(field);
    planet_world_free(world);
    return hash;
}

static void report(const planet_recipe *recipe) {
    uint64_t hash = hash_planet(recipe, PLANET_ISA_SCALAR);
    for (planet_isa isa = PLANET_ISA_SCALAR + 1; isa < PLANET_ISA_COUNT; isa++)
        if (planet_isa_available(isa) && hash_planet(recipe, isa) != hash) {
            fprintf(stderr, "%s differs under %s\n", planet_preset_names[recipe->preset],
                    planet_isa_names[isa]);
            exit(1);
        }
    printf("%s %d %d %016" PRIx64 "\n", planet_preset_names[recipe->preset],
           recipe->main_noise.noise, recipe->main_noise.fractal, hash);
}

int main(void) {
    for (planet_preset preset = 0; preset < PLANET_PRESET_COUNT; preset++) {
        const planet_recipe recipe = planet_recipe_default(preset);
        report(&recipe);
    }
    planet_recipe recipe = planet_recipe_default(PLANET_PRESET_NOISE);
    for (int variant = 1; variant < PLANET_NOISE_COUNT * PLANET_FRACTAL_COUNT; variant++) {
        recipe.main_noise.noise = (planet_noise)(variant % PLANET_NOISE_COUNT);
        recipe.main_noise.fractal = (planet_fractal)(variant / PLANET_NOISE_COUNT);
        report(&recipe);
    }
    return 0;
}
