#include "api/recipe/id.h"

#include "api/recipe/image.h"
#include "tests/unit/support/planets.h"
#include <math.h>
#include <string.h>

static planet_recipe random_recipe(uint64_t state) {
    planet_recipe recipe = seeded_recipe((planet_preset)(state % PLANET_PRESET_COUNT), (int)state);
    if (state % 3 == 0)
        recipe = planet_edition_recipe(2, recipe.preset);
    for (param_id id = PARAM_EDITION + 1; id < PARAM_RECIPE_END; id++) {
        const value_spec *spec = &params[id].spec;
        double value = spec->words ? (double)(random_next(&state) % 3)
                                   : random_between(&state, spec->min, spec->max);
        uint64_t style = random_next(&state) % 3;
        value = spec->kind == VALUE_WHOLE ? floor(value)
                : style == 1              ? round(value * 100) / 100
                                          : value;
        if (spec->kind != VALUE_OTHER && style > 0 && spec->since <= recipe.edition &&
            value_is_allowed(spec, value))
            recipe_set(&recipe, id, value + 0.0);
    }
    return recipe;
}

TEST(ids_give_back_every_value_exactly) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        planet_recipe recipe = random_recipe(seed), read;
        text id = {0};
        problem why;
        id_write(&recipe, &id);
        REQUIRE(id_read(id.data, id.size, &read, &(recipe_reader){.why = &why}), "%s", why.detail);
        ck_assert_str_eq(read.seed, recipe.seed);
        for (param_id each = 0; each < PARAM_RECIPE_END; each++) {
            const value_spec *spec = &params[each].spec;
            REQUIRE(spec->kind == VALUE_OTHER ||
                        value_get(spec, &read) == value_get(spec, &recipe) ||
                        (isnan(value_get(spec, &read)) && isnan(value_get(spec, &recipe))),
                    "%s changed", spec->name);
        }
        text_free(&id);
    }
}

static bool is_refused(const char *id, size_t size) {
    planet_recipe recipe = {0};
    problem why;
    bool read = id_read(id, size, &recipe, &(recipe_reader){.why = &why});
    recipe_release(&recipe);
    return !read && strcmp(why.parameter, "id") == 0;
}

TEST(a_cut_or_mistyped_id_is_refused) {
    const planet_recipe recipe = random_recipe(5);
    text id = {0};
    id_write(&recipe, &id);
    for (size_t at = 0; at < id.size; at++) {
        REQUIRE(is_refused(id.data, at), "cut at %zu", at);
        id.data[at] ^= 1;
        REQUIRE(is_refused(id.data, id.size), "changed at %zu", at);
        id.data[at] ^= 1;
    }
    text_free(&id);
}

/* A stored recipe is unpacked with no id to spell again. */
TEST(a_packed_seed_that_holds_a_nul_is_refused) {
    planet_recipe recipe = planet_edition_recipe(2, PLANET_PRESET_BLANK);
    memcpy(recipe.seed, "a-b", sizeof "a-b");
    text packed = {0};
    recipe_pack(&recipe, STAGE_FIELD, IMAGE_DIGEST, &packed);
    uint8_t *bytes = (uint8_t *)packed.data, *middle = memchr(bytes, '-', packed.size);
    for (int has_nul = 0; has_nul < 2; has_nul++) {
        *middle = has_nul ? 0 : '-';
        planet_recipe read = {0};
        problem why;
        ck_assert_int_eq(recipe_unpack(&(unpacker){bytes, bytes + packed.size, false},
                                       &(recipe_reader){.why = &why}, &read),
                         !has_nul);
        recipe_release(&read);
    }
    text_free(&packed);
}

static bool has_readable_id(const planet_recipe *recipe) {
    text id = {0};
    id_write(recipe, &id);
    bool readable = !is_refused(id.data, id.size);
    text_free(&id);
    return readable;
}

/* JSON cannot say these, so planet.json would describe such an id with another. */
TEST(an_id_that_sets_an_overridden_member_is_refused) {
    cJSON *png = cJSON_CreateString("iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAADE"
                                    "lEQVR4nGNg+A+EAAYAAf+T0eSJAAAAAElFTkSuQmCC");
    const planet_image *image = NULL;
    problem why;
    REQUIRE(image_read(png, "image", &(recipe_reader){.why = &why}, &image), "%s", why.detail);
    planet_layer layers[] = {planet_layer_default(PLANET_LAYER_NOISE),
                             planet_layer_default(PLANET_LAYER_BRUSHES)};
    layers[0].main = true;
    layers[1].images[0] = image;
    planet_stroke stroke = {.size = 10, .height = 0.5, .image = image};
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_BLANK, 1);
    recipe.layers = layers;
    recipe.layer_count = 2;
    recipe.strokes = &stroke;
    recipe.stroke_count = 1;
    REQUIRE(has_readable_id(&recipe), "nothing overridden");

    layers[0].noise.warp = 1;
    REQUIRE(!has_readable_id(&recipe), "noise with main");
    layers[0].noise.warp = 0;
    layers[1].brushes <<= 1;
    REQUIRE(!has_readable_id(&recipe), "a layer's brush with an image");
    layers[1].brushes >>= 1;
    stroke.brush = PLANET_BRUSH_FLATTEN;
    REQUIRE(!has_readable_id(&recipe), "a stroke's brush with an image");
    image_free(image);
    cJSON_Delete(png);
}
