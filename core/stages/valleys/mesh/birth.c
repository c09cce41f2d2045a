/* Gives a new node its first height, and its streams. */
#include "core/stages/valleys/mesh/birth.h"

/* Of an edge: about how far its mid is from a stream that passes through either end. */
#define MID_DISTANCE 0.45F

/* Of a stream's water, the share that comes from the part that a level adds to its head. */
#define HEAD_SHARE 0.42F

/* The last levels at which streams follow the layers down, and new ridges have their full slope. */
enum { FOLLOWING_LEVELS = 4, RIDGED_LEVELS = STREAM_LEVELS - 2 };

static void bear_trunk(valley_mesh *self, node *made) {
    const trunk *from = &self->model->net->nodes[made->trunk];
    float feeding = 0;
    for (int way = 0; way < from->ways; way++) {
        const trunk *next = &self->model->net->nodes[from->near[way]];
        made->near[way] = mesh_trunk(self, from->near[way])->index;
        if (trunk_receiver(self->model->net, next) == from && next->area > feeding) {
            feeding = next->area;
            made->feeder = made->near[way];
        }
    }
    made->ways = from->ways;
    made->receiver = from->outlet == NO_WAY ? 0 : made->near[from->outlet];
    set_place(made, vec_unit(vec_load(from->place)));
    made->land = self->model->net->lands[made->trunk];
    made->height = from->height;
    made->depth = from->depth;
    made->pan = from->pan;
    made->drowned = from->drowned;
    made->area = from->area;
    made->flow = made->bank_flow = from->flow;
    made->plain = FAR_FROM_FLOORS;
    made->bank = from->depth > 0 ? 0 : cell_metres(0);
    made->fixed = made->surveyed = true;
}

/* A trunk's head already carries a whole cell's water, so each level takes it further upstream,
 * with less. Returns the neighbour that it grows towards, or NULL. */
static node *grows_towards(valley_mesh *self, node *head) {
    if (!head->stream || head->feeder || head->source || head->drowned > 0 ||
        head->level >= STREAM_LEVELS)
        return NULL;
    float4 down = offset_between(head, &self->pool[head->receiver]);
    float best = -INFINITY;
    node *found = NULL;
    for (int way = 0; way < head->ways; way++) {
        node *next = graded(self, mesh_near(self, head, way));
        float4 out = offset_between(head, next);
        float score = (flows_into(next, head) ? 0.5F + (float)next->fixed : 0) -
                      dot3(out, down) / sqrtf(dot3(out, out) * dot3(down, down));
        bool open = next->height > head->height && next->depth == 0 && next->drowned == 0;
        found = open && score > best ? next : found;
        best = open ? max_f(best, score) : best;
    }
    return found;
}

static void bear_child(valley_mesh *self, node *made) {
    node *parent = graded(self, &self->pool[made->parents[0]]);
    place_child(self, made);
    if (parent->receiver)
        made->receiver = mesh_along(self, parent, way_to(parent, parent->receiver))->index;
    if (parent->fixed && parent->feeder)
        made->feeder = mesh_along(self, parent, way_to(parent, parent->feeder))->index;
    const node *upstream = grows_towards(self, parent);
    if (upstream) {
        node_index along = mesh_along(self, parent, way_to(parent, upstream->index))->index;
        made->feeder =
            along == upstream->child && !(upstream->fixed && flows_into(upstream, parent)) ? 0
                                                                                           : along;
    }
    if (parent->source)
        made->source = mesh_along(self, parent, way_to(parent, parent->source))->index;
    made->fixed = parent->fixed;
    made->drowned = parent->drowned;
    made->depth = parent->depth;
    made->pan = parent->pan;
    made->area = parent->area;
    made->flow = parent->flow;
    made->base = parent->base;
    made->raised = parent->raised;
    made->plain = parent->plain;
    made->bank = parent->bank;
    made->bank_flow = parent->bank_flow;
    made->order = made->height = parent->height;
}

static edge edge_of(valley_mesh *self, const node *made) {
    node *const ends[] = {graded(self, &self->pool[made->parents[0]]),
                          graded(self, &self->pool[made->parents[1]])};
    edge found = {.luck = second_luck(made)};
    bool forward = flows_into(ends[0], ends[1]), backward = flows_into(ends[1], ends[0]);
    int low = forward || (!backward && ends[1]->height < ends[0]->height);
    found.low = ends[low];
    found.high = ends[!low];
    found.drains = forward || backward;
    found.branches = found.low->source == found.high->index;
    found.along = offset_between(found.high, found.low);
    found.length = sqrtf(dot3(found.along, found.along));
    return found;
}

static void measure_from_streams(const edge *on, node *made) {
    float nearer = min_f(on->low->plain, on->high->plain),
          farther = max_f(on->low->plain, on->high->plain);
    /* A floor's edge has bays and spurs. */
    float ragged = made->level <= STREAM_LEVELS
                       ? luck_part(on->luck, 3) * min_f(farther - nearer, nearer) *
                             mix(0.1F, 0.6F, channelled(on->low, cell_area(made->level)))
                       : 0;
    made->plain = 0.5F * (nearer + farther + ragged);
    made->bank = 0.5F * (on->low->bank + on->high->bank);
    made->bank_flow = (on->low->bank < on->high->bank ? on->low : on->high)->bank_flow;
    const node *const ends[] = {on->low, on->high};
    float distance = MID_DISTANCE * on->length;
    for (int i = 0; i < 2; i++) {
        if (ends[i]->stream)
            made->plain = min_f(made->plain, distance / ends[i]->floor_width);
        if (ends[i]->channel_width == 0 || made->bank < distance - ends[i]->channel_width)
            continue;
        made->bank = distance - ends[i]->channel_width;
        made->bank_flow = ends[i]->flow;
    }
}

/* The share of the climb from the lower parent that is made in the first half. */
static float share_climbed(const edge *on, const node *made) {
    const node *low = on->low, *high = on->high;
    float lower = low->vigour, upper = high->vigour, half = 0.5F * on->length;
    if (!on->drains || !high->stream) {
        lower *= rise_from(low, made->plain, half, low->bluffs);
        upper *= rise_from(high, made->plain, half, low->bluffs);
    } else if (high->floor_width < 0.7F * low->floor_width) {
        lower *= FAN_RISE + rise_from(low, made->plain, half, 0);
        upper *= FAN_RISE + mean_rise(made->plain, high->plain, 0);
    }
    /* A stream steepens towards its head. */
    if (on->drains)
        lower *=
            sqrtf((high->area + high->sheet) /
                  (high->area + high->sheet + min_f(0.6F * cell_area(high->level), low->area)));
    return clamp_f(lower / (lower + upper), 0.04F, 0.85F);
}

static bool is_awash(const node *end, float length) {
    return end->bank < 0 || end->channel_width > MID_DISTANCE * length;
}

/* Of a mid inside a wide river, whose water is level from bank to bank. */
static float level_with_river(const edge *on) {
    bool low = is_awash(on->low, on->length), high = is_awash(on->high, on->length);
    return low && high ? 0.5F * (on->low->height + on->high->height)
           : high      ? on->high->height
                       : on->low->height;
}

static void set_dry_height(valley_mesh *self, const edge *on, node *made) {
    float low = on->low->height, high = on->high->height,
          share = made->level > CARVED_LEVELS && on->low->bank > 0 && !on->low->stream
                      ? 0.5F
                      : share_climbed(on, made);
    share = mix(share, 0.5F,
                min_f(on->low->silting, on->high->silting) * (1 - saturate(on->low->land.delta)));
    made->fixed = on->drains && on->high->fixed;
    if (on->drains && made->level <= CARVED_LEVELS)
        share *= 1 + 0.1F * channelled(on->low, cell_area(made->level)) * luck_part(on->luck, 1);
    made->height = made->order = min_f(mix(low, high, share), high);
    made->raised = mix(on->low->raised, on->high->raised, share);
    if (on->drains) {
        made->area = max_f(min_f(on->high->area + 2 * cell_area(made->level), on->low->area),
                           on->high->area);
        made->flow = on->branches ? on->low->flow : on->high->flow;
        made->area = on->branches ? on->low->area : made->area;
    }
    if (made->bank < 0)
        made->height = made->order = level_with_river(on);
    if (on->drains || made->bank < 0 || made->level > CARVED_LEVELS)
        return;
    float ridge =
        min_f(0.5F * (on->low->vigour + on->high->vigour),
              (made->level > RIDGED_LEVELS ? 0.15F : 0.3F) * on->length * self->per_exaggeration);
    float silting = 0.5F * (on->low->silting + on->high->silting);
    /* A delta's streams stand above the ground beside them. */
    made->height = mix(made->height, low,
                       0.125F * (saturate(on->low->land.delta) + saturate(on->high->land.delta)));
    made->order = made->height + (1 - silting) * off_floor(made->plain) * ridge *
                                     on->low->branching * (0.5F + 0.48F * luck_part(on->luck, 1));
    if (!self->model->detail.kept || made->level > self->model->detail.guided_levels)
        return;
    /* New streams go round the layers' hills. */
    float hill =
        guide_height(&self->guide, self->model->land, made->place, made->level, self->abandon) -
        0.5F * (on->low->land.layers + on->high->land.layers);
    made->order = max_f(made->order + hill * off_floor(made->plain), mix(low, made->order, 0.1F));
}

/* Of the water at one end of an edge, where it passes the middle. */
static float level_beside(const valley_mesh *self, const node *end, float4 outward) {
    if (!end->stream)
        return end->height;
    const node *next = &self->pool[end->receiver];
    float4 down = offset_between(end, next);
    return mix(end->height, next->height, saturate(0.5F * dot3(outward, down) / dot3(down, down)));
}

/* New valleys could otherwise undercut an older stream, and leave it on a ridge. */
static void keep_above_water(const valley_mesh *self, const edge *on, node *made) {
    const node *low = on->low, *high = on->high;
    float towards_high =
        low->stream && high->base > low->base ? 0.1F + 0.25F * off_floor(made->plain) : 0.42F;
    made->base = mix(low->base, high->base, towards_high);
    if (high->fixed && !on->drains)
        made->base = max_f(made->base, level_beside(self, high, on->along));
    if (made->fixed || made->bank < 0)
        return;
    float raised = max_f(made->base - made->height, 0);
    made->height += raised;
    made->order += raised;
}

/* A stream that leaves high ground falls as soon as the ground does. */
static void follow_ground(valley_mesh *self, const edge *on, node *made) {
    mesh_survey(self, made);
    float floor = made->land.layers + made->land.swell - 0.5F * made->land.relief;
    made->height = clamp_f(floor, mix(on->low->height, made->height, 0.65F), made->height);
}

static void grow_head(const edge *on, node *made) {
    made->fixed = true;
    made->area = HEAD_SHARE * on->low->area;
    made->flow = HEAD_SHARE * on->low->flow;
    made->height = min_f(on->low->height + on->low->vigour * on->length / (2 * sqrtf(made->area)),
                         mix(on->low->height, on->high->height, 0.7F));
}

static void bear_mid(valley_mesh *self, node *made) {
    edge on = edge_of(self, made);
    place_mid(self, &on, made);
    measure_from_streams(&on, made);
    made->receiver = on.low->child;
    set_dry_height(self, &on, made);
    if (!made->fixed && grows_towards(self, on.low) == on.high) {
        grow_head(&on, made);
        return;
    }
    if (made->fixed && on.high->stream && made->bank >= 0 && made->level <= FOLLOWING_LEVELS)
        follow_ground(self, &on, made);
    if (made->fixed && !on.branches)
        drown_mid(&on, made);
    if (made->drowned == 0 && (on.low->depth > 0 || on.high->depth > 0))
        find_shore(self, &on, made);
    keep_above_water(self, &on, made);
    made->feeder = made->fixed && on.drains ? on.high->child : 0;
    made->source = on.branches ? on.high->child : 0;
}

void mesh_bear(valley_mesh *self, node *each) {
    if (each->level == 0)
        bear_trunk(self, each);
    else if (each->parents[0] == each->parents[1])
        bear_child(self, each);
    else
        bear_mid(self, each);
    open_water(each);
    each->inherited = each->fixed;
    each->order = each->fixed ? each->height : each->order;
    each->step = BORN;
}
