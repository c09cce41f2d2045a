/* Shapes the ground at a point to the lakes and rivers near it. */
#include "core/foundations/kernel/wide.h"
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

static inline void project(const stretch *part, vec3 point, float *along, float *across) {
    float x = (float)(point.x - part->start[0]), y = (float)(point.y - part->start[1]),
          z = (float)(point.z - part->start[2]);
    *along = x * part->along[0] + y * part->along[1] + z * part->along[2];
    *across = x * part->across[0] + y * part->across[1] + z * part->across[2];
}

static inline bearing bearing_of(float along, float across, float length) {
    float inside = clamp_f(along, 0, length), beyond = along - inside;
    return (bearing){along, across, inside / length, beyond,
                     sqrtf(across * across + beyond * beyond)};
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
        float along, across;
        project(part, point, &along, &across);
        const bearing at = bearing_of(along, across, part->length);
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

/* What a river does to a point, or all the rivers that reach it. */
typedef struct riverside {
    float weight[BATCH], weighted_level[BATCH]; /* their ratio is the nearest water's level */
    float valley[BATCH];                        /* 0 on a flood plain to 1 where valleys end */
    float channel[BATCH];                       /* half-widths from the middle of the water */
    float depth[BATCH];                         /* of the channel's bed */
    float wet[BATCH], watered[BATCH];
} riverside;

#define NO_CHANNEL 1e9F

/* The points that are near any stretch, in the meander's layout. */
typedef struct carving {
    batch_subset nearby;
    float footprint;
    float height[BATCH];
    float lake_out[BATCH], lake_level[BATCH]; /* as in a lakeside */
    float valley_scale[BATCH];
    bool in_lake[BATCH];
    riverside rivers;
} carving;

/* Pairs of a point and a river's stretch, side by side so that they are worked out as vectors. */
typedef struct meetings {
    uint32_t point[BATCH], stretch[BATCH];
} meetings;

/* Where each pair's point lies in its stretch's valley. */
typedef struct valley_places {
    float out[BATCH];                      /* 0 at the flood plain's edge, 1 at the valley's */
    float to_line[BATCH], to_water[BATCH]; /* from the stretch, and from the middle of its loops */
    float half_width[BATCH], level[BATCH], valley_scale[BATCH];
} valley_places;

static float channel_distance(const stretch *part, bearing at, float plain) {
    float slope, across = at.across - stretch_swing(part, at.along, &slope);
    return mix(sqrtf(across * across / (1 + slope * slope) + at.beyond * at.beyond), at.distance,
               smoothstep(plain, 2 * plain, at.distance));
}

static void place_in_valleys(const waterways *self, const carving *work, const meetings *met,
                             size_t count, valley_places *restrict out) {
    float along[BATCH], across[BATCH], length[BATCH], valley[BATCH], half_widths[2][BATCH],
        levels[2][BATCH];
    for (size_t i = 0; i < count; i++) {
        const stretch *part = &self->stretches[met->stretch[i]];
        project(part, batch_get(&work->nearby.points, met->point[i]), &along[i], &across[i]);
        length[i] = part->length;
        valley[i] = part->valley;
        for (int end = 0; end < 2; end++) {
            half_widths[end][i] = part->half_widths[end];
            levels[end][i] = part->levels[end];
        }
        out->valley_scale[i] = work->valley_scale[met->point[i]];
    }
    for (size_t i = 0; i < count; i++) {
        const bearing at = bearing_of(along[i], across[i], length[i]);
        out->half_width[i] = mix(half_widths[0][i], half_widths[1][i], at.onward);
        out->level[i] = mix(levels[0][i], levels[1][i], at.onward);
        out->out[i] = (at.distance - FLOOD_PLAIN * out->half_width[i]) / valley[i];
        out->to_line[i] = out->to_water[i] = at.distance;
    }
    for (size_t i = 0; i < count; i++) {
        float plain = FLOOD_PLAIN * out->half_width[i];
        if (out->to_line[i] < 2 * plain)
            out->to_water[i] = channel_distance(&self->stretches[met->stretch[i]],
                                                bearing_of(along[i], across[i], length[i]), plain);
    }
}

/* Beyond its valley, a river's values are those that change nothing. */
static void weigh_rivers(const valley_places *at, size_t count, float footprint,
                         riverside *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float half_width = at->half_width[i], distance = at->to_water[i],
              channel = distance / half_width;
        /* So steep a weight leaves each channel its own level, with no step between valleys. */
        float nearness = (1 - max_f(at->out[i], 0)) / (distance * 1e3F + 1e-6F);
        float drawn = max_f(half_width, min_f(7 * half_width, 0.6F * footprint));
        float green = 1.1F * (FLOOD_PLAIN * half_width) + 2e-4F;
        float valley = max_f(at->out[i] * at->valley_scale[i], 0),
              depth = (0.0003F + 4 * half_width) * (1 - channel * channel),
              wet = (min_f(distance + drawn, footprint) - max_f(distance - drawn, -footprint)) /
                    (2 * footprint),
              watered = bump(at->to_line[i], 0, green + footprint) * green / (green + footprint);
        bool beyond = at->out[i] >= 1;
        out->weight[i] = beyond ? 0 : nearness * nearness * nearness;
        out->weighted_level[i] = out->weight[i] * at->level[i];
        out->valley[i] = beyond ? 1 : valley;
        out->channel[i] = beyond ? NO_CHANNEL : channel;
        out->depth[i] = beyond ? 0 : depth;
        out->wet[i] = beyond ? 0 : wet;
        out->watered[i] = beyond ? 0 : watered;
    }
}

/* Adds the pairs to their points' totals, in order. */
static void meet_rivers(const waterways *self, const meetings *met, size_t count, carving *work) {
    valley_places places;
    riverside own, *all = &work->rivers;
    place_in_valleys(self, work, met, count, &places);
    weigh_rivers(&places, count, work->footprint, &own);
    for (size_t i = 0; i < count; i++) {
        size_t at = met->point[i];
        all->weight[at] += own.weight[i];
        all->weighted_level[at] += own.weighted_level[i];
        all->valley[at] = min_f(all->valley[at], own.valley[i]);
        all->channel[at] = min_f(all->channel[at], own.channel[i]);
        all->depth[at] = max_f(all->depth[at], own.depth[i]);
        all->wet[at] = max_f(all->wet[at], own.wet[i]);
        all->watered[at] = max_f(all->watered[at], own.watered[i]);
    }
}

static void meet_lake(const waterways *self, cap_list *near, size_t i, carving *work) {
    const lakeside lake = find_lake(self, near, batch_get(&work->nearby.points, i));
    work->lake_out[i] = lake.out;
    work->lake_level[i] = lake.level;
    work->valley_scale[i] = 1;
    if (lake.out < LAKE_REACH) {
        work->height[i] = shape_lake(&lake, work->height[i]);
        /* A full valley would open the rim: rivers cross it in gorges. */
        work->valley_scale[i] = 1 / (0.06F + 0.94F * smoothstep(1, LAKE_REACH, lake.out));
    }
    work->in_lake[i] = lake.out < 1 && work->height[i] < lake.level;
}

/* Most of a cell's stretches fail this quick test. */
static inline bool may_reach(const stretch *part, float4 place) {
    float4 offset = place - part->bound;
    offset *= offset;
    return offset[0] + offset[1] + offset[2] < offset[3];
}

static void meet_waters(const waterways *self, const cap_list *lists, carving *work) {
    enum { AT_ONCE = 32 };
    const direction_batch *points = &work->nearby.points;
    const stretch *stretches = self->stretches;
    meetings met;
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++) {
        cap_list near = lists[work->nearby.source[i]];
        meet_lake(self, &near, i, work);
        const float4 place = {(float)points->x[i], (float)points->y[i], (float)points->z[i], 0};
        while (near.first < near.end) {
            size_t tested = min_size((size_t)(near.end - near.first), AT_ONCE);
            uint32_t passed = 0;
            for (size_t k = tested; k-- > 0;)
                passed = 2 * passed + may_reach(&stretches[near.first[k]], place);
            for (; passed; passed &= passed - 1, count++) {
                met.point[count] = (uint32_t)i;
                met.stretch[count] = near.first[__builtin_ctz(passed)];
            }
            near.first += tested;
            if (count > BATCH - AT_ONCE) {
                meet_rivers(self, &met, count, work);
                count = 0;
            }
        }
    }
    if (count > 0)
        meet_rivers(self, &met, count, work);
}

static inline float shape_valley(const carving *work, size_t i, float level) {
    float above = work->height[i] - level, valley = work->rivers.valley[i],
          channel = work->rivers.channel[i];
    float beside_lake = smoothstep(LAKE_REACH, 1, work->lake_out[i]) *
                        saturate(1 - fabsf(level - work->lake_level[i]) / LEVEL_WITH);
    float needs_banks = saturate(level / LEVEL_WITH) * (1 - beside_lake);
    /* What is kept of the ground's height over the water: a trace of it even on the flood plain. */
    float rest = 1 - (above > 0 ? valley : min_f(2.5F * valley, 1));
    float kept = 1 - rest * rest * (1 + valley) * (1 - 0.015F * smoothstep(1, 4, channel));
    float bank = smoothstep(1, 1.3F, channel) * rest * clamp_f(above, 0, BANK_HEIGHT) * (1 - kept);
    return level + above * (above > 0 ? kept : mix(1, kept, needs_banks)) + bank -
           work->rivers.depth[i];
}

static void carve(const waterways *self, const cap_list *lists, carving *restrict work,
                  float *restrict height, water_values *restrict water) {
    riverside *rivers = &work->rivers;
    size_t count = work->nearby.points.count;
    memset(rivers, 0, sizeof *rivers);
    for (size_t i = 0; i < count; i++) {
        work->height[i] = height[work->nearby.source[i]];
        rivers->valley[i] = 1;
        rivers->channel[i] = NO_CHANNEL;
    }
    meet_waters(self, lists, work);
    float levels[BATCH];
    for (size_t i = 0; i < count; i++) {
        bool reached = rivers->weight[i] > 0;
        levels[i] = rivers->weighted_level[i] / (reached ? rivers->weight[i] : 1);
        float shaped = shape_valley(work, i, levels[i]);
        work->height[i] = reached ? shaped : work->height[i];
        rivers->wet[i] = saturate(rivers->wet[i]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = work->nearby.source[i];
        height[at] = work->height[i];
        water->wet[at] = rivers->wet[i];
        water->banks[at] = rivers->watered[i];
        if (rivers->channel[i] < 1 &&
            !(work->in_lake[i] && fabsf(levels[i] - work->lake_level[i]) < 1e-6F)) {
            water->kind[at] = WATER_RIVER;
            water->level[at] = levels[i];
        } else if (work->in_lake[i] && height[at] < work->lake_level[i]) {
            water->kind[at] = WATER_LAKE;
            water->level[at] = work->lake_level[i];
            water->wet[at] = 1;
        }
    }
}
BUILD_WIDE(carve,
           (const waterways *self, const cap_list *lists, carving *restrict work,
            float *restrict height, water_values *restrict water),
           (self, lists, work, height, water))

void waterways_carve(const waterways *self, const direction_batch *points, double spacing,
                     float *height, water_values *water) {
    if (self->stretch_count == 0)
        return;
    cap_list lists[BATCH];
    carving work;
    cap_index_find(&self->index, points, lists);
    size_t count = 0;
    for (size_t i = 0; i < points->count; i++)
        if (lists[i].first < lists[i].end) {
            batch_set(&work.nearby.points, count, batch_get(points, i));
            work.nearby.source[count++] = (uint16_t)i;
        }
    if (count == 0)
        return;
    batch_seal(&work.nearby.points, count);
    meander_apply(&self->bends, &work.nearby.points);
    work.footprint = stream_footprint(spacing);
    WIDE(self->index.kernel, carve)(self, lists, &work, height, water);
}
