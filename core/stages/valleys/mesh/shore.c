/* Decides which new nodes are still water. */
#include "core/stages/valleys/mesh/birth.h"

/* Half of a drowned stream's width, in cells, from which it is still water. */
#define OPEN_WATER 0.6F

#define LAKE_BED_SLOPE 0.12F

/* Metres over the water. */
#define LOWEST_SHORE 0.001F

enum { FIRST_CLIFF_LEVEL = 5 };

/* A river that drains more cells than this would fill a small lake with silt. */
#define DAMMED_CELLS 400

/* How far a node's surroundings stand over a water level; negative under it. */
static float freeboard(const node *each, float level, bool along_stream) {
    return each->depth > 0 ? -each->depth
                           : fabsf(each->height - level) + (along_stream ? 0 : each->lift) + HAIR;
}

/* Where a parent is still water, the shore falls where the ground between them rises through it. */
void find_shore(valley_mesh *self, const edge *on, node *made) {
    mesh_survey(self, made);
    const node *wet = on->low->depth > 0 ? on->low : on->high,
               *other = wet == on->low ? on->high : on->low;
    float level = wet->height, beyond = freeboard(other, level, on->drains),
          delta = saturate(2 * made->land.delta);
    /* A delta is built out however deep the sea is. */
    float own = -mix(wet->depth, min_f(wet->depth, fabsf(beyond) * (on->drains ? 0.6F : 1.3F)),
                     other->depth > 0 ? 0 : delta);
    float over = 0.5F * (own + beyond);
    if (level == 0 || made->level > self->model->detail.guided_levels)
        over +=
            (1 - delta) *
            (made->land.layers + made->land.swell -
             0.5F * (wet->land.layers + wet->land.swell + other->land.layers + other->land.swell));
    over += 0.22F * fabsf(own - beyond) * luck_part(on->luck, 2) *
            (made->level > STREAM_LEVELS ? 0.2F + 0.8F * made->land.sunken : 1);
    bool both = other->depth > 0;
    if (both && other->height != level)
        return;
    if (both && on->drains && wet->area + other->area > 0)
        over = min_f(over, 0.25F * (own + beyond));
    if (over < 0 && !(on->drains && wet == on->high && !both && over > 0.25F * own)) {
        made->fixed = true;
        made->depth = -over;
        made->pan = wet->pan;
        made->height = level;
        made->bank = 0;
        /* Its water leaves as its parent's does. */
        made->receiver = (on->drains ? on->low : wet)->child;
    } else if (both) {
        made->fixed = false;
        made->bank = 0.3F * on->length;
        made->height = made->order = level + over + HAIR;
    } else if (wet == on->low && !made->fixed) {
        made->height = made->order =
            level + max_f(over * (other->height - level) / beyond, LOWEST_SHORE);
        /* A cliff keeps its height to the edge, and a beach loses it early. */
        float cliffed = level == 0 && made->level >= FIRST_CLIFF_LEVEL
                            ? clamp_f(made->land.cliffed + min_f(made->plain - 2.5F, 0), -1, 1)
                            : 0;
        made->height = made->order = cliffed > 0 ? mix(made->order, 0.93F * other->height, cliffed)
                                                 : made->order * (1 + 0.5F * cliffed);
        if (on->drains)
            made->height = made->order = min_f(made->order, mix(level, other->height, 0.95F));
    }
}

/* Ice leaves lakes along its valleys; elsewhere they are rare. Returns half the width, or 0. */
static float dam_stream(const edge *on, const node *made) {
    float ice = on->high->land.glacial, chance = 0.002F + 0.05F * ice;
    if (made->level > STREAM_LEVELS || made->flow == 0 ||
        0.5F + 0.5F * luck_part(on->luck, 3) >= chance)
        return 0;
    if (on->high->height - on->low->height > 0.04F * on->length ||
        made->area > DAMMED_CELLS * cell_area(made->level) || made->height <= on->low->height)
        return 0;
    float half_width = on->length * (0.11F + 0.07F * luck_part(on->luck, 4));
    return keeps_lake_full(made->flow, half_width * on->length) ? half_width : 0;
}

void drown_mid(const edge *on, node *made) {
    const node *low = on->low, *high = on->high;
    float luck = luck_part(on->luck, 3), varied = 1 + 0.35F * luck_part(on->luck, 4);
    if (low->drowned == 0 && high->drowned == 0) {
        made->drowned = low->depth > 0 || high->depth > 0 ? 0 : dam_stream(on, made);
    } else if (low->height == high->height) {
        made->drowned =
            varied *
            (high->drowned > 0
                 ? mix(high->drowned, clamp_f(low->drowned, high->drowned, 2 * high->drowned), 0.5F)
                 : low->drowned);
    } else if (low->drowned > 0 ? high->depth == 0 && luck > 0.6F - high->area / low->area
                                : low->depth == 0 && luck > 0) {
        made->drowned =
            varied * (low->drowned > 0
                          ? 0.8F * low->drowned * sqrtf(sqrtf(min_f(high->area / low->area, 1)))
                          : 0.8F * high->drowned);
        made->height = low->drowned > 0 ? low->height : high->height;
    }
}

void open_water(node *made) {
    float cell = cell_metres(made->level);
    if (made->drowned < OPEN_WATER * cell && (made->drowned == 0 || made->level <= CARVED_LEVELS))
        return;
    made->depth = LAKE_BED_SLOPE * made->drowned;
    made->drowned = made->bank = 0;
}
