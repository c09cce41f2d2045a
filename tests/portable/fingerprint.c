/* Prints hashes of what each preset and layer gives, to be compared with golden.txt. Fails if the
 * kernels or thread counts disagree. With the argument `best`, tries only the best kernel; with
 * `second`, prints those of golden-2.txt; with `earth`, only that planet's rows. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/portable/second.h"
#include "tests/portable/subject.h"

/* Edition 1's own, so that a new one moves no golden. */
#define PRESETS (PLANET_PRESET_GAS + 1)
#define BRUSHES (PLANET_BRUSH_FLATTEN + 1)
#define BLENDS (PLANET_BLEND_ALPHA + 1)
#define TOPOLOGIES (PLANET_TOPOLOGY_OCTAHEDRON + 1)
#define NOISES (PLANET_NOISE_CELLULAR + 1)
#define FRACTALS (PLANET_FRACTAL_BILLOW + 1)

static void add_maps(subject *self, planet_map_layer first, planet_map_layer last) {
    enum { WIDTH = 48 };
    uint32_t pixels[WIDTH * WIDTH / 2];
    for (int fine = 0; fine < 2; fine++)
        for (planet_map_layer layer = first; layer <= last; layer++) {
            void *out[PLANET_MAP_COUNT] = {0};
            out[layer] = pixels;
            int rows = first == last ? WIDTH / 2 : 4;
            const planet_map_spec spec = {
                .width = WIDTH, .spacing = fine ? 0 : 0.004, .time = 5, .blend = {NAN, NAN, 20}};
            require(planet_map_render(self->field, &spec, first == last ? 0 : 7, rows, out) ==
                    PLANET_OK);
            add_bytes(self, pixels, (size_t)(WIDTH * rows) * planet_map_pixel_bytes(layer));
        }
}

static void add_heights(subject *self) {
    const planet_info info = planet_field_info(self->field);
    ADD(self, info.height_min);
    ADD(self, info.height_max);
    add_maps(self, PLANET_MAP_HEIGHT, PLANET_MAP_HEIGHT);
}

static void add_colors(subject *self) {
    enum { WIDTH = 32 };
    uint8_t pixels[WIDTH * WIDTH * 4];
    add_maps(self, PLANET_MAP_COLOR, PLANET_MAP_COLOR);
    add_maps(self, PLANET_MAP_NORMAL, PLANET_MAP_EMISSION);
    require(planet_preview_render(
                self->field, &(planet_preview_spec){WIDTH, 20, 30, 1, 0.03, 5, true, true, true},
                self->runner, pixels) == PLANET_OK);
    ADD(self, pixels);
}

static void add_meshes(subject *self) {
    const unsigned unwrapped = PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT),
                   streams = PLANET_STREAM_BIT(CELL) - 1;
    planet_mesh mesh;
    planet_placement placed;
    for (planet_topology topology = 0; topology < TOPOLOGIES; topology++) {
        const planet_mesh_spec spec = {{topology, PLANET_MAPPING_EVEN, topology ? 8 : 22},
                                       topology ? 0 : 0.02,
                                       (planet_water)topology,
                                       streams & ~unwrapped,
                                       true,
                                       {0.001, 0.02, 20}};
        require(planet_mesh_create(self->field, &spec, self->runner, &mesh) == PLANET_OK &&
                planet_mesh_unwrap(&mesh) == PLANET_OK &&
                planet_mesh_add_tangents(&mesh) == PLANET_OK);
        add_mesh(self, &mesh);
    }
    const planet_piece pieces[] = {
        {.level = 18, .x = 99000, .y = 70000, .skirt = true, .rows = 16, .spacing = NAN},
        {.kind = PLANET_PIECE_PATCH,
         .level = 2,
         .index = 77,
         .edge_rows = 16,
         .rows = 8,
         .spacing = NAN}};
    for (size_t i = 0; i < 2; i++) {
        require(planet_piece_mesh(self->field,
                                  &(planet_piece_spec){.piece = pieces[i],
                                                       .streams = streams,
                                                       .blend = {NAN, NAN, 20}},
                                  self->runner, &mesh, &placed) == PLANET_OK);
        ADD(self, placed);
        add_mesh(self, &mesh);
    }
}

static void add_cells(subject *self) {
    planet_cell *cells;
    size_t count;
    planet_mesh mesh;
    require(planet_cells_create(self->field, PLANET_LATTICE_VORONOI, 60, 0, self->runner, &cells,
                                &count) == PLANET_OK &&
            planet_cells_mesh(cells, count, 1, &mesh) == PLANET_OK);
    for (const planet_cell *cell = cells; cell < cells + count; cell++) {
        ADD(self, cell->area);
        add_bytes(self, cell->neighbours, (size_t)cell->sides * sizeof *cell->neighbours);
    }
    add_mesh(self, &mesh);
    free(cells);
}

static void add_sites(subject *self) {
    planet_site sites[20];
    size_t count;
    require(planet_sites_find(self->field, 20, 0, self->runner, sites, &count) == PLANET_OK);
    for (size_t i = 0; i < count; i++) {
        ADD(self, sites[i].id);
        ADD(self, sites[i].sample.position);
    }
}

static void add_rivers(subject *self) {
    for (size_t number = 0; number < planet_river_count(self->field); number += 100) {
        planet_river_point *points =
            malloc(planet_river_room(self->field, number) * sizeof *points);
        require(points);
        const planet_river river = planet_river_trace(self->field, number, points);
        ADD(self, river.discharge);
        add_bytes(self, points, river.point_count * sizeof *points);
        free(points);
    }
}

static void add_props(subject *self) {
    static planet_prop props[PLANET_PROPS_MAX];
    for (planet_face face = 0; face < PLANET_FACE_COUNT; face++) {
        size_t count;
        bool complete;
        require(planet_props_find(self->field, &(planet_piece){.face = face, .rows = 1}, 0.1, props,
                                  &count, &complete) == PLANET_OK);
        for (const planet_prop *each = props; each < props + count; each++) {
            ADD(self, each->id);
            ADD(self, each->type);
            ADD(self, each->position);
            ADD(self, each->rotation);
            ADD(self, each->scale);
        }
    }
}

static const column columns[] = {add_heights, add_colors, add_meshes, add_cells,
                                 add_rivers,  add_props,  add_sites};
enum { COLUMNS = sizeof columns / sizeof *columns };

/* What no preset uses. */
static void report_composed(void) {
    static const uint16_t samples[] = {0,     65535, 9000,  40000, 65535, 30000,
                                       20000, 65535, 50000, 0,     123,   65535};
    const planet_image image = {3, 2, 2, samples};
    planet_layer layers[] = {
        planet_layer_default(PLANET_LAYER_HEIGHTMAP), planet_layer_default(PLANET_LAYER_HEIGHTMAP),
        planet_layer_default(PLANET_LAYER_NOISE), planet_layer_default(PLANET_LAYER_CELLS),
        planet_layer_default(PLANET_LAYER_BRUSHES)};
    layers[0].images[0] = layers[4].images[0] = &image;
    for (int face = 0; face < PLANET_FACE_COUNT; face++)
        layers[1].images[face] = &image;
    layers[2].erosion = 0.5;
    layers[3].lattice = PLANET_LATTICE_HEX;
    layers[3].mask = (planet_mask){PLANET_MASK_LATITUDE, 10, 50, 0};
    for (planet_blend blend = 0; blend < BLENDS; blend++)
        layers[blend].blend = blend;
    planet_stroke strokes[BRUSHES];
    for (planet_brush brush = 0; brush < BRUSHES; brush++)
        strokes[brush] =
            (planet_stroke){brush, 20, 40.0 * (int)brush, 50, 0.3, 0.3, 10, .image = NULL};
    planet_recipe recipe = planet_recipe_default(PLANET_PRESET_BLANK);
    recipe.layers = layers;
    recipe.layer_count = BLENDS;
    recipe.strokes = strokes;
    recipe.stroke_count = BRUSHES;
    report("composed", &recipe, columns, 4);
}

/* What only libplanet gives. tests/released has what the daemon does. */
static void add_library_calls(subject *self) {
    static const double spacings[] = {0, 1e-6, 1e-4, 0.003, 0.05, 2};
    for (size_t i = 0; i < sizeof spacings / sizeof *spacings; i++) {
        const double error = planet_field_error(self->field, spacings[i]);
        ADD(self, error);
    }
    for (planet_topology topology = 0; topology < TOPOLOGIES; topology++) {
        const int sheets = planet_grid_sheets(topology);
        ADD(self, sheets);
    }
    planet_mesh bare;
    const planet_mesh_spec spec = {
        .grid = {.resolution = 3}, .streams = PLANET_STREAM_BIT(POSITION), .indexed = true};
    require(planet_mesh_create(self->field, &spec, NULL, &bare) == PLANET_OK &&
            planet_mesh_facet(&bare) == PLANET_OK);
    add_mesh(self, &bare);
}

static void report_library_calls(planet_preset preset, size_t stroke_count) {
    if (earth_only && preset != PLANET_PRESET_EARTH)
        return;
    static uint16_t samples[32 * 32];
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        samples[i] = (uint16_t)(i * i % 997 * 60);
    const planet_image image = {32, 32, 1, samples};
    const planet_stroke strokes[] = {
        {PLANET_BRUSH_MESA, 10, 20, 9, 0.02, 0.3, 0, .image = NULL},
        {PLANET_BRUSH_FLATTEN, 30, 40, 5, NAN, 0.3, 0, .image = NULL},
        {PLANET_BRUSH_FLATTEN, 50, 60, 20, 0.01, 0.3, 0, .image = &image}};
    planet_recipe recipe = planet_recipe_default(preset);
    recipe.strokes = strokes;
    recipe.stroke_count = stroke_count;
    planet_world *world;
    planet_field *field = NULL;
    require(planet_world_create(&recipe, planet_isa_best(), NULL, &world) == PLANET_OK &&
            planet_field_create(world, &recipe, &field) == PLANET_OK);
    subject self = {field, NULL, 0x811C9DC5U};
    add_library_calls(&self);
    printf("library: %s, %zu strokes: %08" PRIx32 "\n", planet_preset_names[preset], stroke_count,
           self.hash);
    planet_field_free(field);
    planet_world_free(world);
}

static void report_first_edition(void) {
    puts("planet    heights  colours  meshes   cells    rivers   props    sites");
    for (planet_preset preset = 0; preset < PRESETS; preset++) {
        const planet_recipe recipe = planet_recipe_default(preset);
        report(planet_preset_names[preset], &recipe, columns, COLUMNS);
    }
    report_composed();
    planet_recipe recipe = planet_recipe_default(PLANET_PRESET_NOISE);
    for (int variant = 1; variant < NOISES * FRACTALS; variant++) {
        char name[32];
        recipe.main_noise.noise = (planet_noise)(variant % NOISES);
        recipe.main_noise.fractal = (planet_fractal)(variant / NOISES);
        snprintf(name, sizeof name, "noise-%d", variant);
        report(name, &recipe, columns, 1);
    }
    for (planet_preset preset = 0; preset < PRESETS; preset++)
        report_library_calls(preset, 0);
    report_library_calls(PLANET_PRESET_BLANK, 3);
    report_library_calls(PLANET_PRESET_CLASSIC, 3);
}

int main(int count, char **words) {
    bool second = false;
    every_kernel = true;
    for (int i = 1; i < count; i++) {
        second |= strcmp(words[i], "second") == 0;
        earth_only |= strcmp(words[i], "earth") == 0;
        every_kernel &= strcmp(words[i], "best") != 0;
    }
    (second ? report_second_edition : report_first_edition)();
    return 0;
}
