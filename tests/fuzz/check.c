#include "tests/fuzz/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "api/answer/answer.h"
#include "api/recipe/id.h"
#include "api/routes/table.h"

static const request_limits limits = {1000000, 1000000, 1000, 1};

void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    abort();
}

static void require_id(const request_source *source, const text *id) {
    request again;
    problem why;
    text other = {0};
    require(request_parse(&again, source, routes, &limits, &why), why.detail);
    id_write(&again.recipe, &other);
    require(other.size == id->size && memcmp(other.data, id->data, id->size) == 0, "the same id");
    text_free(&other);
    request_release(&again);
}

static void check_round_trips(const planet_recipe *recipe) {
    text id = {0}, target = {0}, json = {0};
    id_write(recipe, &id);
    text_printf(&target, "/v1/p/%s/planet.json", id.data);
    if (id.size <= ID_MAX)
        require_id(&(request_source){.target = target.data}, &id);
    recipe_write(recipe, "recipe", &json);
    const char *object = strchr(json.data, '{');
    require_id(
        &(request_source){.target = "/v1/planet.json", .body = object, .body_size = strlen(object)},
        &id);
    text_free(&id);
    text_free(&target);
    text_free(&json);
}

bool is_drawn(const text *bytes, unsigned one_in) {
    return crc32_z(0, (const Bytef *)bytes->data, bytes->size) % one_in == 0;
}

/* From edition 2, even a blank world has a climate to work out. */
static bool has_its_turn(const request *asked) {
    text key = {0};
    request_key(asked, &key);
    bool drawn = asked->recipe.edition == 1 || is_drawn(&key, 16);
    text_free(&key);
    return drawn;
}

/* Only the cheapest, or the fuzzer would spend all its time here. */
static bool is_cheap(const request *asked) {
    return asked->recipe.preset == PLANET_PRESET_BLANK && !asked->recipe.rivers &&
           planet_recipe_effort(&asked->recipe) <= 3.5 &&
           planet_world_effort(&asked->recipe) <= 4e5 && has_its_turn(asked);
}

static void check_answer(const request *asked, body *out) {
    require(answer_request(asked, ENCODING_IDENTITY, planet_isa_best(), NULL, out) == PLANET_OK,
            "the core takes the request");
}

static void check_sampling(const planet_recipe *recipe) {
    /* A road or a canal has a path in place of a centre. */
    const planet_stroke place = recipe->stroke_count && !isnan(recipe->strokes->lat)
                                    ? *recipe->strokes
                                    : (planet_stroke){.lat = 90};
    text target = {0}, json = {0}, scratch = {0};
    text_printf(&target, "/v1/sample?lat=%.6f&lon=%.6f", place.lat, place.lon);
    recipe_write(recipe, "recipe", &json);
    const char *object = strchr(json.data, '{');
    const request_source source = {
        .target = target.data, .body = object, .body_size = strlen(object)};
    request sample;
    problem why;
    body reply = {0};
    require(request_parse(&sample, &source, routes, &limits, &why), why.detail);
    check_answer(&sample, &reply);
    /* A number that is not finite is written as nan or inf, which is not JSON. */
    cJSON *parsed =
        cJSON_ParseWithLength((const char *)body_read(&reply, 0, reply.size, &scratch), reply.size);
    require(parsed != NULL, "a finite sample");
    cJSON_Delete(parsed);
    body_free(&reply);
    request_release(&sample);
    text_free(&scratch);
    text_free(&json);
    text_free(&target);
}

void check_request(const request_source *source) {
    request parsed;
    problem why = {0};
    if (request_parse(&parsed, source, routes, &limits, &why)) {
        check_round_trips(&parsed.recipe);
        body reply = {0};
        if (is_cheap(&parsed))
            check_sampling(&parsed.recipe);
        if (is_cheap(&parsed) && parsed.route->cost(&parsed).samples <= 5000)
            check_answer(&parsed, &reply);
        body_free(&reply);
    } else {
        require(why.status >= 400 && why.status < 500 && why.detail[0], "a reason");
    }
    request_release(&parsed);
}
