#include "api/request/request.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/number.h"
#include "api/recipe/id.h"
#include "api/recipe/images.h"
#include "api/recipe/pack.h"
#include "api/request/arguments.h"
#include "api/request/ids.h"
#include "api/request/input.h"
#include "api/request/path.h"
#include "api/request/route.h"

static bool refuse_disagreement(param_id id, const char *given, const char *stored, problem *why) {
    const char *name = params[id].spec.name;
    return refuse(why, STATUS_BAD_REQUEST, name,
                  "%s: \"%s\" disagrees with the id, which has %s. An id fixes the whole recipe.",
                  name, given, stored);
}

static bool refuse_other_part(param_id id, problem *why) {
    const char *name = params[id].spec.name;
    return refuse(why, STATUS_BAD_REQUEST, name,
                  "%s: this disagrees with the id, which fixes the whole recipe.%s", name,
                  id == PARAM_STROKES ? " To add strokes, POST them to /v2/p/ID/recipes." : "");
}

static bool check_against_id(const request *self, const arguments *typed, problem *why) {
    if (self->given[PARAM_SEED] && strcmp(typed->seed, self->recipe.seed) != 0)
        return refuse_disagreement(PARAM_SEED, excerpt_of(typed->seed).text,
                                   excerpt_of(self->recipe.seed).text, why);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++) {
        const value_spec *spec = &params[id].spec;
        bool failed = false;
        if (self->given[id] && recipe_part_for(id) &&
            !(id == PARAM_STROKES && self->route->saves) &&
            !recipe_parts_match(id, &typed->parts, &self->recipe, &failed))
            return failed ? refuse_no_memory(why) : refuse_other_part(id, why);
        if (!self->given[id] || !value_is_scalar(spec))
            continue;
        double stored = recipe_get(&self->recipe, id);
        if (stored != typed->values[id])
            return refuse_disagreement(id, value_spell(spec, typed->values[id]).text,
                                       isnan(stored) ? "none" : value_spell(spec, stored).text,
                                       why);
    }
    return true;
}

static bool add_strokes(request *self, planet_recipe *parts, problem *why) {
    size_t had = self->recipe.stroke_count, more = parts->stroke_count;
    if (!self->route->saves || more == 0)
        return true;
    if (had + more > PLANET_STROKES_MAX)
        return refuse(why, STATUS_OVER_LIMIT, "strokes",
                      "The id has %zu strokes and these are %zu more. The limit is %d.", had, more,
                      PLANET_STROKES_MAX);
    self->others = calloc(FIELDS_MAX - 1, sizeof *self->others);
    planet_stroke *joined = self->others ? calloc(had + more, sizeof *joined) : NULL;
    if (!joined)
        return refuse_no_memory(why);
    for (size_t i = 0; i < had + more; i++)
        joined[i] = i < had ? self->recipe.strokes[i] : parts->strokes[i - had];
    self->others[self->other_count++] = self->recipe;
    self->saved[1] = self->saved[0];
    self->saved[0] = NULL;
    self->added = *parts;
    *parts = (planet_recipe){0};
    self->recipe.strokes = joined;
    self->recipe.stroke_count = had + more;
    return true;
}

/* What is saved in steps must not outgrow what one request could send. */
static bool check_images(const planet_recipe *recipe, const request_limits *limits, problem *why) {
    const image_totals sum = recipe_image_totals(recipe);
    return (sum.pixels <= RECIPE_PIXELS_MAX && sum.bytes <= (size_t)limits->max_body_mb << 20) ||
           refuse(why, STATUS_OVER_LIMIT, "strokes",
                  "With the id's, the images have %zu pixels in %zu bytes. The limits are %d "
                  "pixels and %d MB (--max-body-mb).",
                  sum.pixels, sum.bytes, RECIPE_PIXELS_MAX, limits->max_body_mb);
}

static bool build_recipe(request *self, arguments *typed, problem *why) {
    const bool *given = self->given;
    if (given[PARAM_OCEAN] && given[PARAM_SEA_LEVEL])
        return refuse(why, STATUS_BAD_REQUEST, "sea_level",
                      "ocean and sea_level both set the sea: give one of them.");
    self->recipe = planet_edition_recipe(
        typed->reader.edition,
        given[PARAM_PRESET] ? (planet_preset)typed->values[PARAM_PRESET] : DEFAULT_PRESET);
    if (given[PARAM_SEED])
        memcpy(self->recipe.seed, typed->seed, sizeof typed->seed);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        if (given[id] && value_is_scalar(&params[id].spec))
            recipe_set(&self->recipe, id, typed->values[id]);
    for (size_t i = 0; i < typed->parts.layer_count; i++)
        if (typed->parts.layers[i].low != typed->parts.layers[i].high && !given[PARAM_OCEAN] &&
            !given[PARAM_SEA_LEVEL])
            recipe_set(&self->recipe, PARAM_SEA_LEVEL, 0);
    self->recipe.layers = typed->parts.layers;
    self->recipe.layer_count = typed->parts.layer_count;
    self->recipe.strokes = typed->parts.strokes;
    self->recipe.stroke_count = typed->parts.stroke_count;
    self->recipe.palette = typed->parts.palette;
    self->recipe.sketch = typed->parts.sketch;
    typed->parts = (planet_recipe){0};
    recipe_canonicalise(&self->recipe);
    return true;
}

static bool check_recipe(const request *self, problem *why) {
    const planet_recipe *recipe = &self->recipe;
    return recipe->cloud_min <= recipe->cloud_max ||
           refuse(why, STATUS_BAD_REQUEST, self->given[PARAM_CLOUD_MIN] ? "cloud_min" : "cloud_max",
                  "cloud_min (%s%s) must not be above cloud_max (%s).",
                  number_exact(recipe->cloud_min).digits,
                  self->given[PARAM_CLOUD_MIN] ? "" : ", the preset's",
                  number_exact(recipe->cloud_max).digits);
}

static void fill_options(request *self, const arguments *typed) {
    for (const param_id *id = self->route->options; *id != PARAM_COUNT; id++) {
        const value_spec *spec = &params[*id].spec;
        if (value_is_scalar(spec))
            value_set(spec, &self->options, self->given[*id] ? typed->values[*id] : spec->initial);
    }
}

/* An image is made in bands, which cannot be interrupted. With more, one could take minutes. */
enum { IMAGE_LONE_POINTS_MAX = 150000 };

static bool check_limits(const request *self, const request_limits *limits, problem *why) {
    request_cost cost = self->route->cost(self);
    const char *blamed = params[cost.vertices_from].spec.name;
    if (cost.vertices > limits->max_vertices)
        return refuse(
            why, STATUS_OVER_LIMIT, blamed,
            "This mesh would have %.0f vertices, and the limit is %d (--max-vertices). Lower %s.",
            cost.vertices, limits->max_vertices,
            cost.vertices_from == PARAM_LAYERS ? "the count of the last cells layer" : blamed);
    blamed = params[cost.pixels_from].spec.name;
    if (cost.pixels > limits->max_pixels)
        return refuse(why, STATUS_OVER_LIMIT, blamed,
                      "This would take %.0f pixels, and the limit is %d (--max-pixels). Lower %s.",
                      cost.pixels, limits->max_pixels, blamed);
    if (cost.pixels > 0 && cost.lone_points > IMAGE_LONE_POINTS_MAX)
        return refuse(why, STATUS_OVER_LIMIT, "spacing",
                      "spacing: %g is so much finer than this image's pixels that each would need "
                      "its own valleys worked out. Raise spacing, leave it out, or lower %s.",
                      self->options.spacing, blamed);
    return true;
}

/* The one place that decides a request's edition. */
static bool choose_edition(const request *self, arguments *typed, problem *why) {
    int edition = self->has_id                 ? self->recipe.edition
                  : self->given[PARAM_EDITION] ? (int)typed->values[PARAM_EDITION]
                                               : typed->path_edition;
    typed->reader.edition = typed->parts.edition = edition;
    if (self->route->since > edition)
        return refuse_newer("edition", self->route->pattern, self->route->since, edition, why);
    for (param_id id = 0; id < PARAM_COUNT; id++)
        if (self->given[id] &&
            !reader_admits(&typed->reader, NULL, &params[id].spec, typed->values[id]))
            return false;
    return true;
}

static bool read_arguments(const char *query, const request_source *source, arguments *typed) {
    size_t size = strcspn(query, "#");
    input_body posted = {0};
    bool read = input_read_form(query, size, typed) && input_open_body(&posted, source, typed) &&
                input_read_body(&posted, typed) &&
                choose_edition(typed->request, typed, typed->why);
    typed->reads_parts = true;
    if (read && typed->has_parts)
        read = input_read_form(query, size, typed) && input_read_body(&posted, typed);
    input_close_body(&posted);
    return read;
}

bool request_parse(request *self, const request_source *source, const route *table,
                   const request_limits *limits, problem *why) {
    *self = (request){
        .quick = source->quick, .site = source->site, .shelf = source->shelf, .room = source->room};
    arguments typed = {.request = self,
                       .limits = limits,
                       .why = why,
                       .posted = source->body,
                       .reader = {.why = why, .quick = source->quick, .room = source->room}};
    size_t path_size = strcspn(source->target, "?#");
    const char *query = source->target + path_size + (source->target[path_size] == '?');

    bool read =
        path_read(source->target, path_size, table, &typed, &self->has_id) &&
        read_arguments(query, source, &typed) &&
        (self->has_id ? check_against_id(self, &typed, why) && add_strokes(self, &typed.parts, why)
                      : build_recipe(self, &typed, why));
    recipe_release(&typed.parts);
    if (!read)
        return false;
    if (self->added.strokes && !check_images(&self->recipe, limits, why))
        return false;
    if ((!self->has_id || self->added.strokes) && !strokes_check(&self->recipe, why))
        return false;
    self->image_pixels = typed.reader.pixels;
    fill_options(self, &typed);
    return check_recipe(self, why) && (!self->route->resolve || self->route->resolve(self, why)) &&
           check_limits(self, limits, why);
}

bool request_add_id(request *self, const char *id, size_t size, problem *why) {
    if (self->other_count == FIELDS_MAX - 1)
        return refuse(why, STATUS_OVER_LIMIT, NULL, "A request can name at most %d planets.",
                      FIELDS_MAX);
    if (!self->others && !(self->others = calloc(FIELDS_MAX - 1, sizeof *self->others)))
        return refuse_no_memory(why);
    recipe_reader reader = {
        .why = why, .quick = self->quick, .room = self->room, .pixels = self->image_pixels};
    bool read = request_read_id(self, ++self->other_count, id, size, &reader);
    self->image_pixels = reader.pixels;
    return read;
}

size_t request_field_count(const request *self) {
    return self->route->fieldless || self->route->worldless || self->worldless
               ? 0
               : 1 + self->other_count;
}

const planet_recipe *request_recipe(const request *self, size_t field) {
    return field ? &self->others[field - 1] : &self->recipe;
}

static value_list *list_of(const request *self, param_id option) {
    const value_spec *spec = &params[option].spec;
    return spec->kind == VALUE_LIST ? value_list_in(spec, &self->options) : NULL;
}

void request_release(request *self) {
    if (self->added.strokes)
        free((void *)self->recipe.strokes);
    else if (!self->saved[0])
        recipe_release(&self->recipe);
    self->recipe = (planet_recipe){.edition = self->recipe.edition};
    recipe_release(&self->added);
    for (; self->other_count > 0; self->other_count--)
        if (!self->saved[self->other_count])
            recipe_release(&self->others[self->other_count - 1]);
    free(self->others);
    self->others = NULL;
    for (const param_id *id = self->route ? self->route->options : NULL; id && *id != PARAM_COUNT;
         id++) {
        value_list *list = list_of(self, *id);
        if (list) {
            free(list->items);
            *list = (value_list){0};
        }
    }
}

size_t request_bytes(const request *self) {
    size_t bytes = 4 * self->image_pixels;
    for (const param_id *id = self->route->options; *id != PARAM_COUNT; id++)
        bytes += list_of(self, *id) ? list_of(self, *id)->size : 0;
    return bytes;
}

/* No packed recipe starts as a saved id does. */
static void add_recipe_key(const request *self, size_t field, text *out) {
    if (self->saved[field])
        text_add(out, self->saved[field]->id.text);
    else
        recipe_pack(request_recipe(self, field), STAGE_FIELD, IMAGE_DIGEST, out);
}

void request_key(const request *self, text *out) {
    text_add_bytes(out, self->route->pattern, strlen(self->route->pattern) + 1);
    for (const param_id *id = self->route->options; *id != PARAM_COUNT; id++) {
        const value_list *list = list_of(self, *id);
        if (list) {
            pack_whole(out, list->items ? list->size + 1 : 0);
            text_add_bytes(out, list->items, list->size);
        } else {
            pack_number(out, value_get(&params[*id].spec, &self->options));
        }
    }
    if (self->route->links_absolutely) {
        site_write(&self->site, out);
        text_add_byte(out, 0);
    }
    /* Relative links differ with the path that they are relative to. */
    pack_whole(out, (self->route->links_relatively && self->has_id) + 2 * self->other_count);
    for (size_t i = 0; i < self->other_count; i++) {
        add_recipe_key(self, 1 + i, out);
        pack_whole(out, 0); /* which starts no packed parameter */
    }
    add_recipe_key(self, 0, out);
}
