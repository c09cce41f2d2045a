/* A stream wanders at every level until its edges are a meander long. Then, where its valley leaves
 * room, one level lays a zigzag, the next swells it, two round its shoulders and the rest smooth
 * it. */
#include "core/stages/valleys/mesh/birth.h"

/* Of an edge, across it. */
#define WANDER 0.26F
#define LEAST_WANDERING 0.75F

/* Of an edge: how far a stream's nodes slip downstream, which makes its tributaries join at a
 * slant. */
#define SWEEP 0.1F

/* In half-widths of the channel: edges shorter than this start to meander. */
#define MEANDER_LENGTH 30.0F

/* Half-widths in metres. A narrower channel than the first needs as much floor to meander on. */
#define BROOK_WIDTH 4
static const threshold entrenching_width = {3, 10};

enum { ZIGZAG = 1, SWELL, ROUND, POLISH };

static uint8_t next_bends(const node *stream) {
    bool starts = cell_metres(stream->level) < MEANDER_LENGTH * stream->channel_width ||
                  stream->level + 1 >= CARVED_LEVELS;
    return stream->bends || starts ? stream->bends + 1 : 0;
}

/* 0 to 1. A river can keep its loops as it cuts down into a plateau. */
static float meandering(const node *stream) {
    float room = smoothstep(3, 12, stream->floor_width / max_f(stream->channel_width, BROOK_WIDTH));
    float sunk = 0.8F * stream->land.table * smooth_past(entrenching_width, stream->channel_width);
    return stream->drowned > 0 ? 0.2F
                               : max_f(room, sunk) * saturate(1.1F - 0.3F * stream->land.grain -
                                                              0.25F * stream->land.delta);
}

/* Where nothing cuts it down again, a stream that slipped would be left on a ridge. */
static float sweep(const node *stream) {
    return SWEEP * (1 - stream->silting);
}

/* 0 to 1. Bends that are much smaller than a hillside would break it into lumps. */
static float wandering(const node *stream) {
    return channelled(stream, 0.8F * stream->area) *
           mix(LEAST_WANDERING, 1, channelled(stream, 0.4F * cell_area(stream->level)));
}

/* -1 to 1, and seldom near 0. */
static float sway(uint64_t luck) {
    float even = luck_part(luck, 0);
    return even * (2 - fabsf(even));
}

float4 bend_child(const valley_mesh *self, node *made) {
    const node *parent = &self->pool[made->parents[0]];
    float4 up = offset_between(parent, &self->pool[parent->feeder]),
           down = offset_between(parent, &self->pool[parent->receiver]);
    float4 inward = up + down, left = leftward(parent->place, down - up);
    uint64_t luck = second_luck(made);
    made->bends = next_bends(parent);
    switch (made->bends) {
    case 0:
        return mix(0.125F, 0.07F, wandering(parent)) * inward +
               0.22F * WANDER * wandering(parent) * sway(luck) * left +
               sweep(parent) * 0.5F * (down - up);
    case ZIGZAG:
        return 0.08F * (1 - meandering(parent)) * inward -
               meandering(parent) * (0.15F + 0.12F * luck_part(luck, 0)) * left +
               0.05F * luck_part(luck, 1) * (down - up);
    case SWELL:
        return mix(0.1F, -0.13F + 0.14F * luck_part(luck, 0), meandering(parent)) * inward;
    case ROUND:
        return mix(0.11F, 0.05F, meandering(parent)) * inward;
    default:
        return 0.14F * inward;
    }
}

/* From the stream's nodes beyond each end of the edge, to those ends. */
static float4 outward(valley_mesh *self, const edge *on) {
    float4 out = {0};
    if (on->high->feeder)
        out += offset_between(born(self, &self->pool[on->high->feeder]), on->high) - on->along;
    if (on->low->stream && on->low->feeder == on->high->index)
        out += offset_between(born(self, &self->pool[on->low->receiver]), on->low) + on->along;
    return out;
}

float4 bend_mid(valley_mesh *self, const edge *on, node *made) {
    float4 left = leftward(on->high->place, on->along);
    made->bends = next_bends(on->high);
    switch (made->bends) {
    case 0:
        return 0.06F * (1 - wandering(on->high)) * outward(self, on) +
               WANDER * wandering(on->high) * sway(on->luck) * left + sweep(on->high) * on->along;
    case ZIGZAG:
        return mix(0.6F * WANDER * sway(on->luck), 0.3F + 0.22F * sway(on->luck),
                   meandering(on->high)) *
                   left +
               0.1F * luck_part(on->luck, 2) * on->along;
    case SWELL:
        return meandering(on->high) * 0.22F * sway(on->luck) * left + 0.06F * outward(self, on);
    case ROUND:
        return mix(0.03F, 0.3F, meandering(on->high)) * outward(self, on);
    case POLISH:
        return mix(0.02F, 0.07F, meandering(on->high)) * outward(self, on);
    default:
        return (float4){0};
    }
}
