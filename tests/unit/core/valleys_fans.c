/* The fans at the foot of edition 2's dry ranges. */
#include "tests/unit/support/lands.h"

enum { SEEDS = 4, SIDE = 16 };

_Static_assert(SIDE *SIDE == BATCH, "a square of places is one batch");

static const field_values *read_batch(const planet_field *field, direction_batch *points,
                                      double spacing) {
    static field_values values;
    batch_seal(points, BATCH);
    field_evaluate(field,
                   &(field_query){(float)(spacing / TRUE_RADIUS), PLANET_WATER_FLAT, FIELD_CLIMATE},
                   points, &values);
    return &values;
}

/* Each call overwrites the last one's values. */
static const field_values *read_square(const planet_field *field, vec3 centre, double gap,
                                       double spacing) {
    const spot *spots = spots_round(centre, SIDE, gap);
    direction_batch points;
    for (size_t i = 0; i < BATCH; i++)
        batch_set(&points, i, spots[i].up);
    return read_batch(field, &points, spacing);
}

/* The place that looks stoniest from orbit. No wet one may look stony at all. */
static vec3 among_fans(const planet_field *field) {
    uint64_t random = 1;
    vec3 found = {0};
    float most = 0;
    for (int batch = 0; batch < 40; batch++) {
        direction_batch points;
        for (size_t i = 0; i < BATCH; i++)
            batch_set(&points, i, random_direction(&random));
        const field_values *far = read_batch(field, &points, 1e5);
        for (size_t i = 0; i < BATCH; i++) {
            float gravel = far->landform.gravel[i];
            REQUIRE(gravel == 0 || far->air.runoff[i] < 300 || far->air.summer[i] < 5,
                    "fans with %g mm of runoff", far->air.runoff[i]);
            found = gravel > most ? batch_get(&points, i) : found;
            most = max_f(most, gravel);
        }
    }
    ck_assert(most > 0);
    return found;
}

TEST_SEEDS(dry_ranges_have_fans_that_slope_gently_and_evenly, SEEDS) {
    const planet_field *field = true_earth(index);
    const vec3 centre = among_fans(field);
    double count = 0, even = 0;
    for (int row = -2; row <= 2; row++)
        for (int column = -2; column <= 2; column++) {
            const landform_values *land =
                &read_square(field, moved(centre, column * 12e3, row * 12e3), 750, 300)->landform;
            for (size_t i = 0; i < BATCH; i++) {
                count += land->gravel[i] > 0.95F;
                even += land->gravel[i] > 0.95F && land->slope[i] > 0.01F && land->slope[i] < 0.2F;
            }
        }
    double share = count / (25 * BATCH);
    REQUIRE(share > 0.01 && share < 0.5, "they cover %g of the ground", share);
    REQUIRE(even > 0.8 * count, "%g of them slopes at 1 to 20 in 100", even / count);
}
