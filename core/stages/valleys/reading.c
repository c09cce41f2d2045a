/* Finds each point's triangle, copies its corners out, and blends them for many points at once. */
#include "core/stages/valleys/reading.h"

#include "core/foundations/base/ramps.h"
#include "core/foundations/kernel/wide.h"
#include "core/stages/valleys/mesh/channel.h"

/* The points whose corners are held at a time, so that they stay in the L1 cache. */
enum { RUN = 32 };

/* Half-widths of a channel, in metres. Between these, rivers that are thinner than a sample come to
 * be drawn so many times as wide, as on a printed map. */
#define SMALL_RIVER 15.0F
#define GREAT_RIVER 120.0F
#define WIDENING 7.0F

typedef struct corner_run {
    _Alignas(64) float share[RUN];
    float east[RUN], north[RUN];
    float toward[RUN]; /* 1 if it drains to the next corner, -1 if to the one before, or else 0 */
    /* As in a node. */
    float height[RUN], lift[RUN], depth[RUN], pan[RUN], bank[RUN], bank_flow[RUN], flow[RUN];
    float floor_width[RUN], channel_width[RUN], plain[RUN], raised[RUN], rugged[RUN], stony[RUN];
} corner_run;

typedef struct triangle_run {
    corner_run corners[3];
    float4 lands[SURFACE_PARTS][RUN]; /* already blended */
} triangle_run;

typedef struct read_job {
    valley_mesh *mesh;
    const direction_batch *points;
    const float *wanted;
    int level;
    float finer; /* the share of the next level */
    float footprint;
    size_t first; /* of the run */
    triangle_run found[2];
} read_job;

static inline void copy_corners(const triangle *from, size_t i, triangle_run *restrict out) {
#pragma GCC unroll 3
    for (int number = 0; number < 3; number++) {
        const node *each = from->corners[number];
        corner_run *to = &out->corners[number];
        to->share[i] = from->shares[number];
        to->east[i] = from->east[number];
        to->north[i] = from->north[number];
        to->toward[i] = (float)((each->receiver == from->corners[(number + 1) % 3]->index) -
                                (each->receiver == from->corners[(number + 2) % 3]->index));
        to->height[i] = each->height;
        to->lift[i] = each->lift;
        to->depth[i] = each->depth;
        to->pan[i] = each->pan;
        to->bank[i] = each->bank;
        to->bank_flow[i] = each->bank_flow;
        to->flow[i] = each->flow;
        to->floor_width[i] = each->floor_width;
        to->channel_width[i] = each->channel_width;
        to->plain[i] = each->plain;
        to->raised[i] = each->raised;
        to->rugged[i] = each->rugged;
        to->stony[i] = each->stony;
    }
    for (size_t part = 0; part < SURFACE_PARTS; part++)
        out->lands[part][i] = from->shares[0] * from->corners[0]->land.parts[part] +
                              from->shares[1] * from->corners[1]->land.parts[part] +
                              from->shares[2] * from->corners[2]->land.parts[part];
}

static bool find_triangles(valley_mesh *mesh, void *data, size_t number) {
    read_job *job = data;
    size_t at = job->first + number;
    for (int finer = 0; job->wanted[at] > 0 && finer <= (job->finer > 0); finer++) {
        triangle found;
        mesh_locate(mesh, batch_get(job->points, at), job->level + finer, &found);
        copy_corners(&found, number, &job->found[finer]);
    }
    return true;
}

#define BLEND(member) \
    (a->share[i] * a->member[i] + b->share[i] * b->member[i] + c->share[i] * c->member[i])

static inline float from_water(const corner_run *corner, size_t i) {
    float bank = corner->bank[i], width = corner->channel_width[i];
    return corner->share[i] * (width > 0 ? min_f(bank, -width) : bank);
}

static inline float pool_at(const corner_run *corner, size_t i) {
    float height = corner->height[i];
    return corner->depth[i] > 0 ? height : NO_POOL;
}

static inline void blend_corners(const triangle_run *restrict from, float footprint, size_t first,
                                 readings *restrict out) {
    const corner_run *a = &from->corners[0], *b = &from->corners[1], *c = &from->corners[2];
    for (size_t i = 0, at = first; i < RUN; i++, at++) {
        /* From the first corner, so that level water is exactly level. */
        out->surface[at] =
            a->height[i] + (b->share[i] * (b->height[i] - a->height[i]) +
                            c->share[i] * (c->height[i] - a->height[i]) + BLEND(lift));
        out->ground[at] = out->surface[at] - BLEND(depth);
        out->pool[at] = max_f(pool_at(a, i), max_f(pool_at(b, i), pool_at(c, i)));
        out->pan[at] = max_f(a->pan[i], max_f(b->pan[i], c->pan[i]));
        out->bank[at] = BLEND(bank);
        out->apart[at] = from_water(a, i) + from_water(b, i) + from_water(c, i);
        float nearest = min_f(a->bank[i], min_f(b->bank[i], c->bank[i]));
        const float flows[] = {a->bank_flow[i], b->bank_flow[i], c->bank_flow[i]};
        float flow = b->bank[i] == nearest ? flows[1] : flows[2];
        out->flow[at] = a->bank[i] == nearest ? flows[0] : flow;
        out->drawn[at] =
            ramp_up(footprint, -footprint, out->bank[at]) * ramp_up(0, -footprint, nearest);
        out->plain[at] = BLEND(plain);
        out->raised[at] = BLEND(raised);
        out->rugged[at] = BLEND(rugged);
        out->land.gravel[at] += BLEND(stony);
    }
}

static inline void spread_lands(const triangle_run *restrict from, size_t first,
                                readings *restrict out) {
#define SPREAD(member)                                                                         \
    out->land.member[first + i] = lands[offsetof(country, member) / sizeof(float4) * 4 * RUN + \
                                        4 * i + offsetof(country, member) / sizeof(float) % 4]
    const float *lands = (const float *)from->lands;
    for (size_t i = 0; i < RUN; i++) {
        SPREAD(swell), SPREAD(relief), SPREAD(broad), SPREAD(inland);
        SPREAD(young), SPREAD(table), SPREAD(rock), SPREAD(runoff);
        SPREAD(salt), SPREAD(sand), SPREAD(delta), SPREAD(gravel);
        SPREAD(glacial), SPREAD(steep), SPREAD(varnish);
    }
#undef SPREAD
    _Static_assert(sizeof out->land <= SURFACE_PARTS * sizeof(float4[BATCH]), "lands has them all");
}

/* Measures from the stream at a corner, which may run along an edge to one of the others. */
static inline void meet_stream(const corner_run *restrict own, const corner_run *restrict next,
                               const corner_run *restrict before, float footprint, size_t first,
                               readings *restrict out) {
    for (size_t i = 0, at = first; i < RUN; i++, at++) {
        float east = own->east[i], north = own->north[i], to_next = unit_clamp(own->toward[i]),
              to_before = unit_clamp(-own->toward[i]);
        float along_east = to_next * (next->east[i] - east) + to_before * (before->east[i] - east),
              along_north =
                  to_next * (next->north[i] - north) + to_before * (before->north[i] - north);
        float share = unit_clamp(-(east * along_east + north * along_north) /
                                 (along_east * along_east + along_north * along_north + 1e-20F));
        east += share * along_east;
        north += share * along_north;
        float distance = sqrtf(east * east + north * north), width = own->channel_width[i];
        /* Only a stream has a floor or a channel, so the others are as good as infinitely far. */
        out->plain[at] = min_f(out->plain[at], (distance + 1e-6F) / (own->floor_width[i] + 1e-20F));
        float bank = width > 0 ? distance - width : INFINITY, flow = own->flow[i],
              other = out->flow[at];
        out->flow[at] = bank < out->bank[at] ? flow : other;
        out->bank[at] = min_f(out->bank[at], bank);
        float drawn =
            max_f(width, min_f(width * mix(1, WIDENING, ease_up(SMALL_RIVER, GREAT_RIVER, width)),
                               0.6F * footprint));
        out->drawn[at] = max_f(out->drawn[at], (min_f(distance + drawn, footprint) -
                                                max_f(distance - drawn, -footprint)) *
                                                   (0.5F / footprint));
    }
}

static inline void find_slopes(const triangle_run *restrict from, float calm, size_t first,
                               readings *restrict out) {
    const corner_run *a = &from->corners[0], *b = &from->corners[1], *c = &from->corners[2];
    for (size_t i = 0; i < RUN; i++) {
        float base = a->height[i] + a->lift[i], rise = b->height[i] + b->lift[i] - base,
              other = c->height[i] + c->lift[i] - base;
        float b_east = b->east[i] - a->east[i], b_north = b->north[i] - a->north[i],
              c_east = c->east[i] - a->east[i], c_north = c->north[i] - a->north[i];
        float per_area = 1 / (calm * max_f(b_east * c_north - b_north * c_east, 1e-6F));
        float east = (rise * c_north - other * b_north) * per_area,
              north = (other * b_east - rise * c_east) * per_area;
        out->slope[first + i] = sqrtf(east * east + north * north);
        out->northward[first + i] = -north;
    }
}

static void read_level(const read_job *job, int finer, readings *restrict out) {
    const triangle_run *from = &job->found[finer];
    spread_lands(from, job->first, out);
    blend_corners(from, job->footprint, job->first, out);
    for (int i = 0; i < 3; i++)
        meet_stream(&from->corners[i], &from->corners[(i + 1) % 3], &from->corners[(i + 2) % 3],
                    job->footprint, job->first, out);
    find_slopes(from, job->mesh->calm[job->level + finer], job->first, out);
}
BUILD_WIDE(read_level, (const read_job *job, int finer, readings *restrict out), (job, finer, out))

static void fade_in(readings *restrict fine, float share, size_t count, readings *restrict out) {
    for (size_t i = 0; i < count; i++) {
        out->pool[i] = fine->pool[i] = max_f(out->pool[i], fine->pool[i]);
        out->pan[i] = fine->pan[i] = max_f(out->pan[i], fine->pan[i]);
    }
    memcpy(share < 0.5F ? fine->flow : out->flow, share < 0.5F ? out->flow : fine->flow,
           count * sizeof *out->flow);
    for (size_t member = 0; member < sizeof *out / sizeof(float); member += BATCH) {
        float *to = (float *)out + member;
        const float *from = (const float *)fine + member;
        for (size_t i = 0; i < count; i++)
            to[i] = mix(to[i], from[i], share);
    }
}
BUILD_WIDE(fade_in, (readings *restrict fine, float share, size_t count, readings *restrict out),
           (fine, share, count, out))

void mesh_read(valley_mesh *self, const noise_kernel *kernel, const direction_batch *points,
               const float *wanted, double spacing, readings *out) {
    float level = level_at(spacing);
    read_job job = {.mesh = self,
                    .points = points,
                    .wanted = wanted,
                    .level = (int)level,
                    .finer = level - (float)(int)level,
                    .footprint = EARTH_RADIUS * stream_footprint(spacing)};
    readings fine;
    for (; job.first < points->count; job.first += RUN) {
        mesh_take_steps(self, min_size(RUN, points->count - job.first), find_triangles, &job);
        WIDE(kernel, read_level)(&job, 0, out);
        if (job.finer > 0)
            WIDE(kernel, read_level)(&job, 1, &fine);
    }
    if (job.finer > 0)
        WIDE(kernel, fade_in)(&fine, job.finer, points->count, out);
}
