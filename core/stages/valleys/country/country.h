/* The character of the land at a place. Heights and lengths in this folder are metres on a planet
 * of Earth's size, with its true relief. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_COUNTRY_H
#define CORE_STAGES_VALLEYS_COUNTRY_COUNTRY_H

#include "core/foundations/base/color.h"
#include "core/foundations/base/earth.h"
#include "core/foundations/base/threshold.h"
#include "core/stages/values/values.h"

/* In reliefs: how far the great valleys' floors lie under the layers' broad height. */
#define VALLEY_DEPTH 0.62F

/* Interpolated from each level of the mesh to the next, and stirred on the way. */
typedef union country {
    struct {
        float swell;  /* rises and hollows that are too small for the layers */
        float relief; /* from the great valleys' floors to the ridges */
        float broad;  /* the layers' height, less the detail that is kept */
        float inland; /* 1 where there is land although the layers are below the sea */

        float young;  /* 1 in rising ranges, whose ridges are sharp */
        float table;  /* 1 where flat beds of rock make plateaus */
        float rock;   /* about -1 for fine, close valleys to 1 for massive hills */
        float runoff; /* metres of water a year */

        float salt;   /* 1 round the end of a river that never reaches the sea */
        float sand;   /* 1 in a sea of dunes */
        float delta;  /* 1 where a great river has built the land */
        float gravel; /* 1 on a fan */

        float glacial; /* 1 where ice has been */
        float steep;   /* the usual slope of the hillsides, at true relief */
        float varnish; /* about -1 on a fan's fresh washes, to 1 on its old, dark ground */
        float layers;  /* their height */

        float bench;  /* above 0 on uplands, below in the basins between them */
        float folded; /* 1 where beds stand on edge in long ridges */
        float fold;   /* counts those ridges across the range */
        float sunken; /* 1 where the sea has drowned the valleys, 0 where rivers build it out */

        float cliffed; /* about 1 where the sea cuts cliffs, to -1 where it lays beaches */
        float grain;   /* about -1 to 1: soft rock and hard, a few kilometres apart */
        float bed;     /* likewise, in bands along the folds */
        float mottle;  /* and in patches a few hundred metres wide */

        float4 dip; /* down the beds; of length 1 where they rule the land, and else shorter */
    };
    float4 parts[7];
} country;

/* The parts that are needed between the nodes too. */
enum { SURFACE_PARTS = 4 };

enum { CLUE_NOISES = 9 };

/* What the layers and the climate say of one place, with noises of about -0.5 to 0.5. */
typedef struct country_clues {
    float height, relief, summer, moisture;
    float runoff; /* metres a year */
    float noises[CLUE_NOISES];
} country_clues;

country country_from(const country_clues *clues);

/* 1 where there is too little water to carry the silt out of a basin. */
static inline float country_parched(const country *self) {
    const threshold parched = {0.01F, 0.0035F}; /* metres a year */
    return smooth_past(parched, self->runoff);
}

/* Adds the variety that belongs to cells of this level. `luck` is random bits. */
void country_stir(country *self, int level, float calm, uint64_t luck);

/* -1 to 1. Each series has other beds. */
static inline float bed_luck(int bed, uint32_t series) {
    uint32_t bits = (uint32_t)bed * 0x9E3779B9U + series * 0x632BE5ABU;
    bits = (bits ^ bits >> 15) * 0x85EBCA6BU;
    return (float)(int32_t)((bits ^ bits >> 13) * 0xC2B2AE35U) * 0x1p-31F;
}

/* The same, but smooth from one bed to the next. */
static inline float bed_hardness(float beds, uint64_t series) {
    int bed = (int)beds - (beds < 0);
    return mix(bed_luck(bed, (uint32_t)series), bed_luck(bed + 1, (uint32_t)series),
               smoothstep(0, 1, beds - (float)bed));
}

/* -1 to 1, from the nth twelve bits. */
static inline float luck_part(uint64_t luck, int n) {
    return (float)(luck >> 12 * n & 4095) * (2.0F / 4095) - 1;
}

#endif
