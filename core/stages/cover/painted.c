#include "core/stages/cover/painted.h"

// clang-format off
/* In hundredths. */
static const uint8_t usual[PLANET_BIOME_COUNT][PLANET_COVER_COUNT] = {
    /*                            rock scree sand soil grass forest marsh snow */
    [PLANET_BIOME_OCEAN] =       {  0,    0,  100,   0,    0,     0,    0,   0},
    [PLANET_BIOME_BEACH] =       {  0,    0,  100,   0,    0,     0,    0,   0},
    [PLANET_BIOME_DESERT] =      {  4,   16,   65,  15,    0,     0,    0,   0},
    [PLANET_BIOME_SAVANNA] =     {  0,    0,    0,  20,   70,    10,    0,   0},
    [PLANET_BIOME_JUNGLE] =      {  0,    0,    0,   0,    5,    95,    0,   0},
    [PLANET_BIOME_PLAINS] =      {  0,    0,    0,   3,   94,     3,    0,   0},
    [PLANET_BIOME_FOREST] =      {  0,    0,    0,   0,   30,    70,    0,   0},
    [PLANET_BIOME_DARK_FOREST] = {  0,    0,    0,   0,    8,    92,    0,   0},
    [PLANET_BIOME_ICE_FLOE] =    {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_SNOW_PLAINS] = {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_SNOW_FOREST] = {  0,    0,    0,   0,    0,    40,    0,  60},
    [PLANET_BIOME_PEAK] =        { 65,   35,    0,   0,    0,     0,    0,   0},
    [PLANET_BIOME_BARREN] =      { 12,   28,    0,  60,    0,     0,    0,   0},
    [PLANET_BIOME_LAKE] =        {  0,    0,   50,  50,    0,     0,    0,   0},
    [PLANET_BIOME_RIVER] =       {  0,   50,   50,   0,    0,     0,    0,   0},
    [PLANET_BIOME_SEA_ICE] =     {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_ICE_CAP] =     {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_TUNDRA] =      {  0,   20,    0,  15,   60,     0,    5,   0},
    [PLANET_BIOME_TAIGA] =       {  0,    0,    0,   0,   20,    75,    5,   0},
    [PLANET_BIOME_SHRUBLAND] =   {  0,    8,    0,  40,   50,     2,    0,   0},
    [PLANET_BIOME_LAVA] =        {100,    0,    0,   0,    0,     0,    0,   0},
    [PLANET_BIOME_GAS] =         {  0,    0,    0, 100,    0,     0,    0,   0}};
// clang-format on

void shares_of_painted(const habitat *place, size_t count, field_values *values) {
    for (size_t i = 0; i < count; i++) {
        float bare = max_f(smoothstep(0.7F, 1.1F, place->steep[i]), place->crag[i]);
        for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
            values->cover[kind][i] =
                mix(0.01F * (float)usual[values->biome[i]][kind], kind == PLANET_COVER_ROCK, bare);
    }
}
