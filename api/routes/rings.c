/* maps/rings.png */
#include "api/formats/png.h"
#include "api/routes/table.h"

static int height_of(const request_options *options) {
    return options->strip ? 1 : options->width;
}

request_cost rings_cost(const request *self) {
    double pixels = (double)self->options.width * height_of(&self->options);
    return (request_cost){.pixels = pixels,
                          .pixels_from = PARAM_RINGS_WIDTH,
                          .samples = pixels / 4,
                          .bytes = 4 * pixels + 2e6};
}

static planet_status ring_rows(const void *data, int first_row, int rows, uint8_t *out) {
    const render_context *context = data;
    const request_options *options = &context->request->options;
    return planet_rings_render(context->field, options->width, options->strip, first_row, rows,
                               out);
}

planet_status rings_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    const png_image image = {.width = options->width,
                             .height = height_of(options),
                             .pixel_bytes = 4,
                             .rows = ring_rows,
                             .data = context};
    return png_write(&image, context->runner, out);
}
