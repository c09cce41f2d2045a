#include "core/outputs/features/candidates.h"

candidate *next_site(candidate *candidates, size_t *count, const vec3 *taken) {
    candidate *best = NULL;
    float best_worth = 0;
    for (candidate *each = candidates; each < candidates + *count;) {
        if (taken)
            each->clearance = min_f(each->clearance, (float)vec_length(vec_sub(each->up, *taken)));
        if (each->score == 0 || each->clearance <= 2 * NEARBY) {
            *each = candidates[--*count];
            continue;
        }
        float room = min_f(each->clearance, 0.6F), worth = each->score * room * room * room;
        best = worth > best_worth ? each : best;
        best_worth = max_f(worth, best_worth);
        each++;
    }
    return best;
}

vec3 place_beside(vec3 up, double reach, double degrees) {
    double sine, cosine;
    sin_cos_degrees(degrees, &sine, &cosine);
    vec3 east = vec_east(up);
    return vec_unit(
        vec_step(vec_step(up, east, reach * cosine), vec_cross(up, east), reach * sine));
}
