/* Land mirrored in water, found by following the ray across the picture itself. */
#include "core/outputs/view/film.h"

enum { STEPS = 28 };

float4 film_reflected_land(const film *self, int column, int row) {
    const camera *eye = &self->world->eye;
    const reflection *water = &self->reflections[(size_t)row * (size_t)eye->width + (size_t)column];
    const float4 way = {water->way[0], water->way[1], water->way[2]}, none = {0};
    /* In the picture the ray runs straight to where it vanishes, and its nearness falls evenly. */
    float4 from = {(float)column + 0.5F, (float)row + 0.5F, water->nearness};
    float4 to = camera_project(eye, way);
    if (to[2] == 0)
        return none;
    to[2] = 0;
    float stagger = (float)((column * 5 + row * 3) % 8) / 8;
    for (int step = 0; step < STEPS; step++) {
        float share = ((float)step + stagger + 0.1F) / (STEPS + 0.1F);
        float4 at = mix4(from, to, share);
        if (!(at[1] >= 0 && at[1] < (float)eye->rows))
            break;
        /* Beside the picture, the land is taken to go on as it ends. */
        at[0] = clamp_f(at[0], 0, (float)eye->width - 1);
        size_t pixel = (size_t)at[1] * (size_t)eye->width + (size_t)at[0];
        float4 there = self->light[pixel];
        /* What is nearer than the water itself only stands in front of the ray. */
        if (there[3] > at[2] && there[3] < 1.02F * from[2] && self->reflections[pixel].share == 0)
            return (there - (float4){water->sky[0], water->sky[1], water->sky[2]}) *
                   (water->share * smoothstep(0, 0.06F * (float)eye->rows, at[1]));
    }
    return none;
}
