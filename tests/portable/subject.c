#include "tests/portable/subject.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/portable/threads.h"

bool every_kernel, earth_only;

void add_bytes(subject *self, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        self->hash = (self->hash ^ ((const uint8_t *)bytes)[i]) * 0x01000193U;
}

void require(bool holds) {
    if (holds)
        return;
    fputs("fingerprint: a call failed\n", stderr);
    exit(1);
}

void add_mesh(subject *self, planet_mesh *mesh) {
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++)
        add_bytes(self, mesh->streams[stream],
                  mesh->streams[stream] ? mesh->vertex_count * planet_stream_stride(stream) : 0);
    add_bytes(self, mesh->indices, mesh->triangle_count * 3 * sizeof *mesh->indices);
    planet_mesh_free(mesh);
}

planet_course river_numbered(const planet_field *field, size_t number) {
    planet_river_point *points = malloc(planet_river_room(field, number) * sizeof *points);
    require(points);
    return (planet_course){planet_river_trace(field, number, points), points};
}

static planet_vec3 dry_place(const planet_field *field) {
    enum { TRIES = 24 };
    planet_vec3 places[TRIES];
    planet_sample samples[TRIES];
    for (int i = 0; i < TRIES; i++)
        places[i] = planet_direction(20 - 2 * i, 30 + 47 * i);
    require(planet_sample_points(field, places, TRIES, 0, NULL, samples) == PLANET_OK);
    int first = 0;
    while (first < TRIES - 1 && samples[first].water > 0)
        first++;
    return places[first];
}

planet_vec3 chosen_place(const planet_field *field) {
    if (planet_river_count(field) == 0)
        return dry_place(field);
    const planet_course river = river_numbered(field, planet_river_count(field) / 4);
    planet_vec3 source = river.points[0].direction;
    free(river.points);
    return source;
}

static void measure(const planet_recipe *recipe, planet_isa isa, const column *columns,
                    size_t count, uint32_t *hashes) {
    static int threads;
    threads = threads % THREADS_MAX + 1;
    const planet_runner runner = threaded_runner(&threads);
    planet_world *world;
    planet_field *field = NULL;
    require(planet_world_create(recipe, isa, &runner, &world) == PLANET_OK &&
            planet_field_create(world, recipe, &field) == PLANET_OK);
    for (size_t i = 0; i < count; i++) {
        subject self = {field, &runner, 0x811C9DC5U};
        columns[i](&self);
        hashes[i] = self.hash;
    }
    planet_field_free(field);
    planet_world_free(world);
}

void report(const char *name, const planet_recipe *recipe, const column *columns, size_t count) {
    if (earth_only && strcmp(name, "earth") != 0)
        return;
    uint32_t expected[COLUMNS_MAX], hashes[COLUMNS_MAX];
    measure(recipe, planet_isa_best(), columns, count, expected);
    for (planet_isa isa = 0; every_kernel && isa < planet_isa_best(); isa++) {
        if (!planet_isa_available(isa))
            continue;
        measure(recipe, isa, columns, count, hashes);
        if (memcmp(hashes, expected, count * sizeof *hashes) != 0)
            printf("%s differs under %s\n", name, planet_isa_names[isa]);
    }
    printf("%-9s", name);
    for (size_t i = 0; i < count; i++)
        printf(" %08" PRIx32, expected[i]);
    putchar('\n');
}
