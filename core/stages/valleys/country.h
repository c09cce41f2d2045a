/* The character of the land at a place. Heights and lengths in this folder are metres on a planet
 * of Earth's size, with its true relief. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_H
#define CORE_STAGES_VALLEYS_COUNTRY_H

#include "core/foundations/base/color.h"
#include "core/stages/values/values.h"

#define EARTH_RADIUS 6371000.0F

/* Metres in a normalised height of 1. */
#define TRUE_RELIEF (1000 / PER_KM)

/* Interpolated from each level of the mesh to the next, and stirred on the way. */
typedef union country {
    struct {
        float layers; /* their height */
        float swell;  /* rises and hollows that are too small for them */
        float relief; /* from the great valleys' floors to the ridges */
        float bench;  /* above 0 on uplands, below in the basins between them */

        float young;  /* 1 in rising ranges, whose ridges are sharp */
        float table;  /* 1 where flat beds of rock make plateaus */
        float rock;   /* about -1 for fine, close valleys to 1 for massive hills */
        float runoff; /* metres of water a year */

        float glacial; /* 1 where ice has been */
        float folded;  /* 1 where beds stand on edge in long ridges */
        float fold;    /* counts those ridges across the range */
        float sunken;  /* 1 where the sea has drowned the valleys, 0 where rivers build it out */

        float salt;    /* 1 round the end of a river that never reaches the sea */
        float sand;    /* 1 in a sea of dunes */
        float delta;   /* 1 where a great river has built the land */
        float cliffed; /* about 1 where the sea cuts cliffs, to -1 where it lays beaches */

        float grain;  /* about -1 to 1: soft rock and hard, a few kilometres apart */
        float steep;  /* the usual slope of the hillsides, at true relief */
        float inland; /* 1 where there is land although the layers are below the sea */
        float broad;  /* the layers' height, less the detail that is kept */
    };
    float4 parts[5];
} country;

/* What the layers and the climate say of one place, with noises of about -0.5 to 0.5. */
typedef struct country_clues {
    float height, relief, summer, moisture;
    float runoff; /* metres a year */
    float noises[6];
} country_clues;

country country_from(const country_clues *clues);

/* Adds the variety that belongs to cells of this level. `luck` is random bits. */
void country_stir(country *self, int level, float calm, uint64_t luck);

/* What erosion needs to know of a place, at one level. */
typedef struct erosion_rules {
    float top;      /* the old surface that valleys are cut into */
    float approach; /* the share of the way up to it that one link of a new stream climbs */
    float lasting;  /* metres that such a link climbs besides */
    float steepest; /* slope */
    float carving;  /* 1 while new valleys form, 0 on the scale of one hillside */
    float silting;  /* 1 where streams spread their load, and stand above the ground beside them */
    float approaches, lastings; /* the sums of each over the levels that are still to carve */
} erosion_rules;

erosion_rules country_rules(const country *self, int level);

/* 0 where soil rounds the hillsides, to 1 where they are bare ribs and rills. */
float country_roughness(const country *self);

/* Of a stream with this catchment in square metres, and this flow in cubic metres a second. */
float valley_floor_half_width(const country *self, float area);
float channel_half_width(float flow);

/* -1 to 1, from the nth twelve bits. */
static inline float luck_part(uint64_t luck, int n) {
    return (float)(luck >> 12 * n & 4095) * (2.0F / 4095) - 1;
}

#endif
