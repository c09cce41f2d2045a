/* Decides which new nodes are still water. */
#include "core/stages/valleys/birth.h"

/* How far a node's surroundings stand over a water level; negative under it. */
static float freeboard(const node *each, float level, bool along_stream) {
    return each->depth > 0 ? -each->depth
                           : fabsf(each->height - level) + (along_stream ? 0 : each->lift) + 0.01F;
}

/* Where a parent is still water, the shore falls where the ground between them rises through it. */
void find_shore(valley_mesh *self, const edge *on, node *made) {
    survey(self, made);

    const node *wet = on->low->depth > 0 ? on->low : on->high,
               *other = wet == on->low ? on->high : on->low;
    float level = wet->height, own = -wet->depth, beyond = freeboard(other, level, on->drains);
    float over =
        0.5F * (own + beyond) + made->land.layers + made->land.swell -
        0.5F * (wet->land.layers + wet->land.swell + other->land.layers + other->land.swell);
    if (made->level <= self->model->guided_levels && level != 0)
        over = 0.5F * (own + beyond);
    over += 0.22F * fabsf(own - beyond) * luck_part(on->luck, 2) *
            (made->level > CARVED_LEVELS ? 0.2F + 0.8F * made->land.sunken : 1);
    bool both = other->depth > 0;
    if (both && other->height != level)
        return;
    if (both && on->drains && wet->area + other->area > 0)
        over = min_f(over, 0.25F * (own + beyond));
    if (over < 0 && !(on->drains && wet == on->high && !both && over > 0.25F * own)) {
        made->fixed = true;
        made->depth = -over;
        made->height = level;
        made->bank = 0;
        /* Its water leaves as its parent's does. */
        made->receiver = (on->drains ? on->low : wet)->child;
    } else if (both) {
        made->fixed = false;
        made->height = made->order = level + over + 0.01F;
    } else if (wet == on->low && !made->fixed) {
        made->height = made->order = level + max_f(over * (other->height - level) / beyond, 0.001F);
        if (on->drains)
            made->height = made->order = min_f(made->order, mix(level, other->height, 0.9F));
    }
}

/* Ice leaves lakes along its valleys; elsewhere they are rare. */
void dam_stream(const edge *on, node *made) {
    float chance = 0.0025F + 0.06F * on->high->land.glacial;
    if (made->level > CARVED_LEVELS || made->flow == 0 ||
        0.5F + 0.5F * luck_part(on->luck, 3) >= chance)
        return;
    float gentle = smoothstep(0.05F, 0.01F, (on->high->height - on->low->height) / on->length);
    /* A great river would fill a small lake with silt. */
    if (gentle > 0.5F && made->area < 400 * cell_area(made->level) &&
        made->height > on->low->height) {
        made->depth =
            0.3F + (on->high->vigour + on->high->lift) * (0.35F + 0.25F * luck_part(on->luck, 4));
        made->bank = 0;
    }
}
