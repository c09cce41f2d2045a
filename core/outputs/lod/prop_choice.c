#include "core/outputs/lod/prop_choice.h"

#define COAST_HEIGHT (0.006F * PER_KM)

float prop_conifer_share(planet_biome biome, float temperature) {
    bool northern = biome == PLANET_BIOME_TAIGA || biome == PLANET_BIOME_SNOW_FOREST ||
                    biome == PLANET_BIOME_TUNDRA;
    return northern ? 0.93F : smoothstep(13, 1, temperature);
}

static planet_prop_kind tree_for(planet_biome biome, float temperature, bool coastal, float luck) {
    if (luck < prop_conifer_share(biome, temperature))
        return PLANET_PROP_KIND_CONIFER;
    /* Palms line coasts and oases, and are one tree in five of a jungle. */
    float palms = coastal || biome == PLANET_BIOME_DESERT ? 0.8F
                  : biome == PLANET_BIOME_JUNGLE          ? 0.2F
                                                          : 0.04F;
    return 1 - luck < palms * smoothstep(16, 22, temperature) ? PLANET_PROP_KIND_PALM
                                                              : PLANET_PROP_KIND_BROADLEAF;
}

planet_prop_kind prop_by_cover(const field_values *values, size_t i, float draw, float luck) {
    const float(*cover)[BATCH] = values->cover;
    planet_biome biome = values->biome[i];
    float temperature = values->air.mean[i], forest = cover[PLANET_COVER_FOREST][i],
          grass = cover[PLANET_COVER_GRASS][i], soil = cover[PLANET_COVER_SOIL][i];
    if ((draw -= 0.8F * forest) < 0)
        return tree_for(
            biome, temperature,
            biome == PLANET_BIOME_BEACH || fabsf(values->ground.height[i]) < COAST_HEIGHT, luck);
    if ((draw -= 0.7F * cover[PLANET_COVER_MARSH][i]) < 0)
        return PLANET_PROP_KIND_REEDS;
    /* Scrub grows where grass only half covers the soil. */
    if ((draw -= 0.14F * forest + 0.06F * grass + 0.8F * grass * (1 - grass - forest)) < 0) {
        float cacti = biome == PLANET_BIOME_DESERT      ? 0.6F
                      : biome == PLANET_BIOME_SHRUBLAND ? 0.15F
                                                        : 0;
        return luck < cacti * smoothstep(8, 16, temperature) ? PLANET_PROP_KIND_CACTUS
                                                             : PLANET_PROP_KIND_SHRUB;
    }
    float boulders = 0.3F * cover[PLANET_COVER_SCREE][i] + 0.15F * cover[PLANET_COVER_ROCK][i] +
                     0.025F * soil + 0.01F * (grass + forest);
    return draw < boulders ? PLANET_PROP_KIND_BOULDER : PLANET_PROP_KIND_COUNT;
}

static const struct {
    planet_prop_type type;
    float easy, steepest; /* degrees of slope, between which they thin out */
} kinds[PLANET_PROP_KIND_COUNT] = {[PLANET_PROP_KIND_CONIFER] = {PLANET_PROP_TREE, 35, 45},
                                   [PLANET_PROP_KIND_BROADLEAF] = {PLANET_PROP_TREE, 32, 42},
                                   [PLANET_PROP_KIND_PALM] = {PLANET_PROP_TREE, 20, 35},
                                   [PLANET_PROP_KIND_SHRUB] = {PLANET_PROP_BUSH, 35, 45},
                                   [PLANET_PROP_KIND_CACTUS] = {PLANET_PROP_BUSH, 25, 35},
                                   [PLANET_PROP_KIND_REEDS] = {PLANET_PROP_BUSH, 10, 25},
                                   [PLANET_PROP_KIND_BOULDER] = {PLANET_PROP_ROCK, 35, 45}};

const char *const planet_prop_kind_names[PLANET_PROP_KIND_COUNT] = {
    "conifer", "broadleaf", "palm", "shrub", "cactus", "reeds", "boulder"};

bool prop_stands(planet_prop_kind kind, float slope, float luck) {
    return slope < mix(kinds[kind].easy, kinds[kind].steepest, luck);
}

planet_prop_type prop_type_of(planet_prop_kind kind) {
    return kinds[kind].type;
}

/* The chance of a tree, a bush and a rock in a cell. */
static const float chances[PLANET_BIOME_COUNT][PLANET_PROP_TYPE_COUNT] = {
    [PLANET_BIOME_BEACH] = {0.01F, 0.02F, 0.03F},
    [PLANET_BIOME_DESERT] = {0, 0.02F, 0.05F},
    [PLANET_BIOME_SAVANNA] = {0.08F, 0.16F, 0.02F},
    [PLANET_BIOME_JUNGLE] = {0.75F, 0.22F, 0.01F},
    [PLANET_BIOME_PLAINS] = {0.03F, 0.12F, 0.02F},
    [PLANET_BIOME_FOREST] = {0.55F, 0.18F, 0.02F},
    [PLANET_BIOME_DARK_FOREST] = {0.8F, 0.12F, 0.02F},
    [PLANET_BIOME_ICE_FLOE] = {0, 0, 0.01F},
    [PLANET_BIOME_SNOW_PLAINS] = {0.01F, 0.02F, 0.03F},
    [PLANET_BIOME_SNOW_FOREST] = {0.4F, 0.05F, 0.03F},
    [PLANET_BIOME_PEAK] = {0, 0.01F, 0.22F},
    [PLANET_BIOME_BARREN] = {0, 0, 0.12F},
    [PLANET_BIOME_ICE_CAP] = {0, 0, 0.01F},
    [PLANET_BIOME_TUNDRA] = {0, 0.08F, 0.08F},
    [PLANET_BIOME_TAIGA] = {0.6F, 0.08F, 0.03F},
    [PLANET_BIOME_SHRUBLAND] = {0.02F, 0.35F, 0.05F}};

planet_prop_type prop_by_biome(planet_biome biome, float slope, double draw) {
    const float *chance = chances[biome];
    const float adjusted[] = {
        chance[0] * smoothstep(38, 26, slope), chance[1] * smoothstep(50, 35, slope),
        chance[2] * (1 + 2 * smoothstep(15, 40, slope)) * smoothstep(70, 55, slope)};
    planet_prop_type type = 0;
    while (type < PLANET_PROP_TYPE_COUNT && (draw -= adjusted[type]) >= 0)
        type++;
    return type;
}
