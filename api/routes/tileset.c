/* tileset.json: 3D Tiles 1.1. A file holds a few levels, and ends in stubs that name the next
 * files. */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/params/spec.h"
#include "api/routes/piece.h"

/* Levels in a file, counting its stubs; the top file has six trees, and so one level fewer. */
enum { FILE_LEVELS = 4, NODES_MAX = 6 * (1 + 4 + 16) + PLANET_LEVEL_MAX };

bool tileset_resolve(request *self, problem *why) {
    return request_check_id(self, why) && piece_resolve(self, why);
}

request_cost tileset_cost(const request *self) {
    (void)self;
    return (request_cost){.samples = 200000, .bytes = 3e6};
}

typedef struct tile_node {
    planet_piece tile;
    planet_bounds bounds;
    bool stub;
} tile_node;

/* Nodes are the ancestors of the file's root, then its trees in the order that they are written. */
typedef struct tileset {
    const planet_field *field;
    tile_node nodes[NODES_MAX];
    size_t count, written;
    piece_links links;
    text json;
} tileset;

static planet_piece child_of(planet_piece tile, int child) {
    tile.level++;
    tile.x = 2 * tile.x + child % 2;
    tile.y = 2 * tile.y + child / 2;
    return tile;
}

static void list_tree(tileset *self, planet_piece tile, int levels) {
    bool leaf = tile.level == PLANET_LEVEL_MAX;
    self->nodes[self->count++] = (tile_node){.tile = tile, .stub = levels == 1 && !leaf};
    for (int child = 0; levels > 1 && !leaf && child < 4; child++)
        list_tree(self, child_of(tile, child), levels - 1);
}

static planet_status measure_node(void *data, size_t index) {
    tileset *self = data;
    self->nodes[index].bounds = planet_piece_bounds(self->field, &self->nodes[index].tile);
    return PLANET_OK;
}

/* Clients skip a tile whose error is not below its parent's. */
static double stated_error(const tile_node *node, double parents) {
    return node->tile.level == PLANET_LEVEL_MAX ? 0 : fmin(node->bounds.error, 0.99 * parents);
}

/* Tilesets have north along Z, where glTF has it along Y. */
static void write_box(const planet_bounds *bounds, text *out) {
    json_open(out, "boundingVolume", '{');
    json_open(out, "box", '[');
    for (int i = 0; i < 4; i++) {
        planet_vec3 vector = i ? bounds->half_axes[i - 1] : bounds->centre;
        json_rounded(out, NULL, vector.x, i ? 8 : 14);
        json_rounded(out, NULL, -vector.z, i ? 8 : 14);
        json_rounded(out, NULL, vector.y, i ? 8 : 14);
    }
    text_add(out, "]}");
}

static void write_node(tileset *self, const char *key, double parents_error) {
    const tile_node *node = &self->nodes[self->written++];
    const planet_piece *tile = &node->tile;
    double error = stated_error(node, parents_error);
    text *out = &self->json;
    json_open(out, key, '{');
    write_box(&node->bounds, out);
    json_rounded(out, "geometricError", error, 6);
    json_string(out, "refine", "REPLACE");
    text_printf(out, ",\"content\":{\"uri\":\"%stiles/%s/%d/%d/%d%s%s\"}", self->links.base.data,
                face_names[tile->face], tile->level, tile->x, tile->y,
                node->stub ? "/tileset.json" : ".glb", self->links.query.data);
    if (!node->stub && tile->level < PLANET_LEVEL_MAX) {
        json_open(out, "children", '[');
        for (int child = 0; child < 4; child++)
            write_node(self, NULL, error);
        json_close(out, ']');
    }
    json_close(out, '}');
}

/* Its error is so large that the six faces show from any distance. */
static void write_whole_planet(tileset *self) {
    const planet_info info = planet_field_info(self->field);
    double error = 1000 * info.radius;
    text *out = &self->json;
    json_rounded(out, "geometricError", 2 * error, 6);
    json_open(out, "root", '{');
    json_open(out, "boundingVolume", '{');
    json_numbers(out, "sphere",
                 (double[]){0, 0, 0, 1.001 * (info.radius + fmax(info.height_max, 0))}, 4, 9);
    json_close(out, '}');
    json_rounded(out, "geometricError", error, 6);
    text_add(out, ",\"refine\":\"REPLACE\",\"children\":[");
    for (int face = 0; face < PLANET_FACE_COUNT; face++)
        write_node(self, NULL, INFINITY);
    text_add(out, "]}");
}

static void write_subtree(tileset *self, int level) {
    double error = INFINITY;
    for (; self->written < (size_t)level; self->written++)
        error = stated_error(&self->nodes[self->written], error);
    json_rounded(&self->json, "geometricError", level ? error : 2 * self->nodes[0].bounds.error, 6);
    write_node(self, "root", error);
}

planet_status tileset_render(const render_context *context, body *out) {
    tileset *self = calloc(1, sizeof *self);
    if (!self)
        return PLANET_NO_MEMORY;
    self->field = context->field;
    self->links = piece_links_of(context->request, PARAM_COUNT);
    planet_piece root = piece_of(context->request);
    bool whole = !route_takes(context->request->route, PARAM_LEVEL);
    for (planet_face face = 0; whole && face < PLANET_FACE_COUNT; face++) {
        root.face = face;
        list_tree(self, root, FILE_LEVELS - 1);
    }
    for (int level = 0; level < root.level; level++) {
        planet_piece *ancestor = &self->nodes[self->count++].tile;
        *ancestor = root;
        ancestor->level = level;
        ancestor->x >>= root.level - level;
        ancestor->y >>= root.level - level;
    }
    if (!whole)
        list_tree(self, root, FILE_LEVELS);
    planet_status status = self->links.base.failed || self->links.query.failed
                               ? PLANET_NO_MEMORY
                               : planet_run(context->runner, self->count, measure_node, self);
    text_add(&self->json, "{\"asset\":{\"version\":\"1.1\"}");
    if (status == PLANET_OK && whole)
        write_whole_planet(self);
    else if (status == PLANET_OK)
        write_subtree(self, root.level);
    text_add(&self->json, "}\n");
    piece_links_free(&self->links, &self->json);
    body_adopt_text(out, &self->json);
    free(self);
    return status;
}
