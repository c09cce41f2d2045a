/* maps/LAYER.png and maps/height.r16 */
#include <math.h>
#include <string.h>

#include "api/formats/png.h"
#include "api/routes/table.h"

static planet_map_spec map_spec(const request_options *options) {
    return (planet_map_spec){.projection = options->projection,
                             .width = options->width,
                             .face = options->face == FACE_ALL ? PLANET_FACE_PX
                                                               : (planet_face)options->face,
                             .mapping = options->mapping,
                             .edges = options->edges,
                             .spacing = options->spacing,
                             .water = options->water,
                             .time = options->time,
                             .blend = options->blend};
}

static int image_height(const request_options *options) {
    const planet_map_spec spec = map_spec(options);
    bool strip = options->projection == PLANET_PROJECTION_CUBE && options->face == FACE_ALL;
    return planet_map_height(&spec) * (strip ? PLANET_FACE_COUNT : 1);
}

static bool resolve_projection(request *self, problem *why) {
    static const param_id cube_only[] = {PARAM_FACE, PARAM_MAP_MAPPING, PARAM_EDGES};
    if (self->options.face != FACE_ALL && !self->given[PARAM_PROJECTION])
        self->options.projection = PLANET_PROJECTION_CUBE;
    if (self->options.projection == PLANET_PROJECTION_CUBE)
        return true;
    for (size_t i = 0; i < COUNT_OF(cube_only); i++) {
        const char *name = params[cube_only[i]].spec.name;
        if (!option_is_default(self, cube_only[i]))
            return refuse(
                why, STATUS_BAD_REQUEST, name,
                "%s cannot be combined with an equirectangular map: it needs projection=cube.",
                name);
    }
    return self->options.width % 2 == 0 ||
           refuse(why, STATUS_BAD_REQUEST, "width",
                  "width: %d is odd. An equirectangular map is half as high as wide, so it must be "
                  "even; cube faces take any width.",
                  self->options.width);
}

bool map_resolve(request *self, problem *why) {
    request_options *options = &self->options;
    if (!resolve_projection(self, why))
        return false;
    const planet_map_spec spec = map_spec(options);
    if (isnan(options->spacing))
        options->spacing = planet_map_spacing(&spec, self->recipe.radius);
    const unsigned shows_water = 1U << PLANET_MAP_COLOR | 1U << PLANET_MAP_NORMAL |
                                 1U << PLANET_MAP_ROUGHNESS | 1U << PLANET_MAP_EMISSION;
    if (!(shows_water >> options->layer & 1))
        options->water = PLANET_WATER_NONE;
    if (options->layer != PLANET_MAP_CLOUDS)
        option_reset(self, PARAM_TIME);
    option_resolve_blend(self, options->layer == PLANET_MAP_BLEND);
    return true;
}

request_cost map_cost(const request *self) {
    double pixels = (double)self->options.width * image_height(&self->options);
    bool one_face = self->options.face != FACE_ALL;
    /* Only the compressed bands pile up, and they shrink at least a little. */
    double bytes = pixels * (double)planet_map_pixel_bytes(self->options.layer);
    return (request_cost){
        .pixels = pixels,
        .pixels_from = PARAM_MAP_WIDTH,
        .samples = pixels,
        .lone_points = option_lone_points(self, pixels, one_face ? 1.0 / PLANET_FACE_COUNT : 1),
        .bytes = bytes + 2000.0 * self->options.width + 4e6};
}

static planet_status render_rows(const void *data, int first_row, int rows, uint8_t *pixels) {
    const render_context *context = data;
    const request_options *options = &context->request->options;
    planet_map_spec spec = map_spec(options);
    int height = planet_map_height(&spec);
    planet_face first_face = spec.face;
    planet_status status = PLANET_OK;
    /* In a strip of all the faces, a band can run from one into the next. */
    for (int row = first_row, run; row < first_row + rows && status == PLANET_OK; row += run) {
        run = height - row % height < first_row + rows - row ? height - row % height
                                                             : first_row + rows - row;
        spec.face = first_face + (planet_face)(row / height);
        void *out[PLANET_MAP_COUNT] = {0};
        out[options->layer] = pixels + (size_t)(row - first_row) * (size_t)spec.width *
                                           planet_map_pixel_bytes(options->layer);
        status = planet_map_render(context->field, &spec, row % height, run, out);
    }
    return status;
}

static planet_status raw_band(void *data, size_t index, text *out) {
    const png_image *image = data;
    size_t row_bytes = (size_t)image->width * image->pixel_bytes;
    slice_span rows = slice_at(index, (size_t)image->height, png_band_rows(row_bytes));
    uint8_t *pixels = (uint8_t *)text_extend(out, rows.count * row_bytes);
    return pixels ? render_rows(image->data, (int)rows.first, (int)rows.count, pixels)
                  : PLANET_NO_MEMORY;
}

planet_status map_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    png_image image = {.width = options->width,
                       .height = image_height(options),
                       .pixel_bytes = planet_map_pixel_bytes(options->layer),
                       .rows = render_rows,
                       .data = context};
    if (context->request->route->format == FORMAT_R16) {
        size_t bands = slice_count((size_t)image.height,
                                   png_band_rows((size_t)image.width * image.pixel_bytes));
        return body_add_slices(out, context->runner, bands, raw_band, &image);
    }
    uint8_t legend[PLANET_BIOME_COUNT][4];
    if (options->layer == PLANET_MAP_BIOME) {
        memset(legend, 255, sizeof legend);
        for (int biome = 0; biome < PLANET_BIOME_COUNT; biome++)
            memcpy(legend[biome], planet_biomes[biome].color, 3);
        image.palette = (const uint8_t(*)[4])legend;
        image.palette_size = PLANET_BIOME_COUNT;
    }
    return png_write(&image, context->runner, out);
}
