#include "core/field/fine.h"

#include "core/field/world.h"
#include "core/foundations/base/earth.h"

/* Below this amplitude, a little under Earth's, fine layers flatten with the rest. */
#define LEAST_AMPLITUDE 0.001

/* The steepest that they may rise or fall from a river's bank, at Earth's radius in metres. */
#define BANK_SLOPE (0.5F / EARTH_RADIUS)

/* The most of the ground's height over or under the sea that they may take. */
#define SHORE_ROOM 0.8F

/* Normalised heights in a radius. */
static float gain_of(const planet_field *field) {
    return 1 / (float)max_d(field->relief / field->radius, LEAST_AMPLITUDE);
}

float fine_reach(const planet_field *field) {
    return field->world->fine_reach * gain_of(field);
}

void fine_lay(const planet_field *field, size_t count, field_values *values) {
    const float gain = gain_of(field), reach = fine_reach(field);
    float *heights = values->ground.height, added[BATCH];
    for (size_t i = 0; i < count; i++)
        added[i] = clamp_f(values->ground.marks[MARK_FINE][i] * gain, -reach, reach);
    /* They move no shore. */
    for (size_t i = 0; i < count && field->has_sea; i++)
        added[i] = soft_limit(added[i], SHORE_ROOM * fabsf(heights[i]));
    for (size_t i = 0; i < count && values->landform.known; i++)
        added[i] =
            values->water.kind[i] == WATER_NONE
                ? soft_limit(added[i], max_f(values->landform.bank[i], 0) * BANK_SLOPE * gain)
                : 0;
    for (size_t i = 0; i < count; i++)
        heights[i] = max_f(heights[i] + added[i], DEEPEST);
}

double fine_omitted(const planet_field *field, double spacing, double below_omitted) {
    if (field->world->fine_reach == 0)
        return below_omitted;
    double reach = fine_reach(field),
           own = stack_fine_bounds(&field->world->ground.stack, spacing).omitted * gain_of(field);
    /* An error below moves the shore that they give way to. */
    bool shores = field->has_sea || field->world->water;
    return below_omitted + min_d(own + (shores ? below_omitted : 0), 2 * reach);
}
