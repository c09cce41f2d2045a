/* The network of drains, and the basins that places drain to. */
#include "tests/unit/support/lands.h"

static uint32_t basin_at(const planet_field *field, vec3 up, double metres) {
    direction_batch point;
    uint32_t basin;
    batch_set(&point, 0, up);
    batch_seal(&point, 1);
    field_basins(field, &point, metres / TRUE_RADIUS, &basin);
    return basin;
}

TEST(drains_gather_downstream_and_basins_are_numbered_by_size) {
    const planet_field *field = true_earth(5);
    size_t count = field_drain_count(field), basins = 0;
    float *areas = scratch(count, sizeof *areas);
    for (size_t i = 0; i < count; i++) {
        const drain each = field_drain(field, i);
        if (each.receiver == DRAIN_NONE) {
            REQUIRE(areas[each.basin] == 0, "basin %u has two outlets", each.basin);
            areas[each.basin] = each.area;
            basins++;
            continue;
        }
        const drain next = field_drain(field, each.receiver);
        REQUIRE(each.receiver < i && next.basin == each.basin && next.flow >= each.flow &&
                    !each.meets_sea,
                "drain %zu", i);
    }
    ck_assert_uint_gt(basins, 100);
    for (size_t i = 1; i < basins; i++)
        REQUIRE(areas[i] > 0 && areas[i] < 1.001F * areas[i - 1], "basin %zu", i);
}

TEST(a_river_keeps_to_its_basin_at_any_spacing) {
    const planet_field *field = true_earth(6);
    for (size_t i = 0, checked = 0; checked < 12; i += 37) {
        const drain each = field_drain(field, i);
        if (each.river == DRAIN_NONE)
            continue;
        checked++;
        const planet_course course = river_numbered(field, each.river);
        vec3 middle = course.points[(course.river.point_count - 1) / 2].direction;
        static const double spacings[] = {5000, 300, 0};
        for (size_t j = 0; j < COUNT_OF(spacings); j++)
            REQUIRE(basin_at(field, middle, spacings[j]) == each.basin, "river %u at %g m",
                    each.river, spacings[j]);
    }
}

TEST(no_two_basins_share_a_colour) {
    bool *seen = scratch(1 << 24, sizeof *seen);
    for (uint32_t basin = 0; basin < 100000; basin++) {
        uint8_t color[3];
        planet_basin_color(basin, color);
        bool *slot = &seen[color[0] << 16 | color[1] << 8 | color[2]];
        REQUIRE(!*slot && color[0] >= 64, "basin %u", basin);
        *slot = true;
    }
}
