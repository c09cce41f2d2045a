/* Each kind of cover has a colour that follows the climate and the bedrock. The land's is their sum
 * by share. */
#include "core/stages/cover/colors.h"

static inline float ramp_up(float from, float to, float x) {
    return saturate((x - from) * (1 / (to - from)));
}

static void add_minerals(const habitat *restrict place, const patches *restrict noise, size_t count,
                         const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float dry = ramp_up(0.55F, 0.1F, values->air.moisture[i]),
              hot = ramp_up(6, 24, values->air.summer[i]);
        float red =
            hot * share_above(-0.4F, patch_noise(noise, i, 1, 0.9F, 0.35F, 0.15F, 0, 0), 0.7F);
        float light = 1 + patch_noise(noise, i, 2, 0.04F, 0.04F, 0.035F, 0.03F, 0.03F).mean;
        float grain = 1 + patch_noise(noise, i, 3, 0.05F, 0.05F, 0.05F, 0.07F, 0.07F).mean;
        rgb rock = rgb_mix(rgb_mix(hex(0x6E6A66), hex(0x857260), dry), hex(0x9C6444), red * dry);
        rgb soil = rgb_mix(rgb_mix(hex(0x756850), hex(0xA39478), dry),
                           rgb_mix(hex(0x8C7048), hex(0xCDB083), dry), hot);
        soil = rgb_mix(rgb_mix(soil, hex(0xBC8452), 0.8F * red), hex(0xEAE6DC), place->salt[i]);
        rgb sand = rgb_mix(rgb_mix(hex(0xB4AA94), hex(0xE2C898), hot), hex(0xDCA468), red * dry);
        rgb_add(sum, i, rock, values->cover[PLANET_COVER_ROCK][i] * grain);
        rgb_add(sum, i, rgb_mix(rock, soil, 0.4F),
                values->cover[PLANET_COVER_SCREE][i] * 1.05F * grain);
        rgb_add(sum, i, soil,
                values->cover[PLANET_COVER_SOIL][i] * mix(light, 1, 0.7F * place->salt[i]));
        rgb_add(sum, i, sand, values->cover[PLANET_COVER_SAND][i] * mix(1, light, 0.4F));
        rgb_add(sum, i, hex(0xF0F4F9), values->cover[PLANET_COVER_SNOW][i] * mix(1, light, 0.12F));
    }
}

static void add_plants(const habitat *restrict place, const patches *restrict noise, size_t count,
                       const field_values *restrict values, rgb_batch *restrict sum) {
    for (size_t i = 0; i < count; i++) {
        float summer = values->air.summer[i], mild = ramp_up(5, 14, summer),
              hot = ramp_up(16, 26, values->air.temperature[i]);
        float lush =
            share_above(place->wet[i] - 0.52F,
                        patch_noise(noise, i, 4, 0.03F, 0.05F, 0.06F, 0.06F, 0.04F), 0.15F);
        rgb grass =
            rgb_mix(rgb_mix(hex(0x857A58), hex(0x5E6844), lush),
                    rgb_mix(rgb_mix(hex(0x968C54), hex(0xA48C50), hot), hex(0x587636), lush), mild);
        float broadleaf = share_above(values->air.temperature[i] - 7,
                                      patch_noise(noise, i, 5, 1, 1.5F, 2.5F, 2, 1.5F), 1.5F);
        rgb trees = rgb_mix(hex(0x28442C), rgb_mix(hex(0x38582A), hex(0x265020), hot), broadleaf);
        trees = rgb_mix(hex(0x4A582E), trees, ramp_up(0.2F, 0.75F, place->wet[i]));
        float light = 1 + patch_noise(noise, i, 6, 0.02F, 0.03F, 0.035F, 0.035F, 0.04F).mean;
        rgb_add(sum, i, grass, values->cover[PLANET_COVER_GRASS][i] * light);
        rgb_add(sum, i, trees, values->cover[PLANET_COVER_FOREST][i] * light * light);
        rgb_add(sum, i, rgb_mix(hex(0x625C3A), hex(0x4A643A), mild),
                values->cover[PLANET_COVER_MARSH][i] * light);
    }
}

void colors_of_land(const habitat *place, const patches *noise, size_t count,
                    const field_values *values, rgb_batch *out) {
    memset(out, 0, sizeof *out);
    add_minerals(place, noise, count, values, out);
    add_plants(place, noise, count, values, out);
}
