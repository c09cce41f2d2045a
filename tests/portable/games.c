#include "tests/portable/games.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/foundations/base/maths.h"
#include "tests/portable/subject.h"

static void add_rings(subject *self, const planet_ring *rings, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_bytes(self, rings[i].points, rings[i].count * sizeof *rings[i].points);
}

static void add_atlas(subject *self) {
    planet_atlas atlas;
    require(planet_atlas_create(self->field, ~0U, 25, self->runner, &atlas) == PLANET_OK);
    for (const planet_feature *each = atlas.features; each < atlas.features + atlas.count; each++) {
        ADD(self, each->id);
        ADD(self, each->name);
        ADD(self, each->area);
        ADD(self, each->peak);
        add_rings(self, each->rings, each->ring_count);
    }
    planet_atlas_free(&atlas);
}

static void add_summary(subject *self) {
    planet_summary summary;
    require(planet_field_summary(self->field, self->runner, &summary) == PLANET_OK);
    ADD(self, summary.highest_peak);
    ADD(self, summary.longest_river);
    ADD(self, summary.mean_temperature);
    ADD(self, summary.habitable_share);
}

static void add_cell(subject *self, const planet_cell *cell, const planet_plot *plot) {
    static planet_footprint shape;
    planet_cell_footprint(cell, &shape);
    add_rings(self, shape.rings, shape.ring_count);
    ADD(self, cell->sample.height);
    ADD(self, cell->sample.color);
    const float shares[] = {plot->land_share, plot->temperature, plot->rain, plot->ruggedness,
                            plot->fertility};
    const uint32_t numbers[] = {plot->koppen, plot->resources, plot->landmass, plot->flows_to};
    ADD(self, shares);
    ADD(self, numbers);
}

static void add_board(subject *self) {
    planet_board board;
    planet_starts starts = {0};
    require(planet_board_create(self->field, PLANET_LATTICE_VORONOI, 300, 0, self->runner,
                                &board) == PLANET_OK &&
            planet_starts_find(&board, 3, self->runner, &starts) == PLANET_OK);
    for (size_t i = 0; i < board.count; i++)
        add_cell(self, &board.cells[i], &board.plots[i]);
    for (size_t i = 0; i < starts.count; i++) {
        ADD(self, starts.starts[i].cell);
        ADD(self, starts.starts[i].score);
    }
    planet_board_free(&board);
}

static void add_body(subject *self, const planet_body *body) {
    const planet_recipe *recipe = &body->recipe;
    const double numbers[] = {recipe->preset,       recipe->radius, recipe->sunlight,
                              recipe->pressure,     recipe->tilt,   body->mass,
                              body->rotation_period};
    ADD(self, numbers);
    ADD(self, body->name);
    ADD(self, body->orbit);
}

static void add_systems(subject *self) {
    for (planet_star_class star = 0; star < PLANET_STAR_CLASS_COUNT; star++) {
        planet_system *system;
        require(planet_system_create(&(planet_system_spec){"7", 2, star, 12, false}, &system) ==
                PLANET_OK);
        ADD(self, system->star.luminosity);
        for (size_t i = 0; i < system->planet_count; i++) {
            add_body(self, &system->families[i].planet);
            for (size_t moon = 0; moon < system->families[i].moon_count; moon++)
                add_body(self, &system->families[i].moons[moon]);
        }
        free(system);
    }
}

static void add_ring_texture(subject *self) {
    enum { WIDTH = 32 };
    uint8_t pixels[4 * WIDTH * WIDTH];
    require(planet_rings_render(self->field, WIDTH, false, 0, WIDTH, pixels) == PLANET_OK);
    ADD(self, pixels);
}

void report_games(void) {
    static const column columns[] = {add_atlas, add_summary, add_board, add_systems,
                                     add_ring_texture};
    const planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_EARTH);
    puts("planet    atlas    summary  board    systems  rings");
    report("earth", &recipe, columns, COUNT_OF(columns));
}
