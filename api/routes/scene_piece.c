/* A tile's or a patch's scene. Every node is a root, with its own translation. */
#include "api/base/json.h"
#include "api/routes/scene.h"

static void write_extras(scene *self) {
    const planet_placement *placed = self->placement;
    json_numbers(&self->extras, "height_range", (double[]){placed->lowest, placed->highest}, 2,
                 JSON_EXACT);
    if (self->piece->kind != PLANET_PIECE_TILE)
        return;
    json_rounded(&self->extras, "geometric_error",
                 planet_piece_bounds(self->context->field, self->piece).error, 6);
    json_number(&self->extras, "spacing", self->piece->spacing);
}

static planet_status add_sea(scene *self, planet_piece_spec spec) {
    planet_mesh surface;
    planet_placement placement;
    spec.sea = true;
    planet_status status =
        planet_piece_mesh(self->context->field, &spec, self->context->runner, &surface, &placement);
    self->placement = &placement;
    if (status == PLANET_OK)
        status = scene_add_sea(self, &surface);
    self->placement = NULL;
    planet_mesh_free(&surface);
    return status;
}

planet_status scene_write_piece(const render_context *context, const planet_piece_spec *spec,
                                planet_mesh *terrain, const planet_placement *placement,
                                body *out) {
    scene self = scene_begin(context);
    self.piece = &spec->piece;
    self.placement = placement;
    write_extras(&self);
    if (self.options->texture)
        scene_inset_uvs(terrain, self.options->texture);
    planet_status status = scene_add_terrain(&self, terrain);
    if (status == PLANET_OK && spec->piece.water == PLANET_WATER_SHELL && self.info.has_sea &&
        placement->lowest < 0)
        status = add_sea(&self, *spec);
    return scene_finish(&self, status, out);
}
