/* patches.json */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/recipe/id.h"
#include "api/routes/piece.h"
#include "api/routes/vectors.h"

enum { DETAIL_LEVELS = 3 };

static size_t patch_count(const request *self) {
    return (size_t)8 << 2 * self->options.piece.level;
}

request_cost patches_cost(const request *self) {
    double count = (double)patch_count(self);
    return (request_cost){.samples = 800 * count, .bytes = (2000 + 2.0 * ID_MAX) * count + 1e6};
}

typedef struct patch_list {
    const render_context *context;
    planet_bounds *bounds;
} patch_list;

static planet_status measure_patch(void *data, size_t index) {
    const patch_list *list = data;
    planet_piece patch = piece_of(list->context->request);
    patch.index = (int)index;
    list->bounds[index] = planet_piece_bounds(list->context->field, &patch);
    return PLANET_OK;
}

/* Halves the rows each time the distance doubles, which keeps triangles one size on the screen. */
static int suggest_rows(const planet_piece *patch, const planet_bounds *bounds, planet_vec3 camera,
                        double radius) {
    double x = camera.x - bounds->centre.x, y = camera.y - bounds->centre.y,
           z = camera.z - bounds->centre.z;
    double widths = sqrt(x * x + y * y + z * z) / planet_piece_spacing(patch, 1, radius);
    int level = 0;
    while (level + 1 < DETAIL_LEVELS && widths > 1.5 * (1 << level) &&
           patch->rows >> (level + 1) > 0)
        level++;
    return patch->rows >> level;
}

static void write_patch(const planet_piece *patch, const planet_bounds *bounds,
                        const piece_links *links, text *out) {
    int neighbours[3];
    planet_patch_neighbours(patch->level, patch->index, neighbours);
    json_open(out, NULL, '{');
    json_number(out, "index", patch->index);
    write_vector(out, "center", bounds->centre, 10);
    json_rounded(out, "radius", bounds->radius, 8);
    write_vector(out, "min", bounds->min, 10);
    write_vector(out, "max", bounds->max, 10);
    json_numbers(out, "height_range", (double[]){bounds->lowest, bounds->highest}, 2, JSON_EXACT);
    json_numbers(out, "neighbors", (double[]){neighbours[0], neighbours[1], neighbours[2]}, 3,
                 JSON_EXACT);
    json_number(out, "rows", patch->rows);
    json_whole(out, "triangles", planet_piece_triangles(patch));
    if (links->base.size < ID_MAX)
        text_printf(out, ",\"uri\":\"%spatches/%d.glb%s%crows=%d\"", links->base.data, patch->index,
                    links->query.data, links->query.size ? '&' : '?', patch->rows);
    json_close(out, '}');
}

static void write_patches(const patch_list *list, const piece_links *links, text *out) {
    const request *asked = list->context->request;
    const planet_vec3 *camera = asked->options.camera.items;
    uint64_t triangles = 0;
    text_printf(out, "{\"depth\":%d,\"edge_rows\":%d,\"patches\":[", asked->options.piece.level,
                asked->options.piece.edge_rows);
    for (size_t i = 0; i < patch_count(asked); i++) {
        planet_piece patch = piece_of(asked);
        patch.index = (int)i;
        if (camera &&
            planet_piece_is_hidden(list->context->field, &patch, &list->bounds[i], *camera))
            continue;
        if (camera)
            patch.rows = suggest_rows(&patch, &list->bounds[i], *camera, asked->recipe.radius);
        write_patch(&patch, &list->bounds[i], links, out);
        triangles += planet_piece_triangles(&patch);
    }
    json_close(out, ']');
    json_whole(out, "triangles", triangles);
    text_add(out, "}\n");
}

planet_status patches_render(const render_context *context, body *out) {
    size_t count = patch_count(context->request);
    patch_list list = {context, malloc(count * sizeof *list.bounds)};
    piece_links links = piece_links_of(context->request, PARAM_ROWS);
    text json = {0};
    planet_status status = list.bounds && !links.base.failed && !links.query.failed
                               ? planet_run(context->runner, count, measure_patch, &list)
                               : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        write_patches(&list, &links, &json);
    piece_links_free(&links, &json);
    body_adopt_text(out, &json);
    free(list.bounds);
    return status;
}
