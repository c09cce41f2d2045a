#include "api/request/arguments.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/base/number.h"
#include "api/base/words.h"
#include "api/request/json_input.h"
#include "api/request/lists.h"
#include "api/request/route.h"

static bool refuse_unknown(const arguments *self, const char *name) {
    const route *resource = self->request->route;
    problem *why = self->why;
    suggestion best = {.typed = name};
    const char *listed[PARAM_COUNT + 1] = {0};
    size_t count = 0;
    for (const param_id *id = resource->options; *id != PARAM_COUNT; id++)
        if (!route_has_in_path(resource, *id))
            suggestion_consider(&best, listed[count++] = params[*id].spec.name);
    for (param_id id = 0; id < PARAM_RECIPE_END; id++) {
        if (route_takes(resource, id))
            suggestion_consider(&best, params[id].spec.name);
        if (route_takes(resource, id) && resource->fieldless)
            listed[count++] = params[id].spec.name;
    }
    if (word_matches(name, strlen(name), "id") && !resource->fieldless)
        return refuse(why, STATUS_BAD_REQUEST, "id", "An id goes in the path, as in /v%d/p/ID/%s.",
                      self->path_edition, resource->pattern);
    char list[480];
    word_list(listed, list, sizeof list);
    const excerpt shown = excerpt_of(name);
    for (param_id id = 0; id < PARAM_COUNT; id++)
        if (word_matches(name, strlen(name), params[id].spec.name))
            return refuse(why, STATUS_BAD_REQUEST, params[id].spec.name,
                          "%s does not take the option \"%s\". %s takes %s.", resource->pattern,
                          shown.text, resource->fieldless ? "It" : "Besides the recipe it",
                          *list ? list : "nothing");
    return refuse(why, STATUS_BAD_REQUEST, shown.text,
                  "\"%s\" is not a parameter.%s %s%s takes %s.", shown.text,
                  suggestion_hint(&best).text, resource->fieldless ? "" : "Besides the recipe, ",
                  resource->pattern, *list ? list : "nothing");
}

static bool refuse_repeat(param_id id, const char *first, const char *second, problem *why) {
    const char *name = params[id].spec.name;
    return refuse(why, STATUS_BAD_REQUEST, name,
                  "%s is given twice, as \"%s\" and as \"%s\". Give it once.", name, first, second);
}

static bool add_seed(arguments *self, raw_value raw) {
    number_text digits;
    const char *seed = raw.text;
    if (cJSON_IsNumber(raw.json)) {
        double value = raw.json->valuedouble + 0.0;
        if (!(fabs(value) < 0x1p53))
            return refuse(self->why, STATUS_BAD_REQUEST, "seed",
                          "seed: this number is too large for JSON to carry exactly. Quote it, as "
                          "in \"seed\": \"12345678901234567890\".");
        digits = number_exact(value);
        if (value == floor(value))
            snprintf(digits.digits, sizeof digits.digits, "%.0f", value);
        seed = digits.digits;
    }
    if (!seed)
        return refuse(self->why, STATUS_BAD_REQUEST, "seed", "seed must be text or a number.");
    size_t size = strlen(seed);
    if (size > PLANET_SEED_MAX)
        return refuse(self->why, STATUS_BAD_REQUEST, "seed",
                      "seed has %zu bytes, and the limit is %d.", size, PLANET_SEED_MAX);
    if (!utf8_is_valid(seed, size))
        return refuse(self->why, STATUS_BAD_REQUEST, "seed", "seed: \"%s\" is not UTF-8 text.",
                      excerpt_of(seed).text);
    if (self->request->given[PARAM_SEED] && strcmp(seed, self->seed) != 0)
        return refuse_repeat(PARAM_SEED, excerpt_of(self->seed).text, excerpt_of(seed).text,
                             self->why);
    memcpy(self->seed, seed, size + 1);
    return true;
}

static bool read_part(arguments *self, param_id id, const cJSON *json) {
    const recipe_part *part = recipe_part_for(id);
    if (!self->request->given[id])
        return part->read(json, &self->reader, &self->parts);
    planet_recipe again = {.edition = self->reader.edition};
    bool failed = false, added = part->read(json, &self->reader, &again);
    if (added && !recipe_parts_match(id, &self->parts, &again, &failed))
        added = failed ? refuse_no_memory(self->why)
                       : refuse_repeat(id, "one value", "another", self->why);
    part->release(&again);
    return added;
}

/* In a query, a part is JSON text, but for the sketch, which is bare. */
static bool add_part(arguments *self, param_id id, raw_value raw) {
    cJSON *parsed = NULL;
    if (!reader_admits(&self->reader, NULL, &params[id].spec, NAN))
        return false;
    if (raw.text && id == PARAM_PALETTE && raw.text[strspn(raw.text, " ")] == '#')
        return refuse(
            self->why, STATUS_BAD_REQUEST, "palette",
            "palette: \"%s\" must be a JSON list of colours, such as [\"#f00\"], or an object.",
            excerpt_of(raw.text).text);
    bool bare = raw.text && id == PARAM_SKETCH && *raw.text != '"';
    if (bare && !(parsed = cJSON_CreateString(raw.text)))
        return refuse_no_memory(self->why);
    /* A query turns base64's plus signs into spaces. */
    for (char *space = bare ? parsed->valuestring : NULL; space && (space = strchr(space, ' '));)
        *space = '+';
    if (raw.text && !bare &&
        !json_input_parse(raw.text, strlen(raw.text), params[id].spec.name, &parsed, self->why))
        return false;
    bool added = read_part(self, id, parsed ? parsed : raw.json);
    cJSON_Delete(parsed);
    return added;
}

static bool add_list(arguments *self, param_id id, raw_value raw) {
    value_list *kept = value_list_in(&params[id].spec, &self->request->options), again = {0};
    if (!self->request->given[id])
        return list_readers[id](raw, self->limits, kept, self->why);
    bool added = list_readers[id](raw, self->limits, &again, self->why) &&
                 ((again.size == kept->size && memcmp(again.items, kept->items, again.size) == 0) ||
                  refuse_repeat(id, "one list", "another", self->why));
    free(again.items);
    return added;
}

static bool add_scalar(arguments *self, param_id id, raw_value raw) {
    const value_spec *spec = &params[id].spec;
    double value;
    if (!value_parse(spec, spec->name, raw, &value, self->why))
        return false;
    if (self->request->given[id] && value != self->values[id])
        return refuse_repeat(id, value_spell(spec, self->values[id]).text,
                             value_spell(spec, value).text, self->why);
    self->values[id] = value;
    return true;
}

bool arguments_want(arguments *self, const char *name) {
    bool is_part = recipe_part_named(name);
    self->has_parts |= is_part;
    return is_part == self->reads_parts;
}

bool arguments_add(arguments *self, const char *name, raw_value raw) {
    param_id id = route_param_named(self->request->route, name);
    if (id == PARAM_COUNT)
        return self->request->route->is_catalogue || refuse_unknown(self, name);
    /* A seed of spaces is a seed. */
    if (id == PARAM_SEED && raw.text ? !*raw.text : raw_is_blank(raw))
        return true;
    bool added = id == PARAM_SEED                     ? add_seed(self, raw)
                 : recipe_part_for(id)                ? add_part(self, id, raw)
                 : params[id].spec.kind == VALUE_LIST ? add_list(self, id, raw)
                                                      : add_scalar(self, id, raw);
    self->request->given[id] |= added;
    return added;
}
