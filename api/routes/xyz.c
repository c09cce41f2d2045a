/* xyz/LAYER/Z/X/Y.png: Web Mercator tiles. */
#include "api/routes/xyz.h"

#include <math.h>
#include <stdlib.h>

#include "api/routes/map_source.h"
#include "api/routes/window.h"

/* Terrarium is 24 bits of 256ths of a metre, with 0 in the middle. */
#define TERRARIUM_REACH 32768.0
enum { TERRARIUM_STEPS = 256 };

double terrarium_scale(const planet_field *field) {
    const double least_reach = 256;
    const planet_info info = planet_field_info(field);
    double reach = fmax(fabs(info.height_min), fabs(info.height_max));
    if (reach == 0 || (reach >= least_reach && reach < TERRARIUM_REACH))
        return 1;
    return ldexp(TERRARIUM_REACH, -1 - ilogb(reach));
}

bool xyz_resolve(request *self, problem *why) {
    request_options *options = &self->options;
    const planet_web_tile tile = options->web_tile;
    int across = 1 << tile.zoom;
    const char *name = tile.x >= across ? "x" : "y";
    if (tile.x >= across || tile.y >= across)
        return refuse(why, STATUS_NOT_FOUND, name,
                      "%s: %d is out of range. At zoom %d it must be from 0 to %d.", name,
                      tile.x >= across ? tile.x : tile.y, tile.zoom, across - 1);
    options->projection = PLANET_PROJECTION_MERCATOR;
    if (!is_terrarium(self))
        return map_resolve_layer(self, why);
    options->layer = options->under_water ? PLANET_MAP_HEIGHT : PLANET_MAP_SURFACE;
    options->span = (height_span){NAN, NAN};
    return true;
}

request_cost xyz_cost(const request *self) {
    const planet_map_spec spec = map_spec_of(self);
    double pixels = (double)spec.width * spec.width,
           side = spec.width * planet_map_spacing(&spec, 1);
    return (request_cost){.pixels = pixels,
                          .pixels_from = PARAM_XYZ_WIDTH,
                          .samples = window_effort(self) * pixels,
                          .lone_points =
                              1 + option_lone_points(self, pixels, side * side / (4 * M_PI)),
                          .bytes = 4 * pixels + 2000.0 * spec.width + 2e6};
}

typedef struct terrarium {
    png_image metres;
    double scale;
} terrarium;

static planet_status terrarium_rows(const void *data, int first_row, int rows, uint8_t *out) {
    const terrarium *self = data;
    size_t count = (size_t)rows * (size_t)self->metres.width;
    float *metres = calloc(count, sizeof *metres);
    planet_status status =
        metres ? self->metres.rows(self->metres.data, first_row, rows, (uint8_t *)metres)
               : PLANET_NO_MEMORY;
    for (size_t i = 0; status == PLANET_OK && i < count; i++) {
        double steps = (metres[i] * self->scale + TERRARIUM_REACH) * TERRARIUM_STEPS + 0.5;
        uint32_t whole = steps < 0 ? 0 : steps > 0xFFFFFF ? 0xFFFFFF : (uint32_t)steps;
        for (size_t channel = 0; channel < 3; channel++)
            out[3 * i + channel] = (uint8_t)(whole >> 8 * (2 - channel));
    }
    free(metres);
    return status;
}

planet_status xyz_render(const render_context *context, body *out) {
    map_source source = map_source_of(context);
    source.spec.floats = is_terrarium(context->request);
    map_source_report(&source, context);
    png_image image = map_source_image(&source);
    const terrarium heights = {image, terrarium_scale(context->field)};
    if (is_terrarium(context->request)) {
        *context->heights =
            (height_span){-TERRARIUM_REACH / heights.scale, TERRARIUM_REACH / heights.scale};
        image.pixel_bytes = 3;
        image.rows = terrarium_rows;
        image.data = &heights;
    }
    return png_write(&image, context->runner, out);
}
