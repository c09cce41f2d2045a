/* Dry ground: its texture below the size of a cell, and its light. */
#include "core/outputs/view/shade.h"

enum { OCTAVES_SHOWN = 7, TEXTURED_OCTAVES = 14 };

/* For each octave from 4 mm to 32 m: how steep its bumps are, and how much it stains. */
typedef struct texture {
    float bump[TEXTURED_OCTAVES], stain[TEXTURED_OCTAVES];
} texture;

// clang-format off
static const texture
    soil = {{.12F, .12F, .11F, .09F, .075F, .06F, .05F, .04F, .035F, .03F, .03F, .02F, .02F, .01F},
            {.15F, .15F, .13F, .1F, .08F, .07F, .07F, .07F, .07F, .06F, .06F, .05F, .05F, .04F}},
    turf = {{.15F, .15F, .14F, .12F, .1F, .09F, .08F, .06F, .05F, .04F, .03F, .02F, .02F, .01F},
            {.3F, .3F, .28F, .22F, .2F, .17F, .15F, .13F, .12F, .1F, .1F, .1F, .09F, .08F}},
    rock = {{.12F, .14F, .15F, .16F, .18F, .2F, .22F, .24F, .24F, .24F, .22F, .2F, .16F, .1F},
            {.2F, .18F, .16F, .15F, .15F, .15F, .15F, .15F, .15F, .14F, .14F, .13F, .12F, .1F}},
    scree = {{.1F, .12F, .16F, .22F, .26F, .26F, .2F, .13F, .08F, .05F, .03F, .02F, .02F, .01F},
             {.15F, .2F, .28F, .32F, .32F, .28F, .22F, .15F, .1F, .08F, .07F, .07F, .06F, .05F}},
    sand = {{.08F, .06F, .04F, .05F, .07F, .06F, .03F, .02F, .015F, .01F, .01F, .01F, 0, 0},
            {.12F, .08F, .05F, .03F, .02F, .02F, .02F, .02F, .025F, .03F, .03F, .03F, .03F, .02F}},
    snow = {{.06F, .05F, .04F, .04F, .04F, .05F, .05F, .05F, .04F, .035F, .03F, .02F, .02F, .01F},
            {.03F, .02F, .01F, .01F, .01F, .01F, .01F, .01F, .01F, .01F, .01F, .01F, .01F, .01F}},
    paving = {{.1F, .08F, .04F, .02F, .01F, .005F, .005F, .005F, 0, 0, 0, 0, 0, 0},
              {.25F, .2F, .12F, .06F, .04F, .04F, .04F, .05F, .05F, .05F, .04F, .03F, .03F, .02F}},
    canopy = {{0, 0, 0, 0, 0, 0, 0, 0, 0, .3F, .45F, .45F, .25F, .12F},
              {0, 0, 0, 0, 0, 0, 0, 0, 0, .3F, .5F, .5F, .35F, .22F}};
// clang-format on

/* The bumps' slope, and then the stain. */
static float4 texture_at(const scene *world, const site *here, float footprint, float far_forest) {
    float bare = saturate(1 - here->forest - here->grass - here->rock - here->snow - here->sand -
                          here->scree - here->road);
    const texture *const kinds[] = {&soil, &turf, &rock, &scree, &sand, &snow, &canopy, &paving};
    const float shares[] = {bare,       here->grass + here->forest - far_forest,
                            here->rock, here->scree,
                            here->sand, here->snow,
                            far_forest, here->road};
    float finest = max_f(grain_octave_of(footprint), -1);
    float4 sum = {0};
    for (int i = (int)(finest + 1); i < min_i((int)(finest + 1) + OCTAVES_SHOWN, TEXTURED_OCTAVES);
         i++) {
        float bump = 0, stain = 0, coarser = (float)i - finest;
        for (size_t kind = 0; kind < COUNT_OF(shares); kind++) {
            bump += shares[kind] * kinds[kind]->bump[i];
            stain += shares[kind] * kinds[kind]->stain[i];
        }
        sum += grain_at(&world->grain, i, here->point) * (float4){bump, bump, bump, stain} *
               saturate(min_f(coarser, (OCTAVES_SHOWN - coarser) / 2));
    }
    return sum;
}

float4 shade_ground(const scene *world, const site *here, const lighting *light) {
    float slant = max_f(-dot3(light->way, here->normal), 0.02F);
    /* Forest is trees on their floor near by, and a texture further off. */
    float under_trees =
        here->forest * scatter_share(world->scatter.tree_range, length3(here->point));
    float canopy_share = (here->forest - under_trees) * smoothstep(0.5F, 2, light->footprint);
    float4 detail = {0};
    if (world->field->has_ground)
        detail = texture_at(world, here, light->footprint / sqrtf(sqrtf(slant)), canopy_share);
    float stain = detail[3];
    float4 normal = unit3(here->normal - detail + here->normal * dot3(detail, here->normal));
    const float4 litter = {0.085F, 0.07F, 0.035F};
    float4 color = mix4(here->dry_color, litter, 0.5F * under_trees * (1 - here->snow)) *
                   max_f(1 + stain, 0.2F) * (1 - 0.1F * canopy_share);
    color *= 1 + (float4){0.35F, 0.05F, -0.1F} * (stain * here->grass);

    float4 sun = world->eye.sun;
    float facing = max_f(dot3(normal, sun), 0) * smoothstep(-0.05F, 0.05F, dot3(here->normal, sun));
    /* Crowns face the sun whatever the slope, and hide their shadows from an eye that has it
     * behind. */
    facing = mix(facing, (0.6F * facing + 0.3F) * (1 - 0.35F * dot3(light->way, sun)),
                 0.7F * canopy_share);
    float open = 0.5F + 0.5F * dot3(normal, here->up);
    /* What the sky leaves of a slope's outlook is other ground, in the sun. */
    float4 bounced = here->dry_color *
                     air_sunlight(&world->air, here->height, dot3(here->up, sun)) *
                     (max_f(dot3(here->up, sun), 0) * (1.12F - open));
    float4 lit =
        color * (light->sun * facing + light->sky * (open * (1 - 0.2F * under_trees)) + bounced);
    return mix4(lit, color * (1 + 1.5F * color[0]), saturate(1.3F * here->glow));
}
