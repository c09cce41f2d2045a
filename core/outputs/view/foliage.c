/* The light of leaves, bark, grass and stones. */
#include "core/outputs/view/shade.h"

/* Its slope, and then its stain. */
static float4 roughness(const scene *world, float4 point, float footprint) {
    float finest = max_f(grain_octave_of(footprint), 0);
    float4 sum = {0};
    for (int i = (int)finest + 1; i < min_i((int)finest + 6, 9); i++)
        sum += grain_at(&world->grain, i, point) * saturate((float)i - finest);
    return sum * (float4){0.14F, 0.14F, 0.14F, 0.2F};
}

float4 shade_figure(const scene *world, figure_part what, float4 point, const lighting *light) {
    const stand *place = &world->scatter.stands[what.stand_after - 1];
    const figure *self = &place->figures[what.figure];
    const model *shape = &world->scatter.models[self->model];
    float4 color = {self->color[0], self->color[1], self->color[2]}, sun = world->eye.sun;
    float rise = saturate(dot3(point - figure_foot(self), place->up) / self->height);
    float facing, open, slack = 1.5F;
    if (what.part < MODEL_LEAVES) {
        const leaf *one = &shape->leaves[what.part];
        float4 normal =
            figure_turn(place, self, (float4){one->normal[0], one->normal[1], one->normal[2]});
        open = (float)one->open / 255;
        /* Leaves let light through, and pass it on to each other. */
        facing = max_f(0.3F + 0.7F / 127 * dot3(normal, sun), 0.15F) * (0.6F + 0.6F * open);
    } else if (shape->kind == MODEL_TUFT) {
        float4 normal = figure_turn(place, self, shape->faces[what.part - MODEL_LEAVES].normal);
        open = 0.55F + 0.7F * rise;
        facing = (0.6F * max_f(dot3(place->up, sun), 0) + 0.45F * fabsf(dot3(normal, sun))) *
                 (0.35F + 1.2F * rise);
        color *= 1 + (float4){0.5F, 0.25F, 0.2F} * rise * (float)(what.part / 2 % 4) * 0.6F;
    } else {
        float4 rough = roughness(world, point, light->footprint);
        float4 normal =
            unit3(figure_turn(place, self, shape->faces[what.part - MODEL_LEAVES].normal) - rough);
        bool stone = shape->kind == MODEL_STONE;
        color = (stone ? color : (float4){0.1F, 0.085F, 0.058F}) * (1 + rough[3]);
        open = (0.55F + 0.45F * dot3(normal, place->up)) * (stone ? 0.6F + 0.6F * rise : 0.8F);
        facing = max_f(dot3(normal, sun), 0);
        slack = 2.5F;
    }
    float4 sunlight = light->sun * self->sunlight;
    float bounced = (0.05F + 0.3F * open) * (0.15F + 0.6F * max_f(dot3(place->up, sun), 0));
    return color *
           (sunlight * (facing * shadows_sunlight(&world->shadows, point, slack) + bounced) +
            light->sky * open);
}
