/* starts.json */
#include <math.h>

#include "api/base/json.h"
#include "api/routes/cells.h"
#include "api/routes/vectors.h"

request_cost starts_cost(const request *self) {
    request_cost cost = board_cost(self, self->options.count);
    cost.samples += 200.0 * self->options.players * self->options.players;
    return cost;
}

static void write_reason(const planet_starts *found, int players, text *out) {
    double degrees = found->least_separation * 180 / M_PI;
    json_key(out, "reason");
    if (found->eligible == 0)
        text_add(out, "\"No cell has land to start on. Raise count, if the planet has islands.\"");
    else if (found->outcome == PLANET_STARTS_TOO_FEW_CELLS)
        text_printf(out,
                    "\"There are too few cells to start on: %zu, for %d players. Lower players or "
                    "raise count, or choose a planet with more habitable land.\"",
                    found->eligible, players);
    else if (found->outcome == PLANET_STARTS_TOO_CLOSE)
        text_printf(out,
                    "\"No %d of the %zu cells to start on were found %.3g degrees apart, which "
                    "keeps their surroundings separate. Lower players or raise count.\"",
                    players, found->eligible, degrees);
    else
        text_printf(out,
                    "\"No %d cells that are %.3g degrees apart were found to score within 15%% of "
                    "each other. Lower players or raise count.\"",
                    players, degrees);
}

static void write_starts(const request *asked, const planet_board *board,
                         const planet_starts *found, text *out) {
    text_add(out, "{\"starts\":[");
    for (const struct planet_start *each = found->starts; each < found->starts + found->count;
         each++) {
        json_open(out, NULL, '{');
        json_whole(out, "cell", each->cell);
        write_lat_lon(out, board->cells[each->cell].centre);
        json_rounded(out, "score", each->score, 5);
        json_whole(out, "landmass", board->plots[each->cell].landmass);
        json_close(out, '}');
    }
    json_close(out, ']');
    json_whole(out, "reach", (uint64_t)found->reach);
    if (found->count > 1)
        json_rounded(out, "separation", found->separation * asked->recipe.radius, 6);
    if (found->count == 0)
        write_reason(found, asked->options.players, out);
    text_add(out, "}\n");
}

planet_status starts_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    planet_board board;
    planet_starts found;
    planet_status status = planet_board_create(context->field, options->lattice, options->count,
                                               options->spacing, context->runner, &board);
    if (status == PLANET_OK)
        status = planet_starts_find(&board, (size_t)options->players, context->runner, &found);
    if (status == PLANET_OK) {
        text json = {0};
        write_starts(context->request, &board, &found, &json);
        body_adopt_text(out, &json);
    }
    planet_board_free(&board);
    return status;
}
