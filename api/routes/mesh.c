/* planet.glb and the other whole-planet meshes. */
#include "api/routes/mesh.h"

#include <math.h>

#include "api/formats/bin.h"
#include "api/formats/obj.h"
#include "api/formats/stl.h"
#include "api/routes/scene.h"

unsigned mesh_extra_streams(const request_options *options) {
    unsigned streams = options->texture ? PLANET_STREAM_BIT(TANGENT) : 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        streams |= (options->attributes >> i & 1) << attribute_streams[i];
    return streams & PLANET_STREAM_BIT(TANGENT) ? streams | PLANET_STREAM_BIT(UV) : streams;
}

static bool is_gltf(const request *self) {
    return self->route->format == FORMAT_GLB || self->route->format == FORMAT_GLTF ||
           self->route->format == FORMAT_JSON;
}

static bool resolve_grid(request *self, problem *why) {
    request_options *options = &self->options;
    if (self->given[PARAM_SUBDIVISIONS]) {
        int resolution = 1 << options->subdivisions;
        if (self->given[PARAM_RESOLUTION] && options->resolution != resolution)
            return refuse(
                why, STATUS_BAD_REQUEST, "subdivisions",
                "subdivisions=%d means resolution=%d, but resolution is %d. Give one of them.",
                options->subdivisions, resolution, options->resolution);
        options->resolution = resolution;
        option_reset(self, PARAM_SUBDIVISIONS);
    }
    if (options->topology != PLANET_TOPOLOGY_CUBE && !option_is_default(self, PARAM_MESH_MAPPING))
        return refuse(
            why, STATUS_BAD_REQUEST, "mapping",
            "mapping=gnomonic cannot be combined with this topology: it needs topology=cube.");
    const planet_grid grid = mesh_grid(options);
    if (isnan(options->spacing))
        options->spacing = planet_grid_spacing(&grid, self->recipe.radius);
    return true;
}

bool mesh_check_format(const request *self, problem *why) {
    static const param_id gltf_only[] = {
        PARAM_PIECE_TEXTURE, PARAM_COMPRESSION, PARAM_MAX_VERTICES, PARAM_TEXTURE, PARAM_CLOUDS,
        PARAM_ATMOSPHERE,    PARAM_SHADING,     PARAM_ATTRIBUTES,   PARAM_WATER,   PARAM_RINGS};
    file_format format = self->route->format;
    for (size_t i = 0; i < COUNT_OF(gltf_only) && !is_gltf(self); i++) {
        param_id id = gltf_only[i];
        const value_spec *spec = &params[id].spec;
        bool carried = (id == PARAM_WATER && self->options.water != PLANET_WATER_SHELL) ||
                       (id == PARAM_SHADING && format != FORMAT_BIN) ||
                       (id == PARAM_ATTRIBUTES && format == FORMAT_BIN &&
                        mesh_extra_streams(&self->options) == PLANET_STREAM_BIT(BIOME)) ||
                       (id == PARAM_ATTRIBUTES && format == FORMAT_OBJ &&
                        mesh_extra_streams(&self->options) == PLANET_STREAM_BIT(UV));
        if (!carried && route_takes(self->route, id) && !option_is_default(self, id))
            return refuse(
                why, STATUS_BAD_REQUEST, spec->name,
                "%s=%s cannot be combined with %s, which has no place for it. Ask for .glb.",
                spec->name, value_spell(spec, value_get(spec, &self->options)).text,
                self->route->pattern);
    }
    return true;
}

bool mesh_resolve(request *self, problem *why) {
    request_options *options = &self->options;
    if (!resolve_grid(self, why) || !mesh_check_format(self, why))
        return false;
    if (options->max_vertices > 0 && options->max_vertices < 100)
        return refuse(
            why, STATUS_BAD_REQUEST, "max_vertices",
            "max_vertices: %d is out of range. It must be 100 or more, or 0 for one mesh.",
            options->max_vertices);
    if (options->texture > 0 && (options->texture < 16 || options->texture % 2))
        return refuse(
            why, STATUS_BAD_REQUEST, "texture",
            "texture: %d cannot be used. It must be an even width from 16 to 8192, or 0 for none.",
            options->texture);
    if (options->texture && options->shading == SHADING_FLAT)
        return refuse(
            why, STATUS_BAD_REQUEST, "shading",
            "shading=flat cannot be combined with texture, whose normal map sets the shading.");
    unsigned streams = mesh_extra_streams(options);
    if (streams & PLANET_STREAM_BIT(UV) && options->topology == PLANET_TOPOLOGY_CUBE &&
        options->resolution % 2)
        return refuse(why, STATUS_BAD_REQUEST, "resolution",
                      "resolution=%d cannot be combined with texture or uv on a cube: the poles "
                      "need vertices, so it must be even.",
                      options->resolution);
    if (!options->clouds)
        option_reset(self, PARAM_TIME);
    option_resolve_blend(self, streams & PLANET_STREAM_BIT(BLEND));
    if (self->route->format == FORMAT_STL)
        option_reset(self, PARAM_SHADING);
    return true;
}

static unsigned output_streams(const request *self) {
    if (self->route->format == FORMAT_BIN)
        return BIN_STREAMS;
    if (self->route->format == FORMAT_STL)
        return PLANET_STREAM_BIT(POSITION);
    return PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL) |
           mesh_extra_streams(&self->options) |
           (self->options.texture ? 0 : PLANET_STREAM_BIT(COLOR));
}

request_cost mesh_cost(const request *self) {
    const request_options *options = &self->options;
    const planet_grid grid = mesh_grid(options);
    double welded = (double)planet_grid_vertices(&grid),
           vertices = options->shading == SHADING_FLAT ? 6 * welded : welded;
    unsigned streams = output_streams(self);
    double stride = 0;
    for (planet_stream stream = 0; stream < PLANET_STREAM_COUNT; stream++)
        stride += streams >> stream & 1 ? (double)planet_stream_stride(stream) : 0;
    double bytes = stride * vertices + 24 * welded;
    /* Reshaping holds the mesh twice; encoders need room for a third of it again. */
    bytes *= options->max_vertices                                  ? 3
             : streams & PLANET_STREAM_BIT(UV) || vertices > welded ? 2
                                                                    : 1.4;
    file_format format = self->route->format;
    bytes += format == FORMAT_OBJ   ? 110 * vertices + 130 * welded
             : format == FORMAT_STL ? 100 * welded
                                    : 0;

    double texels = (double)options->texture * options->texture / 2;
    double cloud_texels = options->clouds ? fmax(texels, 1024 * 512) : 0;
    /* Fitting the poles copies their rows, which on a coarse mesh are most of the texture. */
    double texel_bytes = options->resolution < 16 ? 20 : 16;
    return (request_cost){
        .vertices = vertices,
        .pixels = texels,
        .vertices_from = self->given[PARAM_SUBDIVISIONS] ? PARAM_SUBDIVISIONS : PARAM_RESOLUTION,
        .pixels_from = PARAM_TEXTURE,
        .samples = (format == FORMAT_OBJ ? 8 : 1) * vertices + 2 * texels + cloud_texels,
        .lone_points = option_lone_points(self, welded, 1) + option_lone_points(self, texels, 1),
        .bytes = bytes + texel_bytes * texels + 3 * cloud_texels + 16e6};
}

static planet_status build_terrain(const render_context *context, planet_mesh *mesh) {
    const request_options *options = &context->request->options;
    const unsigned added_later = PLANET_STREAM_BIT(UV) | PLANET_STREAM_BIT(TANGENT);
    unsigned streams = output_streams(context->request);
    if (streams & PLANET_STREAM_BIT(COLOR) && is_gltf(context->request) &&
        planet_field_info(context->field).glows)
        streams |= PLANET_STREAM_BIT(GLOW);
    const planet_mesh_spec spec = {.grid = mesh_grid(options),
                                   .spacing = options->spacing,
                                   .water = options->water,
                                   .streams = streams & ~added_later,
                                   .indexed = context->request->route->format != FORMAT_BIN,
                                   .blend = options->blend};
    planet_status status = planet_mesh_create(context->field, &spec, context->runner, mesh);
    if (status == PLANET_OK && options->texture)
        planet_mesh_round_normals(mesh);
    if (status == PLANET_OK && streams & PLANET_STREAM_BIT(UV))
        status = planet_mesh_unwrap(mesh);
    if (status == PLANET_OK && options->shading == SHADING_FLAT)
        status = planet_mesh_facet(mesh);
    if (status == PLANET_OK && streams & PLANET_STREAM_BIT(TANGENT))
        status = planet_mesh_add_tangents(mesh);
    return status;
}

static planet_status write_terrain(const render_context *context, planet_mesh *mesh, body *out) {
    const planet_grid grid = mesh_grid(&context->request->options);
    const planet_info info = planet_field_info(context->field);
    switch (context->request->route->format) {
    case FORMAT_BIN:
        return bin_write(mesh, &grid, &info, context->runner, out);
    case FORMAT_OBJ:
        return obj_write(mesh, context->runner, out);
    case FORMAT_STL:
        return stl_write(mesh, context->runner, out);
    default:
        return scene_write(context, mesh, out);
    }
}

planet_status mesh_render(const render_context *context, body *out) {
    planet_mesh mesh;
    planet_status status = build_terrain(context, &mesh);
    if (status == PLANET_OK)
        status = write_terrain(context, &mesh, out);
    planet_mesh_free(&mesh);
    return status;
}
