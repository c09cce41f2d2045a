#include "core/stages/stamps/spill.h"

/* A lake is held back along the line where its depth is this share of what has been dug. */
#define BAR_DEPTH 0.25F

/* Of a stream too thin for the spacing to show. */
#define USUAL_DEPTH (0.002F * PER_KM)

void spill_bury(float natural, size_t i, field_values *out) {
    float height = out->ground.height[i];
    if (height != natural && (out->water.kind[i] == WATER_NONE || height >= out->water.level[i]))
        dry_out(&out->water, i);
}

/* The bed rises to a bar at the lake's level, and falls beyond it to the dug ground, which it meets
 * at the old shore. */
static void hold_lake(float depth, float dug, size_t i, field_values *out) {
    float across = depth / (BAR_DEPTH * dug), level = out->water.level[i];
    float sunk = smoothstep(0.7F, 0, across) + smoothstep(1, 2, across);
    out->ground.height[i] =
        sunk < 1 ? mix(level, out->ground.height[i], sunk) : out->ground.height[i];
    if (across <= 1 || out->ground.height[i] >= level)
        dry_out(&out->water, i);
}

void spill_contain(float natural, size_t i, field_values *out) {
    water_values *water = &out->water;
    float height = out->ground.height[i], dug = natural - height, depth = water->level[i] - natural;
    if (dug == 0)
        return;
    float kept = saturate(1 - fabsf(dug) / USUAL_DEPTH);
    water->banks[i] *= kept;
    out->paved[i] *= kept;
    if (water->kind[i] == WATER_NONE)
        water->wet[i] *= kept;
    else if (dug > 0 && water->kind[i] == WATER_LAKE)
        hold_lake(depth, dug, i, out);
    else if (fabsf(dug) >= depth)
        dry_out(water, i);
    else if (dug > 0)
        water->level[i] = height + (depth - dug);
}
