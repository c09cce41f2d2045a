/* The rivers as lines. */
#include "core/stages/waterways/stretches.h"

enum { POINTS_PER_STRETCH = 8 };

size_t waterways_river_room(const void *state, size_t number) {
    return (size_t)((const waterways *)state)->rivers[number].count * POINTS_PER_STRETCH + 1;
}

static planet_river_point point_on(body_scale scale, const stretch *part, float onward) {
    float along = onward * part->length, slope;
    vec3 place = vec_step(vec_load(part->start), vec_load(part->along), along);
    place = vec_step(place, vec_load(part->across),
                     part->bound[3] == 0 ? 0 : stretch_swing(part, along, &slope));
    double level = part->levels[0] + ((double)part->levels[1] - part->levels[0]) * onward;
    return (planet_river_point){vec_unit(place), level * scale.relief,
                                2 * scale.radius *
                                    mix(part->half_widths[0], part->half_widths[1], onward)};
}

planet_river waterways_trace(const water_use *use, size_t number, planet_river_point *out) {
    const waterways *water = use->state;
    const body_scale scale = use->scale;
    const river_course *found = &water->rivers[number];
    size_t total = waterways_river_room(water, number), ashore = 0;
    for (size_t first = 0; first < total; first += BATCH) {
        direction_batch points;
        batch_seal(&points, min_size(BATCH, total - first));
        for (size_t i = first; i < first + points.count; i++) {
            size_t part = min_size(i / POINTS_PER_STRETCH, found->count - 1);
            out[i] = point_on(scale, &water->stretches[found->first + part],
                              (float)(i - part * POINTS_PER_STRETCH) / POINTS_PER_STRETCH);
            batch_set(&points, i - first, out[i].direction);
        }
        meander_undo(&water->bends, &points, 60);
        layer_values uncut;
        ground_evaluate(water->land, &points, 0, &uncut);
        for (size_t i = 0; i < points.count; i++) {
            out[first + i].direction = batch_get(&points, i);
            ashore = uncut.height[i] >= 0 || out[first + i].height > 1e-6 * scale.relief ? first + i
                                                                                         : ashore;
        }
    }
    /* A channel runs on into the open sea, and may meet another there. Its line stops at
     * the coast. */
    return (planet_river){found->discharge, ashore + 1 < total ? PLANET_MOUTH_SEA : found->mouth,
                          found->joins, min_size(ashore + 2, total)};
}
