/* preview.png */
#include <math.h>
#include <stdlib.h>

#include "api/formats/png.h"
#include "api/routes/table.h"

bool preview_resolve(request *self, problem *why) {
    (void)why;
    if (isnan(self->options.spacing))
        self->options.spacing = planet_preview_spacing(
            self->options.width, self->options.zoom * (self->options.rings ? 0.5 : 1),
            self->recipe.radius);
    if (!self->options.clouds)
        option_reset(self, PARAM_TIME);
    return true;
}

/* The globe is lit on a grid that reaches the further round, the taller its peaks. This gives its
 * nodes for each pixel across. */
static double grid_density(const request *self) {
    const planet_recipe *recipe = &self->recipe;
    double zoom = self->options.zoom, relief = fmin(1.5 * planet_recipe_amplitude(recipe), 0.9);
    double tallest = recipe->layer_count || recipe->stroke_count ? 20 : (1 + relief) / (1 - relief),
           limb = fmin(1.1 + 0.36 * sqrt(tallest * tallest - 1), 1.5),
           framed = self->options.rings ? fmin(tallest / 2.2, 1) : 1;
    return fmin(fmin(limb * zoom * framed, 1.42 * (1 + 0.2 / zoom) * tallest), 1.7);
}

request_cost preview_cost(const request *self) {
    const double node_bytes = 36, pixel_bytes = 4;
    double pixels = (double)self->options.width * self->options.width, zoom = self->options.zoom,
           nodes = pixels * grid_density(self) * grid_density(self);
    return (request_cost){.pixels = pixels,
                          .pixels_from = PARAM_PREVIEW_WIDTH,
                          .samples = pixels + nodes,
                          .lone_points =
                              option_lone_points(self, pixels, 0.5 / fmax(zoom * zoom, 1)),
                          .bytes = node_bytes * nodes + pixel_bytes * pixels + 2e6};
}

planet_status preview_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    const planet_preview_spec spec = {.width = options->width,
                                      .lat = options->lat,
                                      .lon = options->lon,
                                      .zoom = options->zoom,
                                      .spacing = options->spacing,
                                      .time = options->time,
                                      .clouds = options->clouds,
                                      .atmosphere = options->atmosphere,
                                      .rings = options->rings};
    uint8_t *pixels = planet_alloc(4 * (size_t)spec.width * (size_t)spec.width);
    planet_status status =
        pixels ? planet_preview_render(context->field, &spec, context->runner, pixels)
               : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = png_write(
            &(png_image){
                .width = spec.width, .height = spec.width, .pixel_bytes = 4, .data = pixels},
            context->runner, out);
    free(pixels);
    return status;
}
