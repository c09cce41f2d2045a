/* A tile or a patch, as .glb or .bin. */
#include "api/routes/piece.h"

#include <math.h>
#include <string.h>

#include "api/formats/bin.h"
#include "api/routes/mesh.h"
#include "api/routes/scene.h"

planet_piece piece_of(const request *asked) {
    planet_piece piece = asked->options.piece;
    piece.kind = route_takes(asked->route, PARAM_DEPTH) ? PLANET_PIECE_PATCH : PLANET_PIECE_TILE;
    piece.spacing = asked->options.spacing;
    piece.water = asked->options.water;
    piece.mapping = asked->options.mapping;
    return piece;
}

piece_links piece_links_of(const request *asked, param_id without) {
    piece_links self = {0};
    text_add(&self.base, asked->has_id ? "../../" : "");
    for (const char *at = asked->route->pattern; (at = strchr(at, '/')); at++)
        text_add(&self.base, "../");
    text_add(&self.base, "p/");
    request_write_id(asked, &self.base);
    text_add(&self.base, "/");
    text_add(&self.query, "");
    for (const param_id *id = asked->route->options; *id != PARAM_COUNT; id++) {
        const value_spec *spec = &params[*id].spec;
        if (*id == without || !value_is_scalar(spec) || route_has_in_path(asked->route, *id) ||
            option_is_default(asked, *id))
            continue;
        value_spelling value = value_spell(spec, value_get(spec, &asked->options));
        text_printf(&self.query, "%c%s=%s", self.query.size ? '&' : '?', spec->name, value.text);
    }
    return self;
}

void piece_links_free(piece_links *self, text *reply) {
    reply->failed |= self->base.failed || self->query.failed;
    text_free(&self->base);
    text_free(&self->query);
}

bool piece_resolve(request *self, problem *why) {
    request_options *options = &self->options;
    const planet_piece piece = piece_of(self);
    int across = 1 << piece.level;
    if (piece.x >= across || piece.y >= across) {
        const char *name = piece.x >= across ? "x" : "y";
        return refuse(why, STATUS_NOT_FOUND, name,
                      "%s: %d is out of range. At level %d it must be from 0 to %d.", name,
                      piece.x >= across ? piece.x : piece.y, piece.level, across - 1);
    }
    if (piece.kind == PLANET_PIECE_PATCH && piece.index >= 8 * across * across)
        return refuse(why, STATUS_NOT_FOUND, "index",
                      "index: %d is out of range. At depth %d it must be from 0 to %d.",
                      piece.index, piece.level, 8 * across * across - 1);
    if (options->texture > 0 && options->texture < 8)
        return refuse(why, STATUS_BAD_REQUEST, "texture",
                      "texture: %d cannot be used. It must be from 8 to 2048, or 0 for none.",
                      options->texture);
    option_resolve_blend(self, mesh_extra_streams(options) & PLANET_STREAM_BIT(BLEND));
    bool one_tile = piece.kind == PLANET_PIECE_TILE && self->route->format != FORMAT_JSON &&
                    isnan(options->spacing);
    if (one_tile)
        options->spacing = planet_piece_spacing(&piece, piece.rows, self->recipe.radius);
    return mesh_check_format(self, why);
}

static param_id source_of_vertices(const planet_piece *piece) {
    if (piece->kind == PLANET_PIECE_TILE)
        return PARAM_TILE_RESOLUTION;
    planet_piece fan = *piece;
    fan.rows = 1;
    return 2 * planet_piece_vertices(&fan) > planet_piece_vertices(piece) ? PARAM_EDGE_ROWS
                                                                          : PARAM_ROWS;
}

request_cost piece_cost(const request *self) {
    const planet_piece piece = piece_of(self);
    double vertices = (double)planet_piece_vertices(&piece),
           texels = (double)self->options.texture * self->options.texture,
           share = ldexp(1.0 / PLANET_FACE_COUNT, -2 * piece.level);
    return (request_cost){.vertices = vertices,
                          .pixels = texels,
                          .vertices_from = source_of_vertices(&piece),
                          .pixels_from = PARAM_PIECE_TEXTURE,
                          .samples = 3 * (vertices + texels),
                          .lone_points = option_lone_points(self, vertices, share) +
                                         option_lone_points(self, texels, share),
                          .bytes = 400 * vertices + 20 * texels + 1e6};
}

planet_status piece_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    const planet_info info = planet_field_info(context->field);
    bool bin = context->request->route->format == FORMAT_BIN;
    unsigned colors = options->texture
                          ? 0
                          : PLANET_STREAM_BIT(COLOR) | (info.glows ? PLANET_STREAM_BIT(GLOW) : 0);
    const planet_piece_spec spec = {
        .piece = piece_of(context->request),
        .streams = bin ? BIN_PIECE_STREAMS : colors | mesh_extra_streams(options),
        .precision = bin || options->compression == COMPRESSION_MESHOPT ? PLANET_PRECISION_SHORT
                                                                        : PLANET_PRECISION_FLOAT,
        .round_normals = options->texture > 0,
        .blend = options->blend};
    planet_mesh mesh;
    planet_placement placement;
    planet_status status =
        planet_piece_mesh(context->field, &spec, context->runner, &mesh, &placement);
    if (status == PLANET_OK)
        status = bin ? bin_write_piece(&mesh, &placement, info.radius, context->runner, out)
                     : scene_write_piece(context, &spec, &mesh, &placement, out);
    planet_mesh_free(&mesh);
    return status;
}
