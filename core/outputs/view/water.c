/* Open water: ripples, the colour of its depths, and the sun's glint. */
#include "core/outputs/view/shade.h"

/* Octaves of grain, from ripples of 6 cm to a swell of 32 m. */
enum { FIRST_WAVE = 4, LAST_WAVE = 13, WAVES_SHOWN = 5, GUST_OCTAVE = 16 };

/* The slope of the waves that a pixel can show, and then the mean square slope of the rest. */
static float4 waves_at(const scene *world, const site *here, float footprint) {
    float gust = grain_at(&world->grain, GUST_OCTAVE, here->point)[3] +
                 0.5F * grain_at(&world->grain, GUST_OCTAVE - 2, here->point)[3];
    gust *= smoothstep(200, 40, footprint);
    /* Shallow water is sheltered. */
    float steep = mix(0.012F, 0.04F, smoothstep(0, 40, here->depth)) * (1 + 0.45F * gust);
    float finest = max_f(grain_octave_of(footprint), FIRST_WAVE - 1);
    float4 sum = {0};
    for (int i = (int)finest + 1; i <= min_i((int)finest + WAVES_SHOWN, LAST_WAVE); i++) {
        float coarser = (float)i - finest;
        sum += grain_at(&world->grain, i, here->point) *
               (steep * saturate(min_f(coarser, WAVES_SHOWN - coarser)) * (i > 10 ? 0.6F : 1));
    }
    sum[3] = 0.0004F + steep * steep * min_f(finest - FIRST_WAVE + 1, 10) * 1.2F;
    return sum;
}

static float fresnel(float cosine) {
    float rest = 1 - saturate(cosine);
    return 0.02F + 0.98F * rest * rest * rest * rest * rest;
}

/* From Beckmann's spread of slopes. */
static float glint(float4 normal, float4 way, float4 sun, float spread) {
    float4 half = unit3(sun - way);
    float cosine = max_f(dot3(half, normal), 0.05F), squared = cosine * cosine;
    return decay((1 - squared) / (squared * spread)) * fresnel(dot3(half, sun)) /
           (4 * spread * squared * squared * max_f(-dot3(way, normal), 0.12F));
}

float4 shade_water(const scene *world, const site *here, const lighting *light, mirror *out) {
    float slant = max_f(-dot3(light->way, here->up), 0.004F);
    float4 waves = waves_at(world, here, light->footprint / sqrtf(slant)), sun = world->eye.sun;
    float spread = waves[3];
    float4 normal = unit3(here->up - waves + here->up * dot3(waves, here->up));
    /* At a low angle, the faces of waves that lean towards the eye hide the others. */
    float4 leaning =
        unit3(normal - light->way * (0.9F * sqrtf(spread) * (1 - slant) * (1 - slant)));
    float cosine = max_f(-dot3(light->way, leaning), 0.01F);
    float4 way = light->way + leaning * (2 * cosine);
    *out =
        (mirror){unit3(way + here->up * max_f(0.004F - dot3(way, here->up), 0)), fresnel(cosine)};

    const float4 bed = {0.3F, 0.26F, 0.17F}, murk = {0.9F, 0.42F, 0.4F};
    /* A river too thin for its cells has no true depth. */
    float4 through = decay4(murk * (here->depth + 0.08F * here->ground->cell));
    float4 color = here->wet_color * 0.5F * (1 - through) + bed * 0.6F * through;
    float4 body = color * (light->sun * max_f(dot3(normal, sun), 0) + light->sky);
    return body * (1 - out->share) + light->sun * min_f(glint(normal, light->way, sun, spread), 12);
}
