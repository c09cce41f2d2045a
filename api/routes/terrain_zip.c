/* terrain.zip: a local window as the files that an engine's terrain is imported from. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/json.h"
#include "api/base/number.h"
#include "api/routes/engines.h"
#include "api/routes/map_source.h"
#include "api/routes/piece.h"
#include "api/routes/terrain_pictures.h"
#include "api/routes/window.h"

enum { GROUND, SURFACE, HEIGHT_MAPS };

static const terrain_engine *engine_of(const request *asked) {
    return &terrain_engines[asked->options.engine];
}

static bool resolve_width(request *self, problem *why) {
    const terrain_engine *engine = engine_of(self);
    int *width = &self->options.width;
    *width = *width ? *width : engine->usual_width;
    char list[96] = "2 or more";
    bool taken = !engine->widths && *width >= 2;
    for (int i = 0, size = 0; engine->widths && engine->widths[i]; i++) {
        taken |= *width == engine->widths[i];
        size += snprintf(list + size, sizeof list - (size_t)size, "%s%d",
                         i == 0                  ? ""
                         : engine->widths[i + 1] ? ", "
                                                 : " or ",
                         engine->widths[i]);
    }
    return taken ||
           refuse(why, STATUS_BAD_REQUEST, "width", "width: %d does not suit %s, which takes %s.",
                  *width, engine->name, list);
}

bool terrain_zip_resolve(request *self, problem *why) {
    if (!resolve_width(self, why) || !window_resolve(self, why) || !map_resolve_span(self, why))
        return false;
    option_resolve_blend(self, true);
    double least = self->options.window.size / PLANET_TERRAIN_PROPS_ACROSS;
    return props_resolve_spacing(self, least, 2 * least, why);
}

request_cost terrain_zip_cost(const request *self) {
    const request_options *options = &self->options;
    double pixels = (double)options->width * options->width, share = window_share(self);
    double across = options->window.size / options->prop_spacing, props = across * across;
    /* Both height maps, and pictures that shrink to less than half. */
    const double packed_bytes = 2 * 2 + 10;
    return (request_cost){.pixels = pixels,
                          .pixels_from = PARAM_ENGINE_WIDTH,
                          .samples = window_effort(self) *
                                     (map_survey_samples(pixels) + 1.5 * pixels + 8 * props),
                          .lone_points = 1 + 2 * option_lone_points(self, pixels, share) +
                                         option_lone_points(self, props, share),
                          .bytes = packed_bytes * pixels + HEIGHT_MAPS * map_survey_bytes(pixels) +
                                   200 * props + 20000.0 * options->width + 8e6};
}

static planet_status south_first_rows(const void *data, int first_row, int rows, uint8_t *out) {
    const png_image *image = data;
    size_t row_bytes = (size_t)image->width * image->pixel_bytes;
    planet_status status = image->rows(image->data, image->height - first_row - rows, rows, out);
    for (size_t row = 0; status == PLANET_OK && row < (size_t)rows / 2; row++) {
        uint8_t *upper = out + row * row_bytes, *lower = out + ((size_t)rows - 1 - row) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
    return status;
}

static planet_status add_height_map(const render_context *context, map_source *source,
                                    zip_archive *archive) {
    const terrain_engine *engine = engine_of(context->request);
    const png_image north_first = map_source_image(source);
    png_image image = north_first;
    if (engine->south_first) {
        image.rows = south_first_rows;
        image.data = &north_first;
    }
    body file = {0};
    planet_status status = (strcmp(engine->height_extension, "png") == 0
                                ? png_write
                                : map_write_raw)(&image, context->runner, &file);
    char name[32];
    snprintf(name, sizeof name, "%s.%s", params[PARAM_LAYER].spec.words[source->layer],
             engine->height_extension);
    zip_add(archive, name, &file, false);
    return status;
}

static planet_status add_heights(const render_context *context, terrain_facts *facts,
                                 zip_archive *archive) {
    map_source sources[HEIGHT_MAPS] = {map_source_of(context), map_source_of(context)};
    sources[SURFACE].layer = PLANET_MAP_SURFACE;
    planet_status status = map_sources_survey(sources, HEIGHT_MAPS, context->runner);
    for (size_t i = 0; i < HEIGHT_MAPS; i++) {
        if (!isnan(context->request->options.span.low))
            sources[i].span = context->request->options.span;
        if (status == PLANET_OK)
            status = add_height_map(context, &sources[i], archive);
        map_source_free(&sources[i]);
    }
    facts->ground = *context->heights = sources[GROUND].span;
    facts->surface = sources[SURFACE].span;
    return status;
}

static void write_prop(const planet_terrain_prop *prop, const terrain_engine *engine,
                       const terrain_facts *facts, text *out) {
    const double place[3] = {prop->position[0] + facts->east, prop->position[1],
                             prop->position[2] - facts->north};
    text_add_whole(out, prop->id);
    text_printf(out, ",%s,%s", prop_type_names[prop->type],
                prop->kind < PLANET_PROP_KIND_COUNT ? planet_prop_kind_names[prop->kind] : "");
    for (const double(*axis)[3] = engine->axes; axis < engine->axes + 3; axis++) {
        text_add_byte(out, ',');
        text_add_rounded(out, (*axis)[0] * place[0] + (*axis)[1] * place[1] + (*axis)[2] * place[2],
                         8);
    }
    text_add_byte(out, ',');
    text_add_rounded(out, prop->rotation, 4);
    text_add_byte(out, ',');
    text_add_rounded(out, prop->scale, 3);
    text_add_byte(out, '\n');
}

static planet_status add_props(const render_context *context, const terrain_facts *facts,
                               zip_archive *archive) {
    const planet_map_spec spec = map_spec_of(context->request);
    planet_terrain_prop *props;
    size_t count;
    planet_status status =
        planet_terrain_props(context->field, &spec, context->request->options.prop_spacing,
                             context->runner, &props, &count);
    text table = {0};
    text_add(&table, "id,type,kind,x,y,z,rotation,scale\n");
    for (size_t i = 0; i < count; i++)
        write_prop(&props[i], engine_of(context->request), facts, &table);
    free(props);
    zip_add_text(archive, "props.csv", &table);
    return status;
}

static void add_notes(const request *asked, const terrain_facts *facts, zip_archive *archive) {
    const request_options *options = &asked->options;
    text note = {0};
    engine_write_note(engine_of(asked), facts, &note);
    zip_add_text(archive, "README.txt", &note);
    json_open(&note, NULL, '{');
    json_string(&note, "engine", params[PARAM_ENGINE].spec.words[options->engine]);
    static const param_id numbers[] = {WINDOW_OPTIONS, PARAM_ENGINE_WIDTH, PARAM_SPACING};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        value_write_json(&params[numbers[i]].spec, value_get(&params[numbers[i]].spec, options),
                         &note);
    json_numbers(&note, "height_range", (double[]){facts->ground.low, facts->ground.high}, 2,
                 JSON_EXACT);
    json_numbers(&note, "surface_range", (double[]){facts->surface.low, facts->surface.high}, 2,
                 JSON_EXACT);
    json_string(&note, "first_row", engine_of(asked)->south_first ? "south" : "north");
    json_open(&note, "weights", '[');
    for (size_t i = 0; i < facts->weights.count; i++)
        json_string(&note, NULL, planet_cover_names[facts->weights.kinds[i]]);
    json_close(&note, ']');
    text_add(&note, "}\n");
    zip_add_text(archive, "terrain.json", &note);
}

planet_status terrain_zip_render(const render_context *context, body *out) {
    const terrain_engine *engine = engine_of(context->request);
    planet_map_spec pictures = map_spec_of(context->request);
    double size = pictures.window.size;
    terrain_facts facts = {.width = pictures.width,
                           .picture_width = pictures.width - engine->picture_less,
                           .size = size,
                           .step = size / (pictures.width - 1),
                           .east = pictures.east * size,
                           .north = pictures.north * size,
                           .weights = terrain_weights_of(context->field)};
    pictures.width = facts.picture_width;
    zip_archive archive;
    zip_begin(&archive, out);
    planet_status status = add_heights(context, &facts, &archive);
    if (status == PLANET_OK)
        status = terrain_pictures_add(context->field, &pictures, engine->packs_weights,
                                      context->runner, &archive);
    if (status == PLANET_OK)
        status = add_props(context, &facts, &archive);
    if (status == PLANET_OK)
        add_notes(context->request, &facts, &archive);
    planet_status finished = zip_finish(&archive);
    return status == PLANET_OK ? finished : status;
}
