#include "tests/unit/support/planets.h"

enum { WIDTH = 64, BYTES = WIDTH * WIDTH * 4 };

static const uint8_t *preview_of(const planet_recipe *recipe, double lon) {
    const planet_preview_spec spec = {
        WIDTH, 0, lon, 1, planet_preview_spacing(WIDTH, 1, recipe->radius), .atmosphere = true};
    uint8_t *pixels = scratch(BYTES, 1);
    REQUIRE_OK(planet_preview_render(field_of(recipe), &spec, NULL, pixels));
    return pixels;
}

TEST_SWEEP(from_edition_2_a_stroke_on_the_far_side_leaves_a_preview_alone, PLANET_PRESET_COUNT, 1,
           7) {
    const planet_recipe plain = planet_edition_recipe(2, (planet_preset)index);
    planet_recipe marked = plain;
    planet_stroke stroke = planet_edition_stroke(2, PLANET_BRUSH_MOUNTAIN);
    stroke.lon = 180;
    stroke.height = 3;
    marked.strokes = &stroke;
    marked.stroke_count = 1;
    ck_assert_mem_eq(preview_of(&plain, 0), preview_of(&marked, 0), BYTES);
    ck_assert_mem_ne(preview_of(&plain, 180), preview_of(&marked, 180), BYTES);
}

TEST(only_editions_that_exist_make_a_world) {
    for (int edition = -1; edition <= PLANET_EDITION_LATEST + 1; edition++) {
        const planet_recipe recipe = planet_edition_recipe(edition, PLANET_PRESET_BLANK);
        planet_world *world;
        ck_assert_int_eq(planet_world_create(&recipe, planet_isa_best(), NULL, &world),
                         edition >= 1 && edition <= PLANET_EDITION_LATEST ? PLANET_OK
                                                                          : PLANET_INVALID);
        planet_world_free(world);
    }
}

static bool counts_down(void *context) {
    return (*(int *)context)-- <= 0;
}

TEST_EACH(a_world_build_stops_wherever_it_is_cancelled, PLANET_EDITION_LATEST) {
    const planet_recipe recipe = planet_edition_recipe(index + 1, PLANET_PRESET_EARTH);
    planet_status status = PLANET_CANCELLED;
    int asked = 0;
    for (; status == PLANET_CANCELLED; asked += 97 * (int)test_stride) {
        planet_world *world;
        int left = asked;
        status = planet_world_create(&recipe, planet_isa_best(),
                                     &(planet_runner){NULL, counts_down, &left}, &world);
        REQUIRE(status == PLANET_OK ? world && left >= 0 : !world && left == -1, "went on after %d",
                asked);
        planet_world_free(world);
    }
    REQUIRE_OK(status);
    ck_assert_int_gt(asked, 500);
}
