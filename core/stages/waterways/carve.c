/* Shapes the ground at a point to the lakes and rivers near it. */
#include "core/stages/waterways/stretches.h"

/* Water this little above a lake or the sea is level with it, and needs no banks built. */
#define LEVEL_WITH 0.0005F

/* Of a flood plain over its river. */
#define BANK_HEIGHT (0.003F * PER_KM)

/* A point's place beside a stretch. */
typedef struct bearing {
    float along, across;
    float onward; /* 0 at the start to 1 at the end */
    float beyond; /* past either end */
    float distance;
} bearing;

static inline bearing bearing_from(const stretch *part, vec3 point) {
    float x = (float)(point.x - part->start[0]), y = (float)(point.y - part->start[1]),
          z = (float)(point.z - part->start[2]);
    bearing at = {.along = x * part->along[0] + y * part->along[1] + z * part->along[2],
                  .across = x * part->across[0] + y * part->across[1] + z * part->across[2]};
    float inside = clamp_f(at.along, 0, part->length);
    at.onward = inside / part->length;
    at.beyond = at.along - inside;
    at.distance = sqrtf(at.across * at.across + at.beyond * at.beyond);
    return at;
}

/* Like a sine of this many turns, which must not be negative. */
static float wave(float turns, float *slope) {
    float part = turns - (float)(int)turns - 0.5F;
    *slope = 8 - 32 * fabsf(part);
    return 8 * part * (1 - 2 * fabsf(part));
}

float stretch_swing(const stretch *self, float along, float *slope) {
    float inside = clamp_f(along, 0, self->length), turns = inside * self->loops, quick, slow,
          unused;
    float swing = 0.55F * wave(turns + self->phase, &quick) +
                  0.45F * wave(0.383F * turns + 3 * self->phase, &slow);
    /* Loops come and go, and die away where stretches meet. */
    float size = (FLOOD_PLAIN - 1) * min_f(self->half_widths[0], self->half_widths[1]) *
                 (0.65F + 0.35F * wave(0.117F * turns + 5 * self->phase, &unused));
    size = min_f(size, 0.17F / self->loops);
    size *= smoothstep(0, 3.5F, min_f(inside, self->length - inside) / size);
    *slope = size * self->loops * (0.55F * quick + 0.45F * 0.383F * slow);
    return size * swing;
}

typedef struct lakeside {
    float out; /* in half-widths from the spine */
    float level, relief;
} lakeside;

static lakeside find_lake(const waterways *self, cap_list *near, vec3 point) {
    lakeside found = {LAKE_REACH, 0, 0};
    for (; near->first < near->end && *near->first < self->lake_stretches; near->first++) {
        const stretch *part = &self->stretches[*near->first];
        const bearing at = bearing_from(part, point);
        float out = at.distance / mix(part->half_widths[0], part->half_widths[1], at.onward);
        if (out < found.out)
            found = (lakeside){out, part->levels[0], part->valley};
    }
    return found;
}

/* A bowl that is under water along the spine and dry at the rim; between, the ground's own rises
 * and hollows draw the shore. */
static float shape_lake(const lakeside *lake, float height) {
    float above = height - lake->level, scale = 0.12F * lake->relief,
          uneven = above - 0.3F * lake->relief;
    float bowl = scale * (lake->out - 0.52F + 0.46F * uneven / (fabsf(uneven) + scale));
    bowl += smoothstep(0.4F, 1.3F, lake->out) * max_f(uneven, 0);
    return lake->level + mix(bowl, above, smoothstep(1, LAKE_REACH, lake->out));
}

typedef struct riverside {
    float weight, weighted_level;
    float level;  /* of the nearest water */
    float valley; /* 0 on a flood plain to 1 where valleys end */

    float channel; /* half-widths from the middle of the water */
    float depth;   /* of the channel's bed */
    float wet, watered;
} riverside;

static float channel_distance(const stretch *part, const bearing *at, float plain) {
    if (at->distance >= 2 * plain)
        return at->distance;
    float slope, across = at->across - stretch_swing(part, at->along, &slope);
    return mix(sqrtf(across * across / (1 + slope * slope) + at->beyond * at->beyond), at->distance,
               smoothstep(plain, 2 * plain, at->distance));
}

/* Most of a cell's stretches fail this quick test. */
static inline bool may_reach(const stretch *part, float4 place) {
    float4 offset = place - part->bound;
    offset *= offset;
    return offset[0] + offset[1] + offset[2] < offset[3];
}

static void meet_river(const stretch *part, vec3 point, float footprint, float valley_scale,
                       riverside *found) {
    const bearing at = bearing_from(part, point);
    float half_width = mix(part->half_widths[0], part->half_widths[1], at.onward),
          plain = FLOOD_PLAIN * half_width;
    float out = (at.distance - plain) / part->valley;
    if (out >= 1)
        return;
    float distance = channel_distance(part, &at, plain), channel = distance / half_width;
    /* So steep a weight leaves each channel its own level, with no step between valleys. */
    float nearness = (1 - max_f(out, 0)) / (distance * 1e3F + 1e-6F),
          weight = nearness * nearness * nearness;
    found->weighted_level += weight * mix(part->levels[0], part->levels[1], at.onward);
    found->weight += weight;
    found->valley = min_f(found->valley, max_f(out * valley_scale, 0));
    found->channel = min_f(found->channel, channel);
    found->depth = max_f(found->depth, (0.0003F + 4 * half_width) * (1 - channel * channel));

    float drawn = max_f(half_width, min_f(7 * half_width, 0.6F * footprint));
    found->wet = max_f(found->wet,
                       (min_f(distance + drawn, footprint) - max_f(distance - drawn, -footprint)) /
                           (2 * footprint));
    float green = 1.1F * plain + 2e-4F;
    found->watered = max_f(found->watered,
                           bump(at.distance, 0, green + footprint) * green / (green + footprint));
}

static float shape_valley(const riverside *rivers, const lakeside *lake, float height) {
    float above = height - rivers->level;
    float beside_lake = smoothstep(LAKE_REACH, 1, lake->out) *
                        saturate(1 - fabsf(rivers->level - lake->level) / LEVEL_WITH);
    float needs_banks = saturate(rivers->level / LEVEL_WITH) * (1 - beside_lake);
    /* What is kept of the ground's height over the water: a trace of it even on the flood plain. */
    float rest = 1 - (above > 0 ? rivers->valley : min_f(2.5F * rivers->valley, 1));
    float kept =
        1 - rest * rest * (1 + rivers->valley) * (1 - 0.015F * smoothstep(1, 4, rivers->channel));
    float bank =
        smoothstep(1, 1.3F, rivers->channel) * rest * clamp_f(above, 0, BANK_HEIGHT) * (1 - kept);
    return rivers->level + above * (above > 0 ? kept : mix(1, kept, needs_banks)) + bank -
           rivers->depth;
}

static void carve_point(const waterways *self, cap_list near, vec3 point, float footprint, size_t i,
                        float *height, water_values *water) {

    const lakeside lake = find_lake(self, &near, point);
    float valley_scale = 1;
    if (lake.out < LAKE_REACH) {
        height[i] = shape_lake(&lake, height[i]);
        /* A full valley would open the rim: rivers cross it in gorges. */
        valley_scale = 1 / (0.06F + 0.94F * smoothstep(1, LAKE_REACH, lake.out));
    }
    bool in_lake = lake.out < 1 && height[i] < lake.level;
    const float4 place = {(float)point.x, (float)point.y, (float)point.z, 0};
    riverside rivers = {.valley = 1, .channel = 1e9F};
    for (; near.first < near.end; near.first++)
        if (may_reach(&self->stretches[*near.first], place))
            meet_river(&self->stretches[*near.first], point, footprint, valley_scale, &rivers);
    if (rivers.weight > 0) {
        rivers.level = rivers.weighted_level / rivers.weight;
        height[i] = shape_valley(&rivers, &lake, height[i]);
    }
    water->wet[i] = saturate(rivers.wet);
    water->banks[i] = rivers.watered;
    if (rivers.channel < 1 && !(in_lake && fabsf(rivers.level - lake.level) < 1e-6F)) {
        water->kind[i] = WATER_RIVER;
        water->level[i] = rivers.level;
    } else if (in_lake && height[i] < lake.level) {
        water->kind[i] = WATER_LAKE;
        water->level[i] = lake.level;
        water->wet[i] = 1;
    }
}

void waterways_carve(const waterways *self, const direction_batch *points, double spacing,
                     float *height, water_values *water) {
    if (self->stretch_count == 0)
        return;
    float near[BATCH];
    cap_list lists[BATCH];
    batch_subset nearby;
    cap_index_find(&self->index, points, lists);
    for (size_t i = 0; i < points->count; i++)
        near[i] = lists[i].first < lists[i].end ? 1 : 0;
    if (batch_select(points, near, &nearby) == 0)
        return;
    meander_apply(&self->bends, &nearby.points);
    float footprint = (float)clamp_d(0.7 * spacing, FINEST_SPACING, 0.005);
    for (size_t i = 0; i < nearby.points.count; i++)
        carve_point(self, lists[nearby.source[i]], batch_get(&nearby.points, i), footprint,
                    nearby.source[i], height, water);
}
