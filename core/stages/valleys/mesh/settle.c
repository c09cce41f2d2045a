/* Smooths a node's country and height from the last level's, by Loop's subdivision rules with
 * streams as creases. */
#include "core/stages/valleys/mesh/birth.h"

typedef struct stencil {
    const node *nodes[WAYS_MAX + 1];
    float shares[WAYS_MAX + 1];
    int count;
} stencil;

static void add_share(stencil *self, const node *from, float share) {
    self->nodes[self->count] = from;
    self->shares[self->count++] = share;
}

static void find_stencil(valley_mesh *self, const node *each, stencil *out) {
    const node *parent = &self->pool[each->parents[0]];
    out->count = 0;
    if (each->parents[0] == each->parents[1]) {
        add_share(out, parent, 1 - RING_SHARE);
        for (int way = 0; way < parent->ways; way++)
            add_share(out, graded(self, mesh_near(self, parent, way)),
                      RING_SHARE / (float)parent->ways);
        return;
    }
    for (int side = 0; side < 2; side++) {
        parent = &self->pool[each->parents[side]];
        add_share(out, parent, 0.5F - WING_SHARE);
        add_share(out,
                  graded(self, mesh_near(self, parent, way_after(parent, each->parent_ways[side]))),
                  WING_SHARE);
    }
}

static void find_country(valley_mesh *self, const stencil *from, node *each) {
    country land = {0};
    for (int i = 0; i < from->count; i++)
        for (size_t part = 0; part < COUNT_OF(land.parts); part++)
            land.parts[part] += from->shares[i] * from->nodes[i]->land.parts[part];
    each->land = land;
    if (each->level <= self->model->detail.guided_levels)
        each->land.layers =
            guide_height(&self->guide, self->model->land, each->place, each->level, self->abandon);
    if (!self->model->detail.kept)
        each->land.broad = each->land.layers;
    country_stir(&each->land, each->level, self->calm[each->level], each->key);
    each->surveyed = true;
}

void mesh_survey(valley_mesh *self, node *each) {
    stencil from;
    find_stencil(self, each, &from);
    find_country(self, &from, each);
}

/* Cliffs and bluffs are not smoothed down to the water or the floor below them. */
static float pull_of(const node *from, const node *on) {
    if (from->depth > 0)
        return 1 - saturate(on->land.cliffed);
    return on->level > STREAM_LEVELS ? 1 : off_floor(from->plain);
}

void mesh_settle(valley_mesh *self, node *each) {
    if (each->surveyed)
        return;
    stencil from;
    find_stencil(self, each, &from);
    find_country(self, &from, each);
    float fan = fan_inherit(self, each, from.nodes, from.count);
    if (each->fixed || each->bank < 0)
        return;
    const node *first = &self->pool[each->parents[0]], *second = &self->pool[each->parents[1]],
               *low = first->height < second->height ? first : second;
    float straight = 0.5F * (first->height + second->height), bend = 0;
    for (int i = 0; i < from.count; i++)
        bend += from.shares[i] * (from.nodes[i]->height - straight) * pull_of(from.nodes[i], each);
    /* An old node's base follows the new streams round it. */
    if (first == second) {
        float lowest = each->base, mean = 0;
        for (int i = 0; i < from.count; i++) {
            lowest = min_f(lowest, from.nodes[i]->base);
            mean += from.shares[i] * from.nodes[i]->base;
        }
        each->base = min_f(mix(mean, lowest, 0.1F), each->height);
    }
    /* Below the gullies, heights must move exactly as places do, or slopes would be dimpled. */
    if (each->level <= CARVED_LEVELS)
        bend *=
            off_floor(each->plain) * (bend < 0 ? 1 - 0.5F * (first->crests + second->crests) : 1);
    /* Ground beside a stream stays over it. */
    float least = low->fixed ? mix(low->height, each->height, 0.4F) : -INFINITY;
    each->height = max_f(each->height + bend, max_f(least, each->base));
    if (each->apex)
        fan_bury(self, each, fan);
}
