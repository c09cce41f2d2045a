/* The first five styles were fitted to some seventy statistics of one 24 km window of SRTM each
 * (slopes, curvatures, grain and drainage, at five scales), and then adjusted by eye. */
#include "core/stages/valleys/country/style.h"

enum {
    ALPINE,   /* the Pyrenees */
    SCOURED,  /* the White Mountains */
    MOORLAND, /* the Scottish Borders */
    WOLD,     /* Thuringia */
    BADLAND,  /* Catalonia */
    CANYON,
    STYLE_COUNT
};

// clang-format off
static const style styles[STYLE_COUNT] = {
    [ALPINE] = {{
        .first = 6.3F, .last = 9.15F, .polished = 11, .grading = 0.89F,
        .broad = 0.024F, .close = 0.37F, .top = 1.3F, .basins = 0.14F,
        .great = 0.0075F, .lesser = 0.056F, .sides = 0.062F, .steepest = 0.72F,
        .concavity = -0.14F, .rounding = 0.17F, .apron = 0.72F, .crests = 0.84F,
        .patchy = 3.3F, .bedded = 0.57F, .cuestas = 0.13F, .edge = 0.7F,
        .trellis = 0.079F, .scarps = 0.35F, .guided = 0.069F, .branching = 0.59F,
        .mottled = 0.36F, .strata = 0.2F, .ribs = 0.5F, .notches = 0.17F,
        .wearing = 0.55F, .bluffs = 0.25F, .floors = 1, .brook_floors = 7.8F}},
    [SCOURED] = {{
        .first = 4.8F, .last = 7.3F, .polished = 9.5F, .grading = 0.69F,
        .broad = 0.062F, .close = 0.16F, .top = 0.9F, .basins = 0.31F,
        .great = 0.024F, .lesser = 0.056F, .sides = 0.079F, .steepest = 0.57F,
        .concavity = -0.23F, .rounding = 0.23F, .apron = 0.27F, .crests = 0.52F,
        .patchy = 1.5F, .bedded = 0.41F, .cuestas = 0.35F, .edge = 0.34F,
        .trellis = 0.28F, .scarps = 0.42F, .guided = 0.18F, .branching = 0.96F,
        .mottled = 0.29F, .strata = 0.24F, .ribs = 0.34F, .notches = 0.047F,
        .wearing = 0.43F, .bluffs = 0.9F, .floors = 1.6F, .brook_floors = 25}},
    [MOORLAND] = {{
        .first = 5.8F, .last = 8.1F, .polished = 9.2F, .grading = 0.69F,
        .broad = 0.052F, .close = 0.2F, .top = 0.9F, .basins = 0.28F,
        .great = 0.0098F, .lesser = 0.034F, .sides = 0.037F, .steepest = 0.6F,
        .concavity = -0.072F, .rounding = 0.13F, .apron = 0.055F, .crests = 0.017F,
        .patchy = 1.6F, .bedded = 1, .cuestas = 0.21F, .edge = 0.53F,
        .trellis = 0.64F, .scarps = 0.03F, .guided = 0.51F, .branching = 0.73F,
        .mottled = 0.28F, .strata = 0.53F, .ribs = 0.35F, .notches = 0.22F,
        .wearing = 0.25F, .bluffs = 1.2F, .floors = 2.1F, .brook_floors = 54}},
    [WOLD] = {{
        .first = 5.85F, .last = 8.6F, .polished = 10, .grading = 0.6F,
        .broad = 0.06F, .close = 0.41F, .top = 0.9F, .basins = 0.3F,
        .great = 0.022F, .lesser = 0.024F, .sides = 0.04F, .steepest = 0.63F,
        .concavity = 0.1F, .rounding = 0.45F, .apron = 0.3F, .crests = 0.27F,
        .patchy = 2, .bedded = 1.8F, .cuestas = 0.22F, .edge = 0.37F,
        .trellis = 0.64F, .scarps = 0.025F, .guided = 0.45F, .branching = 0.64F,
        .mottled = 0.18F, .strata = 0.26F, .ribs = 0.28F, .notches = 0.041F,
        .wearing = 0.55F, .bluffs = 0.95F, .floors = 3.2F, .brook_floors = 64}},
    [BADLAND] = {{
        .first = 5.3F, .last = 9.5F, .polished = 11, .grading = 0.64F,
        .broad = 0.086F, .close = 0.24F, .top = 0.9F, .basins = 0.29F,
        .great = 0.015F, .lesser = 0.028F, .sides = 0.03F, .steepest = 0.66F,
        .concavity = -0.16F, .rounding = 0, .apron = 0, .crests = 0.68F,
        .patchy = 1.8F, .bedded = 1, .cuestas = 0.17F, .edge = 0.35F,
        .trellis = 0.55F, .scarps = 0.34F, .guided = 0.4F, .branching = 0.62F,
        .mottled = 0.047F, .strata = 0.35F, .ribs = 0.25F, .notches = 0.023F,
        .wearing = 0.32F, .bluffs = 0.7F, .floors = 2.3F, .brook_floors = 34}},
    [CANYON] = {{
        .first = 5.5F, .last = 8.6F, .polished = 9.7F, .grading = 0.76F,
        .broad = 0.057F, .close = 0.58F, .top = 0.9F, .basins = 0.3F,
        .great = 0.017F, .lesser = 0.015F, .sides = 0.02F, .steepest = 0.85F,
        .concavity = -0.017F, .rounding = 0.037F, .apron = 0.35F, .crests = 0.23F,
        .patchy = 1.5F, .bedded = 0.2F, .cuestas = 0, .edge = 0.16F,
        .trellis = 0.15F, .scarps = 0, .guided = 0.075F, .branching = 1.1F,
        .mottled = 0.32F, .strata = 0.6F, .ribs = 0.3F, .notches = 0.094F,
        .wearing = 0.31F, .bluffs = 0.33F, .floors = 3.6F, .brook_floors = 45}},
};
// clang-format on

/* Metres of runoff a year, and of relief. */
static const threshold dry_runoff = {0.16F, 0.03F}, high_relief = {250, 700};

static style blend(const country *land, int first_part) {
    float old = 1 - saturate(land->young), ice = old * land->glacial,
          table = (old - ice) * land->table,
          dry = (old - ice - table) * smooth_past(dry_runoff, land->runoff),
          wet = old - ice - table - dry, massive = wet * smoothstep(-0.2F, 0.7F, land->rock),
          high = smooth_past(high_relief, land->relief);
    const float shares[STYLE_COUNT] = {[ALPINE] = 1 - old,
                                       [SCOURED] = (ice + massive) * high,
                                       [MOORLAND] = (ice + massive) * (1 - high),
                                       [WOLD] = wet - massive,
                                       [BADLAND] = dry,
                                       [CANYON] = table};
    style out = {0};
    for (int i = 0; i < STYLE_COUNT; i++)
        for (int part = first_part; part < STYLE_PARTS && shares[i] != 0; part++)
            out.parts[part] += shares[i] * styles[i].parts[part];
    return out;
}

style style_of(const country *land) {
    return blend(land, 0);
}

style style_of_floors(const country *land) {
    return blend(land, STYLE_PARTS - 1);
}
