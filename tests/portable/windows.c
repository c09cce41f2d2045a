#include "tests/portable/windows.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/foundations/base/vec.h"
#include "tests/portable/subject.h"

#define EARTH_RADIUS 6371000

enum { WIDTH = 17 };

static planet_map_spec window_on_land(const planet_field *field) {
    planet_map_spec spec = {.projection = PLANET_PROJECTION_LOCAL,
                            .width = WIDTH,
                            .window.size = 400,
                            .east = 1,
                            .water = PLANET_WATER_SHELL,
                            .blend = {NAN, NAN, NAN}};
    planet_lat_lon(chosen_place(field), &spec.window.lat, &spec.window.lon);
    spec.spacing = planet_map_spacing(&spec, EARTH_RADIUS);
    return spec;
}

static void add_floats_and_relief(subject *self, planet_map_spec spec) {
    float heights[WIDTH * WIDTH];
    uint8_t relief[3 * WIDTH * WIDTH];
    void *out[PLANET_MAP_COUNT] = {[PLANET_MAP_HEIGHT] = heights, [PLANET_MAP_RELIEF] = relief};
    spec.floats = true;
    require(planet_map_render(self->field, &spec, 0, WIDTH, out) == PLANET_OK);
    ADD(self, heights);
    ADD(self, relief);
}

static void add_window(subject *self) {
    add_floats_and_relief(self, window_on_land(self->field));
}

static void add_web_tile(subject *self) {
    add_floats_and_relief(self, (planet_map_spec){.projection = PLANET_PROJECTION_MERCATOR,
                                                  .width = WIDTH,
                                                  .tile = {1, 1, 0},
                                                  .spacing_by_row = true,
                                                  .blend = {NAN, NAN, NAN}});
}

static void add_terrain(subject *self) {
    const planet_map_spec spec = window_on_land(self->field);
    planet_mesh ground, water, solid;
    planet_terrain_prop *props = NULL;
    size_t count = 0;
    require(
        planet_terrain_mesh(self->field, &spec, PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT),
                            self->runner, &ground, &water) == PLANET_OK &&
        planet_terrain_solid(&ground, WIDTH, 10, &solid) == PLANET_OK &&
        planet_terrain_props(self->field, &spec, 40, self->runner, &props, &count) == PLANET_OK);
    add_mesh(self, &ground);
    add_mesh(self, &water);
    add_mesh(self, &solid);
    for (size_t i = 0; i < count; i++) {
        ADD(self, props[i].id);
        ADD(self, props[i].position);
    }
    free(props);
}

/* From straight down to a slant of 45 degrees. */
static void add_rays(subject *self) {
    enum { COUNT = 5 };
    vec3 up = chosen_place(self->field);
    planet_ray rays[COUNT];
    planet_hit hits[COUNT];
    for (int i = 0; i < COUNT; i++)
        rays[i] =
            (planet_ray){vec_scale(up, EARTH_RADIUS + 20000),
                         vec_unit(vec_step(vec_scale(up, -1), vec_east(up), 0.25 * i)), INFINITY};
    require(planet_raycast(self->field, rays, COUNT, 0, true, self->runner, hits) == PLANET_OK);
    for (int i = 0; i < COUNT; i++) {
        require(hits[i].distance > 0);
        ADD(self, hits[i].distance);
        ADD(self, hits[i].normal);
    }
}

static void add_columns(subject *self) {
    const vec3 places[] = {chosen_place(self->field), planet_direction(-50, 170)};
    float values[PLANET_COLUMN_COUNT][COUNT_OF(places)], *out[PLANET_COLUMN_COUNT];
    for (planet_column each = 0; each < PLANET_COLUMN_COUNT; each++)
        out[each] = values[each];
    require(planet_sample_columns(self->field, places, COUNT_OF(places), 0, self->runner, out) ==
            PLANET_OK);
    ADD(self, values);
}

void report_windows(void) {
    static const column columns[] = {add_window, add_web_tile, add_terrain, add_rays, add_columns};
    puts("planet    window   web tile terrain  rays     columns");
    for (int edition = 1; edition <= 2; edition++) {
        planet_recipe recipe = planet_edition_recipe(edition, PLANET_PRESET_EARTH);
        recipe.radius = EARTH_RADIUS;
        recipe.amplitude = 0.00125;
        report(edition == 1 ? "first" : "second", &recipe, columns, COUNT_OF(columns));
    }
}
