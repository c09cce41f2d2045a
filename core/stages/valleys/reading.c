#include "core/stages/valleys/reading.h"

/* A level fades in as its cells grow from the first of these many spacings to the second. */
#define FADING_FROM 1.05F
#define FADED_IN 1.17F

/* This level draws the coasts of a whole planet's map, and is too gentle to alias, so it comes in
 * as if it were so much coarser. */
enum { COAST_LEVEL = 2 };
#define COAST_HASTE 1.39F

static float fading_cell(int level) {
    return cell_metres(level) * (level == COAST_LEVEL ? COAST_HASTE : 1);
}

float level_at(double spacing) {
    float metres = EARTH_RADIUS * (float)min_d(spacing, 1);
    int level = 0;
    while (level < FINEST_LEVEL && fading_cell(level + 1) > FADED_IN * metres)
        level++;
    if (level == FINEST_LEVEL)
        return FINEST_LEVEL;
    return (float)level +
           saturate((fading_cell(level + 1) / metres - FADING_FROM) / (FADED_IN - FADING_FROM));
}

static float distance_to_edge(float4 from, float4 to) {
    float4 along = to - from,
           nearest = from + along * saturate(-dot3(from, along) / dot3(along, along));
    return sqrtf(dot3(nearest, nearest));
}

static void meet_stream(const node *stream, float distance, float footprint, reading *out) {
    float width = stream->channel_width;
    if (distance - width < out->bank) {
        out->bank = distance - width;
        out->flow = stream->flow;
    }
    /* Great rivers that are thinner than a sample are drawn wider than life, as on a printed map.
     */
    float drawn =
        max_f(width, min_f(width * (1 + 6 * smoothstep(15, 120, width)), 0.6F * footprint));
    out->drawn = max_f(out->drawn,
                       (min_f(distance + drawn, footprint) - max_f(distance - drawn, -footprint)) /
                           (2 * footprint));
}

static void find_streams(const triangle *at, const float4 offsets[3], float footprint,
                         reading *out) {
    for (int i = 0; i < 3; i++) {
        const node *corner = at->corners[i];
        if (!corner->stream)
            continue;
        int toward = i;
        for (int other = 0; other < 3; other++)
            toward = corner->receiver == at->corners[other]->index ? other : toward;
        float distance = toward == i ? sqrtf(dot3(offsets[i], offsets[i]))
                                     : distance_to_edge(offsets[i], offsets[toward]);
        out->plain = min_f(out->plain, distance / corner->floor_width);
        if (corner->channel_width > 0)
            meet_stream(corner, distance, footprint, out);
    }
}

static void find_slope(const valley_mesh *self, const triangle *at, const float4 offsets[3],
                       vec3 direction, reading *out) {
    float heights[3];
    for (int i = 0; i < 3; i++)
        heights[i] = at->corners[i]->height + at->corners[i]->lift;
    float4 first = offsets[1] - offsets[0], second = offsets[2] - offsets[0];
    float ff = dot3(first, first), ss = dot3(second, second), fs = dot3(first, second);
    float rise = heights[1] - heights[0], other = heights[2] - heights[0];
    float4 gradient = (first * (ss * rise - fs * other) + second * (ff * other - fs * rise)) /
                      (max_f(ff * ss - fs * fs, 1e-12F) * self->calm[at->corners[0]->level]);
    out->slope = sqrtf(dot3(gradient, gradient));
    out->northward = -gradient[1] / sqrtf(1.01F - (float)(direction.y * direction.y));
}

static reading read_level(valley_mesh *self, vec3 direction, int level, float footprint) {
    const triangle at = mesh_locate(self, direction, level);
    reading out = {.pool = -INFINITY};
    float4 offsets[3];
    /* From the first corner, so that level water is exactly level. */
    float base = at.corners[0]->height, nearest = INFINITY, depth = 0;
    for (int i = 0; i < 3; i++) {
        const node *corner = at.corners[i];
        float share = at.shares[i];
        offsets[i] = offset_between(direction, corner->place);
        out.surface += share * (corner->height - base + corner->lift);
        depth += share * corner->depth;
        out.pool = corner->depth > 0 ? max_f(out.pool, corner->height) : out.pool;
        out.pan |= corner->pan;
        out.bank += share * corner->bank;
        out.apart +=
            share * (corner->channel_width > 0 ? min_f(corner->bank, -corner->channel_width)
                                               : corner->bank);
        out.flow = corner->bank < nearest ? corner->bank_flow : out.flow;
        nearest = min_f(nearest, corner->bank);
        out.plain += share * corner->plain;
        out.raised += share * corner->raised;
        out.rugged += share * corner->rugged;
        for (size_t part = 0; part < SURFACE_PARTS; part++)
            out.land.parts[part] += share * corner->land.parts[part];
        out.land.gravel += share * corner->stony;
    }
    out.surface += base;
    out.ground = out.surface - depth;
    out.drawn = saturate(0.5F - out.bank / (2 * footprint)) * saturate(-nearest / footprint);
    find_streams(&at, offsets, footprint, &out);
    find_slope(self, &at, offsets, direction, &out);
    return out;
}

reading mesh_read(valley_mesh *self, vec3 direction, double spacing) {
    float level = max_f(level_at(spacing), 0), finer = level - (float)(int)level;
    float footprint = EARTH_RADIUS * (float)clamp_d(0.7 * spacing, FINEST_SPACING, 0.005);
    reading out = read_level(self, direction, (int)level, footprint);
    if (finer == 0)
        return out;
    const reading fine = read_level(self, direction, (int)level + 1, footprint);
    out.surface = mix(out.surface, fine.surface, finer);
    out.ground = mix(out.ground, fine.ground, finer);
    out.pool = max_f(out.pool, fine.pool);
    out.pan |= fine.pan;
    out.bank = mix(out.bank, fine.bank, finer);
    out.apart = mix(out.apart, fine.apart, finer);
    out.flow = finer < 0.5F ? out.flow : fine.flow;
    out.drawn = mix(out.drawn, fine.drawn, finer);
    out.raised = mix(out.raised, fine.raised, finer);
    out.plain = mix(out.plain, fine.plain, finer);
    out.slope = mix(out.slope, fine.slope, finer);
    out.northward = mix(out.northward, fine.northward, finer);
    out.rugged = mix(out.rugged, fine.rugged, finer);
    for (size_t part = 0; part < SURFACE_PARTS; part++)
        out.land.parts[part] = mix4(out.land.parts[part], fine.land.parts[part], finer);
    return out;
}
