/* view.png */
#include <stdlib.h>

#include "api/formats/png.h"
#include "api/routes/table.h"

bool view_resolve(request *self, problem *why) {
    planet_view_spec *view = &self->options.view;
    bool lat = self->given[PARAM_VIEW_LAT], lon = self->given[PARAM_VIEW_LON];
    if (lat != lon)
        return refuse(why, STATUS_BAD_REQUEST, lat ? "lon" : "lat",
                      "%s is missing. Give both lat and lon, or neither.", lat ? "lon" : "lat");
    double highest = PLANET_VIEW_RADII_MAX * self->recipe.radius;
    if (view->altitude > highest)
        return refuse(why, STATUS_BAD_REQUEST, "altitude",
                      "altitude must be at most %d radii, which is %g metres with a radius of %g.",
                      PLANET_VIEW_RADII_MAX, highest, self->recipe.radius);
    if (view->height == 0)
        view->height = view->width * 9 / 16;
    if (!self->options.clouds)
        option_reset(self, PARAM_TIME);
    return true;
}

request_cost view_cost(const request *self) {
    const planet_view_spec *view = &self->options.view;
    double pixels = (double)view->width * view->height;
    /* Drawing a pixel takes about as long as this many samples. */
    const double per_pixel = 8;
    return (request_cost){
        .pixels = pixels,
        .pixels_from = PARAM_VIEW_WIDTH,
        .samples = (double)planet_view_samples(view->width, view->height) + per_pixel * pixels,
        .bytes = (double)planet_view_peak_bytes(view->width, view->height) + 7 * pixels};
}

planet_status view_render(const render_context *context, body *out) {
    const request_options *options = &context->request->options;
    planet_view_spec view = options->view;
    view.clouds = options->clouds;
    view.time = options->time;
    uint8_t *pixels = planet_alloc(3 * (size_t)view.width * (size_t)view.height);
    planet_status status = pixels
                               ? planet_view_render(context->field, &view, context->runner, pixels)
                               : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = png_write(
            &(png_image){
                .width = view.width, .height = view.height, .pixel_bytes = 3, .data = pixels},
            context->runner, out);
    free(pixels);
    return status;
}
