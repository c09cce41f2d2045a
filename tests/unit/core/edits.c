/* Finding strokes. */
#include "core/foundations/lookup/cap_tree.h"
#include "tests/unit/support/lands.h"

/* A town of small caps, some scattered ones of any size, and in the last run a pile. */
TEST_EACH(a_tree_lists_every_cap_at_a_point_in_order_and_few_others, 3) {
    enum { CAPS = 3000 };
    uint64_t random = (uint64_t)index;
    const vec3 town = planet_direction(35, 45);
    cap *caps = scratch(CAPS, sizeof *caps);
    for (size_t i = 0; i < CAPS; i++)
        caps[i] = index > 0 && i % 100 == 0
                      ? (cap){random_direction(&random), random_between(&random, 0, 0.5)}
                      : (cap){moved(town, random_between(&random, -3000, 3000),
                                    random_between(&random, -3000, 3000)),
                              (index == 2 ? 5000 : 40) / TRUE_RADIUS};
    cap_tree tree = {0};
    REQUIRE_OK(cap_tree_build(&tree, caps, CAPS));
    direction_batch points;
    cap_list lists[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, i % 2 ? random_direction(&random) : moved(caps[i + 1].centre, 39, 0));
    batch_seal(&points, BATCH);
    ck_assert(cap_tree_find(&tree, &points, lists));
    for (size_t i = 0; i < BATCH; i++) {
        const uint32_t *listed = lists[i].first;
        for (uint32_t number = 0; number < CAPS; number++) {
            bool is_listed = listed < lists[i].end && *listed == number;
            listed += is_listed;
            REQUIRE(is_listed || vec_length(vec_sub(batch_get(&points, i), caps[number].centre)) >
                                     caps[number].radius,
                    "cap %u is not listed at point %zu", number, i);
        }
        REQUIRE(listed == lists[i].end &&
                    (listed - lists[i].first < 40 || (index == 2 && i % 2 == 0)),
                "%td caps at point %zu", lists[i].end - lists[i].first, i);
    }
    cap_tree_release(&tree);
}
