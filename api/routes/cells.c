/* cells.json and cells.glb */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/scene.h"
#include "api/routes/vectors.h"

enum { CELLS_PER_SLICE = 512 };

bool cells_resolve(request *self, problem *why) {
    (void)why;
    if (isnan(self->options.spacing))
        self->options.spacing = planet_recipe_lone_cost(&self->recipe).spacing;
    const planet_layer *regions = planet_recipe_regions(&self->recipe);
    self->options.lattice = regions ? regions->lattice : self->options.lattice;
    self->options.count = regions ? regions->count : self->options.count;
    return true;
}

request_cost cells_cost(const request *self) {
    double cells = (double)planet_lattice_cells(self->options.lattice, self->options.count);
    return (request_cost){.vertices = self->route->format == FORMAT_GLB ? 19 * cells : 0,
                          .vertices_from = planet_recipe_regions(&self->recipe) ? PARAM_LAYERS
                                                                                : PARAM_CELL_COUNT,
                          .samples = 50 * cells,
                          .lone_points = option_lone_points(self, cells, 1),
                          .bytes = 2500 * cells + 2e6};
}

typedef struct cell_list {
    planet_cell *cells;
    size_t count;
} cell_list;

static void write_cell(const planet_cell *cell, size_t id, text *out) {
    json_open(out, NULL, '{');
    json_whole(out, "id", id);
    write_lat_lon(out, cell->centre);
    write_vector(out, "center", cell->centre, 15);
    json_open(out, "polygon", '[');
    for (int side = 0; side < cell->sides; side++)
        write_vector(out, NULL, cell->corners[side], 9);
    json_close(out, ']');
    json_open(out, "neighbors", '[');
    for (int side = 0; side < cell->sides; side++)
        json_whole(out, NULL, cell->neighbours[side]);
    json_close(out, ']');
    json_rounded(out, "area", cell->area, 9);
    json_rounded(out, "height", cell->sample.height, 10);
    json_string(out, "biome", planet_biomes[cell->sample.biome].name);
    json_raw(out, "land", cell->sea ? "false" : "true");
    json_color(out, "color", cell->sample.color);
    json_close(out, '}');
}

static planet_status write_cells(void *data, size_t index, text *out) {
    const cell_list *list = data;
    slice_span span = slice_at(index, list->count, CELLS_PER_SLICE);
    for (size_t id = span.first; id < span.first + span.count; id++)
        write_cell(&list->cells[id], id, out);
    return PLANET_OK;
}

planet_status cells_render(const render_context *context, body *out) {
    const request *asked = context->request;
    cell_list list;
    planet_mesh mesh = {0};
    planet_status status =
        planet_cells_create(context->field, asked->options.lattice, asked->options.count,
                            asked->options.spacing, context->runner, &list.cells, &list.count);
    if (status == PLANET_OK && asked->route->format == FORMAT_JSON)
        status = body_add_list(out, "{\"cells\":[", context->runner,
                               slice_count(list.count, CELLS_PER_SLICE), write_cells, &list);
    else if (status == PLANET_OK &&
             (status = planet_cells_mesh(list.cells, list.count, asked->recipe.radius, &mesh)) ==
                 PLANET_OK)
        status = scene_write(context, &mesh, out);
    planet_mesh_free(&mesh);
    free(list.cells);
    return status;
}
