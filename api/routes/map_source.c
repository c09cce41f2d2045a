#include "api/routes/map_source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/number.h"

/* A survey keeps this many heights, so that they need not be sampled again. */
enum { KEPT_PIXELS = 4097 * 4097 };

planet_map_spec map_spec_of(const request *asked) {
    const request_options *options = &asked->options;
    bool by_row = options->projection == PLANET_PROJECTION_MERCATOR && isnan(options->spacing);
    return (planet_map_spec){.projection = options->projection,
                             .width = options->width,
                             .face = options->face == FACE_ALL ? PLANET_FACE_PX
                                                               : (planet_face)options->face,
                             .mapping = options->mapping,
                             .edges = options->edges,
                             .spacing = by_row ? 0 : options->spacing,
                             .water = options->water,
                             .time = options->time,
                             .blend = options->blend,
                             .window = options->window,
                             .east = options->east,
                             .north = options->north,
                             .tile = options->web_tile,
                             .spacing_by_row = by_row,
                             .floats = asked->route->format == FORMAT_TIFF};
}

bool map_is_of_heights(planet_map_layer layer) {
    return layer == PLANET_MAP_HEIGHT || layer == PLANET_MAP_SURFACE;
}

bool map_shows_water(planet_map_layer layer) {
    return layer == PLANET_MAP_COLOR || layer == PLANET_MAP_NORMAL ||
           layer == PLANET_MAP_ROUGHNESS || layer == PLANET_MAP_EMISSION ||
           layer == PLANET_MAP_RELIEF;
}

bool map_resolve_span(request *self, problem *why) {
    const height_span span = self->options.span;
    const char *missing = isnan(span.low) ? "low" : "high";
    if (isnan(span.low) != isnan(span.high))
        return refuse(why, STATUS_BAD_REQUEST, missing,
                      "%s is missing. Give both low and high, or neither.", missing);
    return !(span.low >= span.high) ||
           refuse(why, STATUS_BAD_REQUEST, "low", "low (%s) must be below high (%s).",
                  number_exact(span.low).digits, number_exact(span.high).digits);
}

bool map_resolve_layer(request *self, problem *why) {
    planet_map_layer layer = self->options.layer;
    if (!map_resolve_span(self, why))
        return false;
    bool spans =
        map_is_of_heights(layer) || layer == PLANET_MAP_TEMPERATURE || layer == PLANET_MAP_RAIN;
    if (!spans || self->route->format == FORMAT_TIFF)
        self->options.span = (height_span){NAN, NAN};
    if (!map_shows_water(layer))
        self->options.water = PLANET_WATER_NONE;
    if (map_is_of_heights(layer) || layer == PLANET_MAP_KOPPEN || layer == PLANET_MAP_BASIN)
        option_reset(self, PARAM_MONTH);
    if (layer != PLANET_MAP_CLOUDS)
        option_reset(self, PARAM_TIME);
    option_resolve_blend(self, layer == PLANET_MAP_BLEND ||
                                   (layer >= PLANET_MAP_COVER && layer <= PLANET_MAP_COVER_LAST));
    return true;
}

map_source map_source_of(const render_context *context) {
    const request_options *options = &context->request->options;
    map_source self = {.field = context->field,
                       .spec = map_spec_of(context->request),
                       .layer = options->layer,
                       .span = options->span};
    bool strip = options->projection == PLANET_PROJECTION_CUBE && options->face == FACE_ALL;
    self.height = planet_map_height(&self.spec) * (strip ? PLANET_FACE_COUNT : 1);
    return self;
}

void map_source_free(map_source *self) {
    free(self->kept);
    self->kept = NULL;
}

static planet_status render_rows(const map_source *self, planet_map_spec spec, int first_row,
                                 int rows, void *pixels) {
    int height = planet_map_height(&spec);
    size_t row_bytes = (size_t)spec.width * planet_map_spec_bytes(&spec, self->layer);
    planet_status status = PLANET_OK;
    /* In a strip of all the faces, a band can run from one into the next. */
    for (int row = first_row, run; row < first_row + rows && status == PLANET_OK; row += run) {
        run = height - row % height < first_row + rows - row ? height - row % height
                                                             : first_row + rows - row;
        spec.face = self->spec.face + (planet_face)(row / height);
        void *out[PLANET_MAP_COUNT] = {0};
        out[self->layer] = (char *)pixels + (size_t)(row - first_row) * row_bytes;
        status = planet_map_render(self->field, &spec, row % height, run, out);
    }
    return status;
}

static planet_status plain_rows(const void *data, int first_row, int rows, uint8_t *pixels) {
    const map_source *self = data;
    return render_rows(self, self->spec, first_row, rows, pixels);
}

static planet_status spanned_rows(const void *data, int first_row, int rows, uint8_t *pixels) {
    const map_source *self = data;
    size_t count = (size_t)rows * (size_t)self->spec.width;
    bool kept = first_row + rows <= self->kept_rows;
    float *metres = kept ? self->kept + (size_t)first_row * (size_t)self->spec.width
                         : calloc(count, sizeof(float));
    planet_map_spec spec = self->spec;
    spec.floats = true;
    planet_status status = kept     ? PLANET_OK
                           : metres ? render_rows(self, spec, first_row, rows, metres)
                                    : PLANET_NO_MEMORY;
    double low = self->span.low, range = self->span.high - low;
    for (size_t i = 0; status == PLANET_OK && i < count; i++) {
        double share = (metres[i] - low) / range;
        ((uint16_t *)pixels)[i] = (uint16_t)(65535 * (share < 0 ? 0 : share > 1 ? 1 : share) + 0.5);
    }
    if (!kept)
        free(metres);
    return status;
}

typedef struct survey {
    map_source *sources;
    size_t count;
    height_span *spans; /* of each band, for each source in turn */
} survey;

static height_span span_of(const float *heights, size_t count) {
    float low = heights[0], high = low;
    for (size_t i = 1; i < count; i++) {
        low = heights[i] < low ? heights[i] : low;
        high = heights[i] > high ? heights[i] : high;
    }
    return (height_span){low, high};
}

static planet_status survey_band(void *data, size_t index) {
    const survey *job = data;
    const map_source *first = job->sources;
    planet_map_spec spec = first->spec;
    spec.floats = true;
    slice_span rows = slice_at(index, (size_t)first->height, MAP_BAND_ROWS);
    size_t pixels = rows.count * (size_t)spec.width;
    bool kept = rows.first < (size_t)first->kept_rows;
    float *passing = kept ? NULL : malloc(job->count * pixels * sizeof(float));
    if (!kept && !passing)
        return PLANET_NO_MEMORY;
    void *out[PLANET_MAP_COUNT] = {0};
    for (size_t i = 0; i < job->count; i++)
        out[first[i].layer] =
            kept ? first[i].kept + rows.first * (size_t)spec.width : passing + i * pixels;
    planet_status status =
        planet_map_render(first->field, &spec, (int)rows.first, (int)rows.count, out);
    for (size_t i = 0; status == PLANET_OK && i < job->count; i++)
        job->spans[index * job->count + i] = span_of(out[first[i].layer], pixels);
    free(passing);
    return status;
}

planet_status map_sources_survey(map_source *sources, size_t count, const planet_runner *runner) {
    int width = sources->spec.width, height = sources->height, room = KEPT_PIXELS / width;
    size_t bands = slice_count((size_t)height, MAP_BAND_ROWS);
    survey job = {sources, count, calloc(bands * count, sizeof(height_span))};
    planet_status status = job.spans ? PLANET_OK : PLANET_NO_MEMORY;
    for (map_source *each = sources; each < sources + count; each++) {
        each->kept_rows = room >= height ? height : room / MAP_BAND_ROWS * MAP_BAND_ROWS;
        each->kept = planet_alloc((size_t)each->kept_rows * (size_t)width * sizeof(float));
        status = each->kept ? status : PLANET_NO_MEMORY;
    }
    if (status == PLANET_OK)
        status = planet_run(runner, bands, survey_band, &job);
    for (size_t i = 0; status == PLANET_OK && i < count; i++) {
        height_span span = {INFINITY, -INFINITY};
        for (const height_span *each = job.spans + i; each < job.spans + bands * count;
             each += count)
            span = (height_span){fmin(span.low, each->low), fmax(span.high, each->high)};
        /* Level ground still gets a range, which importers divide by. */
        if (span.high == span.low)
            span.high += 0x1p-10 * fmax(sources->spec.window.size, fabs(span.low));
        sources[i].span = span;
    }
    free(job.spans);
    return status;
}

double map_survey_bytes(double pixels) {
    return sizeof(float) * fmin(pixels, KEPT_PIXELS);
}

double map_survey_samples(double pixels) {
    return pixels + fmax(pixels - KEPT_PIXELS, 0);
}

height_span map_source_span(const map_source *self) {
    const planet_info info = planet_field_info(self->field);
    return isnan(self->span.low) ? (height_span){info.height_min, info.height_max} : self->span;
}

void map_source_report(const map_source *self, const render_context *context) {
    if (map_is_of_heights(self->layer) && !self->spec.floats)
        *context->heights = map_source_span(self);
}

png_image map_source_image(map_source *self) {
    png_image image = {.width = self->spec.width,
                       .height = self->height,
                       .pixel_bytes = planet_map_spec_bytes(&self->spec, self->layer),
                       .rows = isnan(self->span.low) ? plain_rows : spanned_rows,
                       .data = self,
                       .least_rows =
                           self->spec.projection == PLANET_PROJECTION_MERCATOR ? 2 * MAP_BAND_ROWS
                           : self->spec.projection == PLANET_PROJECTION_LOCAL  ? MAP_BAND_ROWS
                                                                               : 0};
    bool of_biomes = self->layer == PLANET_MAP_BIOME;
    if (of_biomes || self->layer == PLANET_MAP_KOPPEN) {
        image.palette = (const uint8_t(*)[4])self->legend;
        image.palette_size = of_biomes ? PLANET_BIOME_COUNT : PLANET_KOPPEN_COUNT;
        memset(self->legend, 255, sizeof self->legend);
        for (size_t i = 0; i < image.palette_size; i++)
            memcpy(self->legend[i], of_biomes ? planet_biomes[i].color : planet_koppens[i].color,
                   3);
    }
    return image;
}

static planet_status raw_band(void *data, size_t index, text *out) {
    const png_image *image = data;
    size_t row_bytes = (size_t)image->width * image->pixel_bytes;
    slice_span rows = slice_at(index, (size_t)image->height, png_band_rows(image));
    uint8_t *pixels = (uint8_t *)text_extend(out, rows.count * row_bytes);
    return pixels ? image->rows(image->data, (int)rows.first, (int)rows.count, pixels)
                  : PLANET_NO_MEMORY;
}

planet_status map_write_raw(const png_image *image, const planet_runner *runner, body *out) {
    png_image borrowed = *image;
    size_t rows = png_band_rows(image);
    return body_add_slices(out, runner, slice_count((size_t)image->height, rows), raw_band,
                           &borrowed);
}
