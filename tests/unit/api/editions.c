/* A row that is newer than a recipe's edition is refused, however it arrives. Check runs each test
 * in a process of its own, so these can postdate rows of the real tables. */
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "api/answer/answer.h"
#include "api/documents/openapi.h"
#include "api/recipe/id.h"
#include "tests/unit/support/requests.h"

static void *writable(const void *row, size_t size) {
    size_t offset = (uintptr_t)row % (size_t)sysconf(_SC_PAGESIZE);
    ck_assert_int_eq(mprotect((char *)row - offset, offset + size, PROT_READ | PROT_WRITE), 0);
    /* Or clang would drop the writes, as being to a constant. */
    void *volatile unknown = (void *)row;
    return unknown;
}

static void postdate(const value_spec *row, const char *word) {
    static newer_word words[2];
    value_spec *spec = writable(row, sizeof *row);
    if (word) {
        words[0] = (newer_word){word, 2};
        spec->newer_words = words;
    } else {
        spec->since = 2;
    }
}

static const value_spec *row_named(const record_type *type, const char *name) {
    for (size_t i = 0; i < (type ? type->count : PARAM_COUNT); i++) {
        const value_spec *spec = type ? &type->members[i].spec : &params[i].spec;
        if (strcmp(spec->name, name) == 0)
            return spec;
    }
    ck_abort_msg("no row is named %s", name);
    return NULL;
}

/* The reply, or the id if `reply` is false. The caller frees it. */
static text accepted(const char *target, const char *json, bool reply) {
    request asked;
    problem why;
    text out = {0};
    body bytes = {0};
    REQUIRE(parse_request(target, json, &asked, &why), "%s: %s", target, why.detail);
    if (reply)
        REQUIRE_OK(answer_request(&asked, ENCODING_IDENTITY, planet_isa_best(), NULL, &bytes));
    else
        id_write(&asked.recipe, &out);
    for (size_t i = 0; i < bytes.count; i++)
        text_add_bytes(&out, bytes.blocks[i].data, bytes.blocks[i].size);
    REQUIRE(out.data, "%s gave nothing", target);
    body_free(&bytes);
    request_release(&asked);
    return out;
}

static void require_accepted(const char *target, const char *json) {
    text id = accepted(target, json, false);
    text_free(&id);
}

static void require_refused(const char *target, const char *json, const char *parameter,
                            const char *words) {
    request asked;
    problem why;
    REQUIRE(!parse_request(target, json, &asked, &why), "%s was accepted", target);
    ck_assert_int_eq(why.status, STATUS_BAD_REQUEST);
    ck_assert_str_eq(why.parameter, parameter);
    REQUIRE(strstr(why.detail, words), "%s", why.detail);
    request_release(&asked);
}

static void require_too_new(const char *target, const char *json, const char *parameter) {
    require_refused(target, json, parameter, "Use edition 2");
}

static void require_in_openapi(const char *words) {
    text document = {0};
    openapi_write(&document);
    cJSON *parsed = cJSON_Parse(document.data);
    REQUIRE(parsed && strstr(document.data, words), "OpenAPI lacks %s", words);
    cJSON_Delete(parsed);
    text_free(&document);
}

typedef struct phrase {
    char text[512];
} phrase;

static phrase join(const char *first, const char *second, const char *third) {
    phrase out;
    int size = snprintf(out.text, sizeof out.text, "%s%s%s", first, second, third);
    ck_assert_int_lt(size, sizeof out.text);
    return out;
}

#define IMAGE                                                                                      \
    "\"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg" \
    "\""

/* `row` of `type`, or of the parameters, is postdated: its `word`, or else the whole of it. */
static const struct {
    const record_type *type;
    const char *row, *word, *parameter, *value, *blamed;
} uses[] = {{NULL, "tilt", NULL, "tilt", "10", "tilt"},
            {NULL, "preset", "moon", "preset", "\"moon\"", "preset"},
            {NULL, "noise", "value", "noise", "\"value\"", "noise"},
            {NULL, "strokes", NULL, "strokes", "[{\"lat\":1,\"lon\":2}]", "strokes"},
            {&layer_record, "type", "bands", "layers", "[{\"type\":\"bands\"}]", "layers[0].type"},
            {&layer_record, "shade", NULL, "layers", "[{\"type\":\"noise\",\"shade\":3}]",
             "layers[0].shade"},
            {&layer_record, "brush", "mesa", "layers",
             "[{\"type\":\"brushes\",\"brush\":\"hill,mesa\"}]", "layers[0].brush"},
            {&layer_record, "image", NULL, "layers", "[{\"type\":\"brushes\",\"image\":" IMAGE "}]",
             "layers[0].image"},
            {&mask_record, "by", "height", "layers",
             "[{\"type\":\"noise\",\"mask\":{\"by\":\"height\"}}]", "layers[0].mask.by"},
            {&mask_record, "to", NULL, "layers",
             "[{\"type\":\"noise\",\"mask\":{\"by\":\"noise\",\"to\":1}}]", "layers[0].mask.to"},
            {&stroke_record, "brush", "dune", "strokes",
             "[{\"lat\":1,\"lon\":2,\"brush\":\"dune\"}]", "strokes[0].brush"},
            {&stroke_record, "rotation", NULL, "strokes", "[{\"lat\":1,\"lon\":2,\"rotation\":5}]",
             "strokes[0].rotation"},
            {&palette_record, "clouds", NULL, "palette", "{\"clouds\":\"f00\"}", "palette.clouds"}};

TEST_EACH(a_newer_part_of_a_recipe_is_refused_in_queries_json_and_ids, COUNT_OF(uses)) {
    const char *parameter = uses[index].parameter, *value = uses[index].value,
               *word = uses[index].word;
    const phrase pair = join(parameter, "=", *value == '"' ? word : value),
                 unclosed = join(join("{\"", parameter, "\":").text, value, ""),
                 json = join(unclosed.text, "}", "");
    text old_id = accepted("/v1/planet.json", json.text, false),
         new_id = accepted("/v2/planet.json", json.text, false);
    postdate(row_named(uses[index].type, uses[index].row), word);

    require_too_new(join("/v1/planet.json?", pair.text, "").text, NULL, uses[index].blamed);
    require_too_new(join("/v2/planet.json?", pair.text, "&edition=1").text, NULL,
                    uses[index].blamed);
    require_too_new("/v1/planet.json", json.text, uses[index].blamed);
    require_too_new(join("/v2/p/", old_id.data, "/planet.json").text, NULL, "id");
    old_id.data[old_id.size - 2] = old_id.data[old_id.size - 2] == 'A' ? 'B' : 'A';
    require_refused(join("/v2/p/", old_id.data, "/planet.json").text, NULL, "id", "cut short");

    require_accepted("/v1/planet.json?preset=ice&noise=perlin&layers={\"type\":\"brushes\"}", NULL);
    require_accepted(join("/v2/planet.json?", pair.text, "").text, NULL);
    require_accepted(join("/v1/planet.json?", pair.text, "").text, "{\"edition\":2}");
    require_accepted("/v1/planet.json", join(unclosed.text, ",\"edition\":2}", "").text);
    require_accepted(join("/v1/p/", new_id.data, "/planet.json").text, NULL);
    bool own_shape = word &&
                     (uses[index].type == &layer_record || uses[index].type == &mask_record) &&
                     strcmp(uses[index].row, uses[index].type->members[0].spec.name) == 0;
    require_in_openapi(word && !own_shape ? join("\"x-keyword-editions\":{\"", word, "\":2").text
                                          : "\"x-edition\":2");
    text_free(&old_id);
    text_free(&new_id);
}

TEST(a_newer_option_keyword_or_route_is_refused) {
    text id = accepted("/v1/planet.json", NULL, false);
    postdate(&params[PARAM_ZOOM].spec, NULL);
    postdate(&params[PARAM_CAMERA].spec, NULL);
    postdate(&params[PARAM_LAYER].spec, "water");
    const route *sites = routes;
    while (strcmp(sites->pattern, "sites.json") != 0)
        sites++;
    ((route *)writable(sites, sizeof *sites))->since = 2;
    static const char *const asked[][2] = {{"preview.png?zoom=1", "zoom"},
                                           {"patches.json?camera=1,2,3", "camera"},
                                           {"maps/water.png", "layer"},
                                           {"sites.json", "edition"}};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        require_too_new(join("/v1/", asked[i][0], "").text, NULL, asked[i][1]);
        require_too_new(join(join("/v2/p/", id.data, "/").text, asked[i][0], "").text, NULL,
                        asked[i][1]);
        require_accepted(join("/v2/", asked[i][0], "").text, NULL);
        require_accepted(join("/v1/", asked[i][0], "").text, "edition=2");
    }
    require_accepted("/v1/preview.png", NULL);
    require_accepted("/v1/maps/color.png", NULL);
    require_in_openapi("places for cities. Needs edition 2.");
    text_free(&id);
}

TEST(replies_leave_out_what_their_edition_lacks) {
    postdate(&params[PARAM_TILT].spec, NULL);
    postdate(row_named(&layer_record, "shade"), NULL);
    text old = accepted("/v1/presets", NULL, true), new = accepted("/v2/presets", NULL, true);
    static const char *const names[] = {"\"tilt\"", "\"venus\"", "\"shade\""};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        REQUIRE(!strstr(old.data, names[i]) && strstr(new.data, names[i]), "%s", names[i]);
    text_free(&old);
    text_free(&new);
}

static size_t count_in_edition_1(const value_spec *spec) {
    size_t count = spec->since <= 1;
    for (unsigned word = 0; spec->words && spec->words[word]; word++)
        count += value_since(spec, spec->kind == VALUE_SET ? 1U << word : word) == 1;
    for (const newer_word *each = spec->newer_words; each && each->word; each++) {
        const char *const *word = spec->words;
        while (word && *word && strcmp(*word, each->word) != 0)
            word++;
        REQUIRE(word && *word, "%s has no keyword %s", spec->name, each->word);
    }
    return count;
}

/* If this fails, a new row or keyword of the recipe has not said which edition it came in. */
TEST(the_names_in_a_recipe_of_edition_1_are_those_released) {
    const record_type records[] = {layer_record, mask_record, stroke_record, palette_record};
    size_t names = 0;
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        names += count_in_edition_1(&params[id].spec);
    for (size_t i = 0; i < COUNT_OF(records); i++)
        for (size_t each = 0; each < records[i].count; each++)
            names += count_in_edition_1(&records[i].members[each].spec);
    ck_assert_uint_eq(names,
                      28 + 14 + 4 + 3 + /* the recipe's, with its presets, noises and fractals */
                          40 + 7 + 8 + 4 + 3 + 5 + 2 + /* a layer's, with each of its lists */
                          4 + 4 + 8 + 9 + 5);          /* a mask's, a stroke's and a palette's */
    for (param_id id = PARAM_RECIPE_END; id < PARAM_COUNT; id++)
        count_in_edition_1(&params[id].spec);
}

TEST_EACH(every_member_left_out_of_a_stroke_has_its_editions_default,
          PLANET_EDITION_LATEST *PLANET_BRUSH_COUNT) {
    int edition = 1 + index / PLANET_BRUSH_COUNT;
    planet_brush brush = (planet_brush)(index % PLANET_BRUSH_COUNT);
    char target[128];
    snprintf(target, sizeof target, "/v%d/planet.json?strokes={%s,\"brush\":\"%s\"}", edition,
             STROKE_WAYS >> brush & 1 ? "\"path\":[[0,0],[0,1]]" : "\"lat\":0,\"lon\":0",
             brush_names[brush]);
    if (value_since(&stroke_record.members[0].spec, brush) > edition) {
        require_too_new(target, NULL, "strokes[0].brush");
        return;
    }
    text id = accepted(target, NULL, false);
    request asked;
    problem why;
    ck_assert(parse_request(join("/v1/p/", id.data, "/planet.json").text, NULL, &asked, &why));
    const planet_stroke expected = planet_edition_stroke(edition, brush);
    for (size_t i = 0; i < stroke_record.count; i++) {
        const value_spec *spec = &stroke_record.members[i].spec;
        if (!value_is_scalar(spec) || !(stroke_record.members[i].kinds >> brush & 1))
            continue;
        double got = value_get(spec, asked.recipe.strokes), wanted = value_get(spec, &expected);
        /* The core takes 0 metres for none. */
        wanted = strstr(spec->name, "_m") && wanted == 0 ? NAN : wanted;
        REQUIRE(got == wanted || (isnan(got) && isnan(wanted)), "%s", spec->name);
    }
    request_release(&asked);
    text_free(&id);
}

TEST(an_id_that_spells_out_the_default_amplitude_is_refused) {
    planet_recipe recipe = planet_edition_recipe(2, DEFAULT_PRESET);
    recipe.radius = 6371000;
    recipe.amplitude = planet_recipe_amplitude(&recipe);
    text id = {0};
    id_write(&recipe, &id);
    require_refused(join("/v2/p/", id.data, "/planet.json").text, NULL, "id", "cut short");
    text_free(&id);
}
