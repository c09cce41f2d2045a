#include "tests/unit/support/planets.h"

typedef struct prop_list {
    planet_prop *props;
    size_t count;
    bool complete;
} prop_list;

static prop_list props_of(const planet_field *field, int level, int x, int y, double spacing) {
    prop_list list = {.props = scratch(PLANET_PROPS_MAX, sizeof *list.props)};
    REQUIRE_OK(planet_props_find(field, &(planet_piece){.level = level, .x = x, .y = y, .rows = 1},
                                 spacing, list.props, &list.count, &list.complete));
    return list;
}

static size_t matches(const prop_list *list, const planet_prop *prop) {
    size_t found = 0;
    for (const planet_prop *each = list->props; each < list->props + list->count; each++)
        found += each->id == prop->id && each->position.x == prop->position.x &&
                 each->type == prop->type && each->scale == prop->scale;
    return found;
}

TEST_EACH(a_parents_props_are_each_in_one_child, 8) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_TOY, 1);
    recipe.edition = 1 + index / 4;
    index %= 4;
    recipe.ocean = 0.02;
    const planet_field *field = field_of(&recipe);
    /* With the last two spacings the parent is whole; with the very last, so small that cells span
     * tiles. */
    double spacing = (double[]){1e-5, 0.008, 0.02, 0.4}[index];
    int level = index < 3 ? 1 : 2;
    size_t seen = 0;
    for (int tile = 0; tile < 1 << 2 * level; tile++) {
        int x = tile % (1 << level), y = tile >> level;
        const prop_list parent = props_of(field, level, x, y, spacing);
        prop_list children[4];
        size_t total = 0;
        for (int i = 0; i < 4; i++)
            total +=
                (children[i] = props_of(field, level + 1, 2 * x + i % 2, 2 * y + i / 2, spacing))
                    .count;
        for (const planet_prop *each = parent.props; each < parent.props + parent.count; each++)
            REQUIRE(matches(&children[0], each) + matches(&children[1], each) +
                            matches(&children[2], each) + matches(&children[3], each) ==
                        1,
                    "a prop is lost or doubled");
        ck_assert(parent.complete == (index >= 2) &&
                  (parent.complete ? total == parent.count : total > 3 * parent.count));
        seen += parent.count;
    }
    ck_assert_uint_gt(seen, 0);
}

TEST(props_stand_on_dry_ground_that_suits_them) {
    planet_recipe recipe = seeded_recipe(PLANET_PRESET_CLASSIC, 42);
    const prop_list wild = props_of(field_of(&recipe), 0, 0, 0, 0.02);
    ck_assert_uint_gt(wild.count, 100);
    planet_stroke site = {PLANET_BRUSH_FLATTEN, .size = 20, .height = 0.2, .falloff = 0.2};
    planet_lat_lon(wild.props[wild.count / 2].up, &site.lat, &site.lon);
    recipe.strokes = &site;
    recipe.stroke_count = 1;
    const planet_field *field = field_of(&recipe);
    const prop_list list = props_of(field, 0, 0, 0, 0.02);
    unsigned types = 0;
    for (const planet_prop *each = list.props; each < list.props + list.count; each++) {
        const planet_sample ground = sample_at(field, each->up, 0);
        REQUIRE(ground.water == 0 && vec_length(vec_sub(ground.position, each->position)) < 1e-8 &&
                    ground.biome == each->biome,
                "off the ground");
        REQUIRE(each->type != PLANET_PROP_TREE ||
                    (ground.slope < 38.1 && ground.biome != PLANET_BIOME_DESERT),
                "a tree where none grows");
        REQUIRE(vec_angle(each->up, planet_direction(site.lat, site.lon)) > 9.99 &&
                    matches(&wild, each) == 1,
                "the site has props, or moved one");
        types |= 1U << each->type;
    }
    ck_assert_uint_eq(types, 7);
}
