/* cells.json, cells.geojson and cells.glb */
#include "api/routes/cells.h"

#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/atlas.h"
#include "api/routes/geojson.h"
#include "api/routes/scene.h"
#include "api/routes/vectors.h"

enum { CELLS_PER_SLICE = 512, DECIMALS = 7 };

void board_resolve(request *self, int *count) {
    const planet_layer *regions = planet_recipe_regions(&self->recipe);
    self->options.lattice = regions ? regions->lattice : self->options.lattice;
    *count = regions ? regions->count : *count;
}

bool cells_resolve(request *self, problem *why) {
    (void)why;
    self->options.spacing = fmax(
        self->options.spacing,
        planet_recipe_has_atlas(&self->recipe) ? planet_board_spacing(self->recipe.radius) : 0);
    board_resolve(self, &self->options.count);
    return true;
}

request_cost board_cost(const request *self, int count) {
    double cells = (double)planet_lattice_cells(self->options.lattice, count);
    bool surveys = planet_recipe_has_atlas(&self->recipe);
    return (request_cost){.samples = 50 * cells + surveys * 2 * SURVEY_SAMPLES,
                          .bytes = 2500 * cells + 2e6 + surveys * SURVEY_BYTES};
}

request_cost cells_cost(const request *self) {
    request_cost cost = board_cost(self, self->options.count);
    double cells = (double)planet_lattice_cells(self->options.lattice, self->options.count);
    cost.vertices = self->route->format == FORMAT_GLB ? 19 * cells : 0;
    cost.vertices_from = planet_recipe_regions(&self->recipe) ? PARAM_LAYERS : PARAM_CELL_COUNT;
    return cost;
}

void write_cell_number(text *out, const char *key, uint32_t cell) {
    if (cell == PLANET_NO_CELL)
        json_raw(out, key, "null");
    else
        json_whole(out, key, cell);
}

static void write_share(text *out, const char *key, float share) {
    json_rounded(out, key, floor(1000.0 * share) / 1000, 3);
}

static void write_plot(const planet_plot *plot, text *out) {
    write_share(out, "land_share", plot->land_share);
    write_cell_number(out, "landmass", plot->landmass ? plot->landmass : PLANET_NO_CELL);
    write_cell_number(out, "land_group", plot->land_group);
    json_string(out, "koppen", planet_koppens[plot->koppen].name);
    json_rounded(out, "temperature", plot->temperature, 4);
    json_rounded(out, "rain", plot->rain, 4);
    write_share(out, "ruggedness", plot->ruggedness);
    write_share(out, "fertility", plot->fertility);
    json_open(out, "resources", '[');
    for (int resource = 0; resource < PLANET_RESOURCE_COUNT; resource++)
        if (plot->resources >> resource & 1)
            json_string(out, NULL, planet_resource_names[resource]);
    json_close(out, ']');
    json_raw(out, "lake", plot->lake ? "true" : "false");
    write_cell_number(out, "flows_to", plot->flows_to);
    json_rounded(out, "discharge", plot->discharge, 5);
    write_cell_number(out, "river", plot->discharge > 0 ? plot->river : PLANET_NO_CELL);
}

static void write_shape(const planet_cell *cell, text *out) {
    write_vector(out, "center", cell->centre, 15);
    json_open(out, "polygon", '[');
    for (int side = 0; side < cell->sides; side++)
        write_vector(out, NULL, cell->corners[side], 9);
    json_close(out, ']');
}

static void write_members(const planet_board *board, size_t id, bool with_shape, text *out) {
    const planet_cell *cell = &board->cells[id];
    json_whole(out, "id", id);
    write_lat_lon(out, cell->centre);
    if (with_shape)
        write_shape(cell, out);
    json_open(out, "neighbors", '[');
    for (int side = 0; side < cell->sides; side++)
        json_whole(out, NULL, cell->neighbours[side]);
    json_close(out, ']');
    json_rounded(out, "area", cell->area, 9);
    json_rounded(out, "height", cell->sample.height, 10);
    json_string(out, "biome", planet_biomes[cell->sample.biome].name);
    json_raw(out, "land", cell->sea ? "false" : "true");
    json_color(out, "color", cell->sample.color);
    if (board->plots)
        write_plot(&board->plots[id], out);
}

static void write_cell(const planet_board *board, size_t id, bool with_shape, text *out) {
    json_open(out, NULL, '{');
    write_members(board, id, with_shape, out);
    json_close(out, '}');
}

static planet_status write_cells(void *data, size_t index, text *out) {
    const planet_board *board = data;
    slice_span span = slice_at(index, board->count, CELLS_PER_SLICE);
    for (size_t id = span.first; id < span.first + span.count; id++)
        write_cell(board, id, true, out);
    return PLANET_OK;
}

static planet_status write_features(void *data, size_t index, text *out) {
    const planet_board *board = data;
    slice_span span = slice_at(index, board->count, CELLS_PER_SLICE);
    for (size_t id = span.first; id < span.first + span.count; id++) {
        planet_footprint shape;
        planet_cell_footprint(&board->cells[id], &shape);
        geojson_open_feature(out, id);
        write_members(board, id, false, out);
        geojson_close_as_area(out, shape.rings, shape.ring_count, DECIMALS);
    }
    return PLANET_OK;
}

static planet_status write_plateaus(const render_context *context, const planet_board *board,
                                    body *out) {
    planet_mesh mesh = {0};
    scene self = scene_begin(context);
    if (board->plots) {
        json_open(&self.extras, "cells", '[');
        for (size_t id = 0; id < board->count; id++)
            write_cell(board, id, false, &self.extras);
        json_close(&self.extras, ']');
    }
    planet_status status =
        self.extras.failed
            ? PLANET_NO_MEMORY
            : planet_cells_mesh(board->cells, board->count, context->request->recipe.radius, &mesh);
    if (status == PLANET_OK)
        status = scene_add_terrain(&self, &mesh);
    planet_mesh_free(&mesh);
    return scene_finish_planet(&self, status, out);
}

planet_status cells_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    file_format format = context->request->route->format;
    planet_board board;
    planet_status status = planet_board_create(context->field, options->lattice, options->count,
                                               options->spacing, context->runner, &board);
    size_t slices = slice_count(board.count, CELLS_PER_SLICE);
    if (status == PLANET_OK)
        status = format == FORMAT_GLB    ? write_plateaus(context, &board, out)
                 : format == FORMAT_JSON ? body_add_list(out, "{\"cells\":[", context->runner,
                                                         slices, write_cells, &board)
                                         : body_add_list(out, FEATURES_HEAD, context->runner,
                                                         slices, write_features, &board);
    planet_board_free(&board);
    return status;
}
