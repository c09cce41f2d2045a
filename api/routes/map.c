/* maps/LAYER.png, maps/LAYER.tif and maps/height.r16 */
#include <math.h>

#include "api/formats/geotiff.h"
#include "api/routes/map_source.h"
#include "api/routes/window.h"

static bool refuse_projection(const request *self, param_id option, const char *needed,
                              problem *why) {
    static const char *const maps[] = {"an equirectangular map", "a cube map", "a local map"};
    const char *name = params[option].spec.name;
    return refuse(why, STATUS_BAD_REQUEST, name,
                  "%s cannot be combined with %s: it needs projection=%s.", name,
                  maps[self->options.projection], needed);
}

static bool resolve_projection(request *self, problem *why) {
    static const param_id cube_only[] = {PARAM_FACE, PARAM_MAP_MAPPING, PARAM_EDGES};
    request_options *options = &self->options;
    param_id of_window = window_first_option(self);
    if (!self->given[PARAM_PROJECTION])
        options->projection = options->face != FACE_ALL  ? PLANET_PROJECTION_CUBE
                              : of_window != PARAM_COUNT ? PLANET_PROJECTION_LOCAL
                                                         : PLANET_PROJECTION_EQUIRECT;
    if (options->projection != PLANET_PROJECTION_LOCAL && of_window != PARAM_COUNT)
        return refuse_projection(self, of_window, "local", why);
    if (options->projection == PLANET_PROJECTION_CUBE)
        return true;
    for (size_t i = 0; i < COUNT_OF(cube_only); i++)
        if (!option_is_default(self, cube_only[i]))
            return refuse_projection(self, cube_only[i], "cube", why);
    if (options->projection == PLANET_PROJECTION_LOCAL)
        return window_resolve(self, why);
    return options->width % 2 == 0 ||
           refuse(why, STATUS_BAD_REQUEST, "width",
                  "width: %d is odd. An equirectangular map is half as high as wide, so it must be "
                  "even; cube faces and local maps take any width.",
                  options->width);
}

bool map_resolve(request *self, problem *why) {
    if (!resolve_projection(self, why))
        return false;
    const planet_map_spec spec = map_spec_of(self);
    if (spec.floats && spec.projection == PLANET_PROJECTION_CUBE)
        return refuse(why, STATUS_BAD_REQUEST, "projection",
                      "A GeoTIFF is equirectangular or local. For cube faces, ask for a .png.");
    if (isnan(self->options.spacing))
        self->options.spacing = planet_map_spacing(&spec, self->recipe.radius);
    return map_resolve_layer(self, why);
}

static bool spans_own_range(const request *self) {
    return self->options.projection == PLANET_PROJECTION_LOCAL &&
           self->route->format != FORMAT_TIFF && map_is_of_heights(self->options.layer) &&
           isnan(self->options.span.low);
}

request_cost map_cost(const request *self) {
    const map_source source = map_source_of(&(render_context){.request = self});
    double pixels = (double)self->options.width * source.height;
    bool local = self->options.projection == PLANET_PROJECTION_LOCAL;
    double share = local                            ? window_share(self)
                   : self->options.face != FACE_ALL ? 1.0 / PLANET_FACE_COUNT
                                                    : 1;
    /* Only the compressed bands pile up, and they shrink at least a little. */
    double bytes = pixels * (double)planet_map_spec_bytes(&source.spec, source.layer);
    bool surveys = spans_own_range(self);
    return (request_cost){.pixels = pixels,
                          .pixels_from = PARAM_MAP_WIDTH,
                          .samples = (local ? window_effort(self) : 1) *
                                     (surveys ? map_survey_samples(pixels) : pixels),
                          .lone_points = local + option_lone_points(self, pixels, share),
                          .bytes = bytes + (surveys ? map_survey_bytes(pixels) : 0) +
                                   2000.0 * self->options.width + 4e6};
}

static planet_status write_geotiff(const png_image *image, const planet_map_spec *spec,
                                   const render_context *context, body *out) {
    geotiff_place place = {context->request->recipe.radius, NULL, -180, 90, 360.0 / spec->width};
    if (spec->projection == PLANET_PROJECTION_LOCAL) {
        /* The outer pixels' middles lie on the window's edges. */
        double size = spec->window.size, pixel = size / (spec->width - 1);
        place = (geotiff_place){place.radius, &spec->window, (spec->east - 0.5) * size - pixel / 2,
                                (spec->north + 0.5) * size + pixel / 2, pixel};
    }
    bool floats = planet_map_pixel_bytes(context->request->options.layer) == sizeof(uint16_t);
    return geotiff_write(image, floats, &place, context->runner, out);
}

planet_status map_render(const render_context *context, body *out) {
    map_source source = map_source_of(context);
    planet_status status = spans_own_range(context->request)
                               ? map_sources_survey(&source, 1, context->runner)
                               : PLANET_OK;
    map_source_report(&source, context);
    const png_image image = map_source_image(&source);
    file_format format = context->request->route->format;
    if (status == PLANET_OK)
        status = format == FORMAT_RAW    ? map_write_raw(&image, context->runner, out)
                 : format == FORMAT_TIFF ? write_geotiff(&image, &source.spec, context, out)
                                         : png_write(&image, context->runner, out);
    map_source_free(&source);
    return status;
}
