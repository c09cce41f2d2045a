#include "core/outputs/features/waterside.h"

#include "core/outputs/features/candidates.h"

/* Shows features as narrow as the gap between probes. */
#define PROBE_SPACING (WATERSIDE / 12)

/* After the lowest probe, only those under 10 m at Earth's size are looked at in full. */
enum { CLOSE_LOOKS = 5 };
#define LOW_GROUND (0.01F * PER_KM)

static bool is_sea_in_full(const planet_field *field, vec3 up) {
    direction_batch point;
    field_values values;
    batch_set(&point, 0, up);
    batch_seal(&point, 1);
    field_evaluate(field, &(field_query){0, PLANET_WATER_NONE, FIELD_SHAPE}, &point, &values);
    return values.water.kind[0] == WATER_SEA;
}

void find_waterside(const planet_field *field, planet_site *site) {
    site->coastal = site->fresh_water = false;
    if (!field->has_water)
        return;
    direction_batch probes;
    field_values values;
    for (size_t i = 0; i < BATCH; i++)
        batch_set(
            &probes, i,
            place_beside(site->up, WATERSIDE * sqrt((double)i / BATCH), GOLDEN_ANGLE * (double)i));
    batch_seal(&probes, BATCH);
    field_evaluate(field, &(field_query){PROBE_SPACING, PLANET_WATER_NONE, FIELD_SHAPE}, &probes,
                   &values);
    /* A stream may be a probe's footprint away, and finer levels bend it by as much again. */
    for (size_t i = 0; i < BATCH / 2; i++)
        site->fresh_water |= has_stream(&values, i);
    /* A shallow arm of the sea may show only at full detail, or turn out to be land there. */
    float *heights = values.ground.height;
    for (int look = 0; look < CLOSE_LOOKS && field->has_sea && !site->coastal; look++) {
        size_t lowest = 0;
        for (size_t i = 1; i < BATCH; i++)
            lowest = heights[i] < heights[lowest] ? i : lowest;
        if (look > 0 && heights[lowest] > LOW_GROUND)
            return;
        site->coastal = is_sea_in_full(field, batch_get(&probes, lowest));
        heights[lowest] = INFINITY;
    }
}
