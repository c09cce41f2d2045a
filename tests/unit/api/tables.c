/* What a new row must keep true. */
#include "api/base/words.h"
#include "api/recipe/layer_members.h"
#include "api/request/lists.h"
#include "tests/unit/support/requests.h"

static void require_distinct(const route *resource, param_id first, param_id second) {
    const char *name = params[first].spec.name;
    REQUIRE(!word_matches(name, strlen(name), params[second].spec.name),
            "%s has two parameters named %s", resource->pattern, name);
}

/* The parser would give the value to the recipe, and the option would stop working. */
TEST(no_option_shares_its_name_with_the_recipe_or_with_another_of_its_route) {
    for (const route *each = routes; each->pattern; each++)
        for (const param_id *option = each->options; *option != PARAM_COUNT; option++) {
            for (param_id id = 0; id < PARAM_RECIPE_END; id++)
                if (id != *option)
                    require_distinct(each, id, *option);
            for (const param_id *later = option + 1; *later != PARAM_COUNT; later++)
                require_distinct(each, *later, *option);
        }
}

TEST(every_option_is_a_scalar_or_a_list_with_a_reader) {
    for (param_id id = PARAM_RECIPE_END; id < PARAM_COUNT; id++)
        REQUIRE(value_is_scalar(&params[id].spec) ||
                    (params[id].spec.kind == VALUE_LIST && list_readers[id]),
                "%s would not be read, or not be in the key", params[id].spec.name);
}

TEST(every_route_that_counts_vertices_or_pixels_names_an_option_to_lower) {
    for (const route *each = routes; each->pattern; each++) {
        request asked = {.route = each, .recipe = planet_recipe_default(DEFAULT_PRESET)};
        for (const param_id *option = each->options; *option != PARAM_COUNT; option++)
            if (*option >= PARAM_RECIPE_END && value_is_scalar(&params[*option].spec))
                option_reset(&asked, *option);
        asked.options.texture = 16;
        const request_cost cost = each->cost(&asked);
        REQUIRE(cost.vertices == 0 || route_takes(each, cost.vertices_from), "%s", each->pattern);
        REQUIRE(cost.pixels == 0 || route_takes(each, cost.pixels_from), "%s", each->pattern);
    }
}

/* The core takes bit i of a layer's set for brush i. */
TEST(a_layers_brushes_are_in_the_same_places_as_a_strokes) {
    const char *const *words = layer_record.members[LAYER_BRUSH].spec.words;
    for (size_t i = 0; words[i]; i++)
        ck_assert_str_eq(words[i], brush_names[i]);
}

TEST_EACH(a_record_packs_more_members_than_a_word_has_bits, MEMBERS_MAX) {
    member members[MEMBERS_MAX];
    double defaults[MEMBERS_MAX] = {0}, values[MEMBERS_MAX] = {[3] = 2}, read[MEMBERS_MAX] = {0};
    for (size_t i = 0; i < MEMBERS_MAX; i++)
        members[i] =
            (member){EVERY_KIND, 0, {.kind = VALUE_REAL, .offset = i * sizeof(double), .max = 9}};
    const record_type type = {members, MEMBERS_MAX};
    values[index] = 7;
    text packed = {0};
    record_pack(&type, 0, values, defaults, &packed);
    unpacker from = {(const uint8_t *)packed.data, (const uint8_t *)packed.data + packed.size,
                     false};
    ck_assert(record_unpack(&type, 0, &from, read, &(record_given){0}) && from.at == from.end);
    ck_assert_mem_eq(read, values, sizeof values);
    text_free(&packed);
}

static bool share_a_key(const request *first, const request *second) {
    text one = {0}, other = {0};
    request_key(first, &one);
    request_key(second, &other);
    bool same = one.size == other.size && memcmp(one.data, other.data, one.size) == 0;
    text_free(&one);
    text_free(&other);
    return same;
}

TEST(every_option_of_every_route_is_in_the_key) {
    for (const route *each = routes; each->pattern; each++)
        for (const param_id *option = each->options; *option != PARAM_COUNT; option++) {
            const value_spec *spec = &params[*option].spec;
            request first = {.route = each, .recipe = planet_recipe_default(DEFAULT_PRESET)},
                    second = first;
            REQUIRE(share_a_key(&first, &second), "%s", each->pattern);
            if (value_is_scalar(spec)) {
                value_set(spec, &second.options, 1);
            } else {
                *value_list_in(spec, &first.options) = (value_list){"ab", 2};
                *value_list_in(spec, &second.options) = (value_list){"ac", 2};
            }
            REQUIRE(!share_a_key(&first, &second), "%s of %s", spec->name, each->pattern);
        }
}
