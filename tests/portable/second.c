/* Lone points are slow, and far slower under an emulator, so most samples keep to one place. */
#include "tests/portable/second.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/sphere/cube.h"
#include "tests/portable/games.h"
#include "tests/portable/subject.h"
#include "tests/portable/windows.h"

#define EARTH_RADIUS 6371000

/* Edition 2's own, so that a new one moves no golden. */
#define PRESETS (PLANET_PRESET_VENUS + 1)
#define BRUSHES (PLANET_BRUSH_CANAL + 1)
#define PATTERNS (PLANET_PATTERN_RIDGES + 1)
#define MAPS (PLANET_MAP_BASIN + 1)

static planet_piece tile_over(vec3 place, int level) {
    cube_places at;
    cube_place(1 << level, place, &at, 0);
    return (planet_piece){.face = (planet_face)at.face[0],
                          .level = level,
                          .x = (int)at.column[0],
                          .y = (int)at.row[0],
                          .rows = 16,
                          .spacing = NAN};
}

static void add_maps(subject *self) {
    enum { WIDTH = 48, ROWS = WIDTH / 2 };
    static uint32_t pixels[MAPS][WIDTH * ROWS];
    void *out[PLANET_MAP_COUNT] = {0};
    for (planet_map_layer layer = 0; layer < MAPS; layer++)
        out[layer] = pixels[layer];
    const planet_map_spec spec = {.width = WIDTH,
                                  .spacing = planet_field_info(self->field).radius / 50,
                                  .blend = {NAN, NAN, NAN}};
    require(planet_map_render(self->field, &spec, 0, ROWS, out) == PLANET_OK);
    for (planet_map_layer layer = 0; layer < MAPS; layer++)
        add_bytes(self, pixels[layer], planet_map_pixel_bytes(layer) * WIDTH * ROWS);
}

static void add_winter_maps(subject *self) {
    require(planet_field_set_month(self->field, 1) == PLANET_OK);
    add_maps(self);
    require(planet_field_set_month(self->field, 0) == PLANET_OK);
}

static void add_points(subject *self) {
    enum { COUNT = 48 };
    vec3 directions[COUNT];
    planet_sample samples[COUNT];
    planet_ground grounds[COUNT];
    uint64_t random = 1;
    for (size_t i = 0; i < COUNT; i++)
        directions[i] = random_direction(&random);
    require(planet_sample_ground(self->field, directions, COUNT, 0, self->runner, samples,
                                 grounds) == PLANET_OK);
    for (size_t i = 0; i < COUNT; i++) {
        ADD(self, samples[i].position);
        ADD(self, samples[i].normal);
        ADD(self, samples[i].water);
        ADD(self, samples[i].temperature);
        ADD(self, samples[i].moisture);
        ADD(self, samples[i].color);
        ADD(self, grounds[i].cover);
        ADD(self, grounds[i].discharge);
    }
}

static void add_tiles(subject *self) {
    vec3 place = chosen_place(self->field);
    for (int level = 2; level <= PLANET_LEVEL_MAX; level += 3) {
        const planet_piece_spec spec = {.piece = tile_over(place, level),
                                        .streams = PLANET_STREAM_BIT(CELL) - 1,
                                        .blend = {NAN, NAN, NAN}};
        const planet_bounds bounds = planet_piece_bounds(self->field, &spec.piece);
        planet_mesh mesh;
        planet_placement placed;
        require(planet_piece_mesh(self->field, &spec, self->runner, &mesh, &placed) == PLANET_OK);
        ADD(self, bounds);
        ADD(self, placed);
        add_mesh(self, &mesh);
    }
}

static void add_props(subject *self) {
    static planet_prop props[PLANET_PROPS_MAX];
    static planet_prop_kind kinds[PLANET_PROPS_MAX];
    const planet_piece tile = tile_over(chosen_place(self->field), 14);
    size_t count;
    bool complete;
    require(planet_props_find_kinds(self->field, &tile,
                                    3e-6 * planet_field_info(self->field).radius, props, kinds,
                                    &count, &complete) == PLANET_OK);
    for (size_t i = 0; i < count; i++) {
        ADD(self, props[i].id);
        ADD(self, props[i].position);
    }
    add_bytes(self, kinds, planet_field_has_cover(self->field) ? count * sizeof *kinds : 0);
}

static void add_course(subject *self, const planet_course *course) {
    ADD(self, course->river.discharge);
    ADD(self, course->river.mouth);
    add_bytes(self, course->points, course->river.point_count * sizeof *course->points);
}

static void add_rivers(subject *self) {
    const planet_course river = river_numbered(self->field, planet_river_count(self->field) / 20);
    add_course(self, &river);
    free(river.points);
    planet_window window = {.size = planet_field_info(self->field).radius / 2000};
    planet_lat_lon(chosen_place(self->field), &window.lat, &window.lon);
    planet_course *courses;
    size_t count;
    require(planet_window_rivers(self->field, &window, 10, self->runner, &courses, &count) ==
                PLANET_OK &&
            count > 0);
    for (size_t i = 0; i < count; i++)
        add_course(self, &courses[i]);
    free(courses);
}

static void add_sites(subject *self) {
    planet_site sites[4];
    planet_town towns[COUNT_OF(sites)];
    size_t count;
    require(planet_towns_find(self->field, COUNT_OF(sites), 0, self->runner, sites, towns,
                              &count) == PLANET_OK);
    for (size_t i = 0; i < count; i++) {
        ADD(self, sites[i].sample.position);
        ADD(self, sites[i].coastal);
        ADD(self, sites[i].fresh_water);
        ADD(self, towns[i]);
    }
}

static void add_view(subject *self) {
    enum { WIDTH = 24, HEIGHT = 16 };
    uint8_t pixels[WIDTH * HEIGHT * 3];
    planet_view_spec spec = {.width = WIDTH,
                             .height = HEIGHT,
                             .trees = true,
                             .clouds = true,
                             .fov = 60,
                             .altitude = 30,
                             .heading = NAN,
                             .pitch = NAN,
                             .sun_azimuth = NAN,
                             .sun_elevation = NAN};
    planet_lat_lon(chosen_place(self->field), &spec.lat, &spec.lon);
    require(planet_view_render(self->field, &spec, self->runner, pixels) == PLANET_OK);
    ADD(self, pixels);
}

/* Only libplanet gives this. */
static void add_errors(subject *self) {
    static const double radians[] = {0, 1e-7, 1e-4, 0.003, 0.05, 2};
    for (size_t i = 0; i < COUNT_OF(radians); i++) {
        const double error =
            planet_field_error(self->field, radians[i] * planet_field_info(self->field).radius);
        ADD(self, error);
    }
}

static const column columns[] = {add_maps,   add_winter_maps, add_points, add_tiles, add_props,
                                 add_errors, add_rivers,      add_sites,  add_view};

/* The first columns need no rivers. */
enum { DRY_COLUMNS = 6 };

/* Exaggerated relief, under strokes that are wide enough for scattered points to meet. */
static void report_edited(void) {
    planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_EARTH);
    const planet_layer layer = planet_edition_layer(2, PLANET_LAYER_BRUSHES);
    planet_stroke strokes[BRUSHES];
    static const planet_waypoint path[] = {{-50, 0}, {40, 70}, {-30, 140}, {45, -150}, {0, -60}};
    for (planet_brush brush = 0; brush < PLANET_BRUSH_ROAD; brush++)
        strokes[brush] =
            (planet_stroke){brush, 20, 40.0 * (int)brush, 50, 0.1, 0.3, 10, .image = NULL};
    for (planet_brush brush = PLANET_BRUSH_ROAD; brush < COUNT_OF(strokes); brush++)
        strokes[brush] = (planet_stroke){brush, .size = 4, .path = path + brush % 2,
                                         .path_count = 4, .max_grade = 0.05};
    recipe.ocean = 0.3;
    recipe.layers = &layer;
    recipe.layer_count = 1;
    recipe.strokes = strokes;
    recipe.stroke_count = COUNT_OF(strokes);
    report("edited", &recipe, columns, DRY_COLUMNS + 1);
}

/* What no preset has: each pattern of fine ground, a varied layer, and a brush from an image. */
static void report_composed(void) {
    static const uint16_t samples[] = {0, 65535, 9000, 40000, 65535, 30000, 20000, 65535, 123};
    const planet_image image = {3, 3, 1, samples};
    const planet_stroke strokes[] = {
        {PLANET_BRUSH_MESA, 20, 30, 9, 0.1, 0.3, 0, .image = &image},
        {PLANET_BRUSH_FLATTEN, 50, 60, 20, 0.01, 0.3, 0, .image = &image}};
    planet_layer layers[PATTERNS];
    for (planet_pattern pattern = 0; pattern < PATTERNS; pattern++) {
        layers[pattern] = planet_edition_layer(2, PLANET_LAYER_FINE);
        layers[pattern].pattern = pattern;
        layers[pattern].spread = 1;
    }
    planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_BLANK);
    recipe.layers = layers;
    recipe.layer_count = PATTERNS;
    recipe.strokes = strokes;
    recipe.stroke_count = COUNT_OF(strokes);
    report("composed", &recipe, columns, DRY_COLUMNS);
}

static void add_months(subject *self) {
    planet_climate year;
    require(planet_sample_climate(self->field, chosen_place(self->field), 0, &year) == PLANET_OK);
    ADD(self, year.months);
}

/* One image, as a sketch under a locked sky and as a height map that spins backwards. */
static void report_imported(void) {
    static const column of_climate[] = {add_maps, add_months, add_errors};
    static uint16_t samples[32 * 16];
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = (uint16_t)(i % 32 < 14 ? 30000 + i * i % 997 * 30 : 0);
    const planet_image image = {32, 16, 1, samples};
    puts("planet    maps     months   errors");
    planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_EARTH);
    recipe.sketch = &image;
    recipe.spin = PLANET_SPIN_LOCKED;
    report("sketched", &recipe, of_climate, COUNT_OF(of_climate));
    planet_layer layer = planet_edition_layer(2, PLANET_LAYER_HEIGHTMAP);
    layer.images[0] = &image;
    layer.blend = PLANET_BLEND_ALPHA;
    recipe.sketch = NULL;
    recipe.spin = PLANET_SPIN_RETROGRADE;
    recipe.layers = &layer;
    recipe.layer_count = 1;
    report("mapped", &recipe, of_climate, COUNT_OF(of_climate));
}

void report_second_edition(void) {
    puts("planet    maps     winter   points   tiles    props    errors   rivers   sites    view");
    for (planet_preset preset = 0; preset < PRESETS; preset++) {
        planet_recipe recipe = planet_edition_recipe(2, preset);
        recipe.radius = EARTH_RADIUS;
        report(planet_preset_names[preset], &recipe, columns,
               preset == PLANET_PRESET_EARTH ? COUNT_OF(columns) : DRY_COLUMNS);
    }
    report_edited();
    report_composed();
    report_imported();
    report_windows();
    report_games();
}
