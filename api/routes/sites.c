/* sites.json */
#include <stdlib.h>

#include "api/base/json.h"
#include "api/routes/cells.h"
#include "api/routes/vectors.h"

bool sites_resolve(request *self, problem *why) {
    if (self->given[PARAM_SITE_GRID] && !self->given[PARAM_SITE_CELLS])
        return refuse(why, STATUS_BAD_REQUEST, "cells",
                      "cells is missing. grid needs the board's number of cells, such as "
                      "cells=4002.");
    if (self->options.cells)
        board_resolve(self, &self->options.cells);
    return points_resolve(self, why);
}

request_cost sites_cost(const request *self) {
    request_cost cost =
        self->options.cells ? board_cost(self, self->options.cells) : (request_cost){0};
    cost.samples += 5e5 + 1e3 * self->options.count;
    cost.lone_points = 12.0 * self->options.count;
    cost.bytes += 700.0 * self->options.count + 16e6;
    return cost;
}

/* `town` is NULL in edition 1, and `board` has no cells unless they were asked for. */
static void write_site(const planet_site *site, const planet_town *town, const planet_board *board,
                       text *out) {
    json_open(out, NULL, '{');
    json_whole(out, "id", site->id);
    write_lat_lon(out, site->up);
    write_vector(out, "position", site->sample.position, 15);
    write_vector(out, "up", site->up, 15);
    json_rounded(out, "height", site->sample.height, 10);
    json_rounded(out, "slope", site->sample.slope, 6);
    json_string(out, "biome", planet_biomes[site->sample.biome].name);
    json_raw(out, "coastal", site->coastal ? "true" : "false");
    json_raw(out, "fresh_water", site->fresh_water ? "true" : "false");
    if (town) {
        json_string(out, "name", town->name.text);
        json_string(out, "kind", planet_site_kind_names[town->kind]);
        json_rounded(out, "fertility", town->fertility, 3);
    }
    if (board->count > 0)
        write_cell_number(out, "cell", planet_board_land_cell(board, site->up));
    json_close(out, '}');
}

planet_status sites_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    size_t wanted = (size_t)options->count, found = 0;
    bool named = planet_field_has_atlas(context->field);
    planet_site *sites = malloc(wanted * sizeof *sites);
    planet_town *towns = named ? malloc(wanted * sizeof *towns) : NULL;
    planet_board board = {0};
    planet_status status = sites && (towns || !named) ? PLANET_OK : PLANET_NO_MEMORY;
    if (status == PLANET_OK && options->cells)
        status = planet_board_create(context->field, options->lattice, options->cells, 0,
                                     context->runner, &board);
    if (status == PLANET_OK)
        status = planet_towns_find(context->field, wanted, options->spacing, context->runner, sites,
                                   towns, &found);
    text json = {0};
    text_add(&json, "{\"sites\":[");
    for (size_t i = 0; i < found; i++)
        write_site(&sites[i], towns ? &towns[i] : NULL, &board, &json);
    text_add(&json, "]}\n");
    body_adopt_text(out, &json);
    planet_board_free(&board);
    free(towns);
    free(sites);
    return status;
}
