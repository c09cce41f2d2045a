#include "core/foundations/noise/storm.h"

void storm_swirl(const storm *self, direction_batch *points) {
    for (size_t i = 0; i < points->count; i++) {
        vec3 offset = vec_sub(batch_get(points, i), self->eye);
        double near = 1 - vec_dot(offset, offset) * self->tightness;
        if (near <= 0)
            continue;
        /* A rotation whose half-angle has the tangent t, which needs no trigonometry. */
        double t = self->twist * near * near * near;
        vec3 side = vec_cross(self->eye, offset);
        vec3 turn = vec_step(side, vec_cross(self->eye, side), t);
        batch_set(points, i, vec_step(batch_get(points, i), turn, 2 * t / (1 + t * t)));
    }
}
