#include "tests/fuzz/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/recipe/id.h"
#include "api/routes/table.h"

static const request_limits limits = {1000000, 1000000, 1000, 1};

static void require(bool holds, const char *what) {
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
    recipe_write(recipe, &json);
    const char *object = strchr(json.data, '{');
    require_id(
        &(request_source){.target = "/v1/planet.json", .body = object, .body_size = strlen(object)},
        &id);
    text_free(&id);
    text_free(&target);
    text_free(&json);
}

/* Only the cheapest worlds, or the fuzzer would spend all its time here. */
static void check_sampling(const planet_recipe *recipe) {
    if (recipe->preset != PLANET_PRESET_BLANK || recipe->rivers ||
        planet_recipe_effort(recipe) > 3.5)
        return;
    planet_world *world;
    planet_field *field = NULL;
    planet_sample sample;
    require(planet_world_create(recipe, planet_isa_best(), NULL, &world) == PLANET_OK &&
                planet_field_create(world, recipe, &field) == PLANET_OK,
            "the core takes the recipe");
    const planet_vec3 place = recipe->stroke_count
                                  ? planet_direction(recipe->strokes->lat, recipe->strokes->lon)
                                  : planet_direction(90, 0);
    require(planet_sample_points(field, &place, 1, 0, NULL, &sample) == PLANET_OK &&
                isfinite(sample.height + sample.slope + sample.temperature),
            "a finite sample");
    planet_field_free(field);
    planet_world_free(world);
}

void check_request(const request_source *source) {
    request parsed;
    problem why = {0};
    if (request_parse(&parsed, source, routes, &limits, &why)) {
        check_round_trips(&parsed.recipe);
        check_sampling(&parsed.recipe);
    } else {
        require(why.status >= 400 && why.status < 500 && why.detail[0], "a reason");
    }
    request_release(&parsed);
}
