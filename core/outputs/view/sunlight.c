/* The land's own shadows: a ray is walked towards the sun, and leaps the patches that it clears. */
#include "core/outputs/view/land.h"

/* Radians from the middle of a shadow's edge to full light: more than the sun's own radius, to hide
 * the steps. */
#define BLUR 0.022F

enum { STEPS_MAX = 64 };

/* `pace` is the length of ray for each length of chart, along u and v. */
static float length_to_leave(const patch *ground, charted at, float4 pace) {
    float u = (float)(ground->u - at.u), v = (float)(ground->v - at.v), size = (float)ground->size;
    return min_f(max_f(u * pace[0], (u + size) * pace[0]),
                 max_f(v * pace[1], (v + size) * pace[1]));
}

float land_sunlight(const land *self, const patch *under, float4 point, float first_step) {
    const camera *eye = self->eye;
    const float far = 0.002F * (float)eye->radius;
    const charted from = view_to_chart(eye, point), to = view_to_chart(eye, point + eye->sun * far);
    float4 pace = far / ((float4){(float)(to.u - from.u), (float)(to.v - from.v), 1, 1} + 1e-9F);
    /* Under a lower sun, a ray that clears a patch's near side may not clear its far one. */
    bool leaps = to.height - from.height > 1.1F * BLUR * far;
    float least = BLUR, along = first_step;
    for (int step = 0; step < STEPS_MAX && least > -BLUR; step++) {
        charted at = view_to_chart(eye, point + eye->sun * along),
                fringe = {at.u, at.v, at.height - BLUR * along};
        if (fringe.height > self->highest)
            break;
        under = land_patch_under(under, at.u, at.v, leaps ? fringe.height : -INFINITY);
        float shortest = max_f(0.1F * along, first_step);
        if (leaps && under->crest < fringe.height) {
            float clear = (float)at.height - under->crest;
            along += max_f(length_to_leave(under, at, pace) + shortest, min_f(1.1F * clear, along));
            continue;
        }
        float clear = (float)at.height - patch_height(under, patch_locate(under, at.u, at.v));
        /* Coarse ground is unsure of its height, and is given the benefit of the doubt. */
        least = min_f(least, (clear + 0.06F * under->cell) / along);
        along += max_f(shortest, min_f(1.1F * clear, along));
    }
    return smoothstep(-BLUR, BLUR, least);
}
