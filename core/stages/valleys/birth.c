/* Gives a new node its place, its country and its first height. Places and smooth heights follow
 * Loop's subdivision rules, with streams as creases. */
#include "core/foundations/base/random.h"
#include "core/stages/valleys/mesh.h"

/* No node moves further from its straight place than this share of the least width of the parent
 * triangles round it. Their quarters are half as wide, so below 0.25 none can fold. */
#define STRAY_MAX 0.21F

/* Of an edge, across it: how far a stream's middle wanders. */
#define WANDER 0.26F

/* A meander's length, in half-widths of its channel. */
#define MEANDER_LENGTH 26.0F

static float4 offset_to(const node *from, const node *to) {
    vec3 offset = vec_scale(vec_sub(to->place, from->place), EARTH_RADIUS);
    return (float4){(float)offset.x, (float)offset.y, (float)offset.z, 0};
}

/* Of the triangle with these two sides. */
static float squared_width(float4 a, float4 b) {
    float aa = dot3(a, a), bb = dot3(b, b), ab = dot3(a, b);
    return max_f(aa * bb - ab * ab, 0) / max_f(max_f(aa, bb), aa + bb - 2 * ab);
}

static vec3 strayed(vec3 straight, float4 shift, float least_squared_width) {
    float most = STRAY_MAX * STRAY_MAX * least_squared_width, squared = dot3(shift, shift);
    shift *= squared > most ? sqrtf(most / squared) : 1;
    return vec_unit(
        vec_step(straight, (vec3){shift[0], shift[1], shift[2]}, 1 / (double)EARTH_RADIUS));
}

static float4 leftward(const node *at, float4 along) {
    vec3 left = vec_cross(at->place, (vec3){along[0], along[1], along[2]});
    return (float4){(float)left.x, (float)left.y, (float)left.z, 0};
}

/* 1 where a river's edges are about a meander long, and it has a flood plain to swing in. */
static float meandering(const node *river) {
    float edges = cell_metres(river->level) / (MEANDER_LENGTH * river->channel_width + 1);
    return bump(edges, 1.15F, 0.75F) *
           smoothstep(1.5F, 4, river->floor_width / (river->channel_width + 1));
}

static void finish_country(valley_mesh *self, node *made) {
    if (made->level <= self->model->guided_levels)
        made->land.layers = guide_height(&self->guide, self->model->land, made->place, made->level);
    country_stir(&made->land, made->level, self->calm[made->level], made->key);
}

static uint64_t second_luck(const node *made) {
    uint64_t state = ~made->key;
    return random_next(&state);
}

static void start_steps(node *made) {
    made->inherited = made->fixed;
    made->order = made->fixed ? made->height : made->order;
    made->step = made->fixed || made->level > CARVED_LEVELS ? GATHERED : BORN;
}

void bear_child(valley_mesh *self, node *made) {
    node *parent = graded(self, &self->pool[made->parents[0]]), *ring[WAYS];
    float4 offsets[WAYS] = {0}, shift = {0};
    float heights = 0, feeding = 0, width = INFINITY, share = 0.375F / (float)parent->ways;
    int feeder = NO_WAY;
    for (size_t part = 0; part < COUNT_OF(made->land.parts); part++)
        made->land.parts[part] = 0.625F * parent->land.parts[part];
    for (int way = 0; way < parent->ways; way++) {
        const node *next = ring[way] = graded(self, mesh_near(self, parent, way));
        shift += share * (offsets[way] = offset_to(parent, next));
        heights += share * (next->height - parent->height);
        for (size_t part = 0; part < COUNT_OF(made->land.parts); part++)
            made->land.parts[part] += share * next->land.parts[part];
        bool feeds = next->outlet == parent->back[way] && next->area > feeding;
        feeder = feeds ? way : feeder;
        feeding = feeds ? next->area : feeding;
    }
    for (int way = 0; way < parent->ways; way++)
        width = min_f(width, squared_width(offsets[way], offsets[way_after(parent, way)]));
    if (parent->stream && feeder != NO_WAY) {
        float4 along = offsets[parent->outlet] - offsets[feeder];
        shift = 0.16F * (offsets[parent->outlet] + offsets[feeder]) -
                meandering(parent) * (0.06F + 0.04F * luck_part(second_luck(made), 0)) *
                    leftward(parent, along);
    }
    made->place = strayed(parent->place, shift, width);
    finish_country(self, made);

    made->fixed = parent->fixed;
    made->outlet = parent->outlet;
    made->depth = parent->depth;
    made->area = parent->area;
    made->flow = parent->flow;
    made->plain = parent->plain;
    made->bank = parent->bank;
    made->bank_flow = parent->bank_flow;
    made->order = parent->height;
    made->height = parent->height + (parent->fixed ? 0 : heights * off_floor(parent->plain));
    start_steps(made);
}

/* A new node's parents, the lower first; the way from the node to each; and the two beside them. */
typedef struct edge {
    const node *low, *high, *wings[2];
    uint8_t way_down;
    bool drains; /* the higher flows to the lower along it */
    float length;
    uint64_t luck;
} edge;

static edge edge_of(valley_mesh *self, const node *made) {
    node *ends[2];
    edge found = {.luck = second_luck(made)};
    for (int side = 0; side < 2; side++) {
        node *end = ends[side] = graded(self, &self->pool[made->parents[side]]);
        found.wings[side] =
            graded(self, mesh_near(self, end, way_after(end, made->parent_ways[side])));
    }
    bool forward = ends[0]->outlet == made->parent_ways[0],
         backward = ends[1]->outlet == made->parent_ways[1];
    int low = forward || (!backward && ends[1]->height < ends[0]->height);
    found.low = ends[low];
    found.high = ends[!low];
    found.way_down = low ? 0 : 3;
    found.drains = forward || backward;
    return found;
}

static void place_mid(edge *on, node *made) {
    float4 along = offset_to(on->high, on->low), first = offset_to(on->high, on->wings[0]),
           second = offset_to(on->high, on->wings[1]);
    float4 shift = 0.125F * (first + second - along);
    if (on->drains && on->high->stream) {
        /* A river cannot turn within its own width. */
        float free =
            smoothstep(6, 25, cell_metres(on->high->level) / (on->high->channel_width + 0.5F));
        float wander =
            WANDER * free * luck_part(on->luck, 0) * (made->level > CARVED_LEVELS ? 0.5F : 1);
        shift =
            mix(wander, 0.17F + 0.3F * wander, meandering(on->high)) * leftward(on->high, along);
    } else if (made->level <= CARVED_LEVELS)
        shift += 0.16F * (luck_part(on->luck, 0) * leftward(on->high, along) +
                          luck_part(made->key * 0x9E3779B97F4A7C15U, 4) * along);
    on->length = sqrtf(dot3(along, along));
    made->place = strayed(vec_scale(vec_add(on->low->place, on->high->place), 0.5), shift,
                          min_f(squared_width(along, first), squared_width(along, second)));
}

static void measure_from_streams(const edge *on, node *made) {
    made->plain = 0.5F * (on->low->plain + on->high->plain);
    made->bank = 0.5F * (on->low->bank + on->high->bank);
    made->bank_flow = (on->low->bank < on->high->bank ? on->low : on->high)->bank_flow;
    const node *const ends[] = {on->low, on->high};
    float distance = 0.45F * on->length;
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
    float lower = on->low->vigour, upper = on->high->vigour, middle = off_floor(made->plain);
    bool own_floor = on->drains && on->high->floor_width > 0.7F * on->low->floor_width;
    if (!own_floor) {
        lower *= (on->low->stream ? off_floor(0) : off_floor(on->low->plain)) * 0.5F + middle;
        upper *=
            (on->high->stream && !on->drains ? off_floor(0) : off_floor(on->high->plain)) * 0.5F +
            middle;
        /* A floor that is far narrower than the edge makes no difference to it. */
        float narrow = smoothstep(2, 6, made->plain);
        lower = mix(lower, on->low->vigour, narrow);
        upper = mix(upper, on->high->vigour, narrow);
    }
    /* A stream steepens towards its head. */
    if (on->drains)
        lower *= sqrtf(on->high->area / min_f(on->high->area + 0.6F * cell_area(on->high->level),
                                              on->low->area + on->high->area));
    return clamp_f(lower / (lower + upper), 0.06F, 0.8F);
}

static void set_dry_height(const valley_mesh *self, const edge *on, node *made) {
    float low = on->low->height, high = on->high->height, share = share_climbed(on, made);
    made->fixed = on->drains && on->high->fixed;
    if (on->drains && made->level <= CARVED_LEVELS + 2)
        share *= 1 + 0.2F * luck_part(on->luck, 1);
    made->height = made->order = min_f(mix(low, high, share), high);
    if (on->drains) {
        made->area = max_f(min_f(on->high->area + 2 * cell_area(made->level), on->low->area),
                           on->high->area);
        made->flow = on->high->flow;
    }
    if (made->fixed)
        return;
    float open = off_floor(made->plain);
    made->height += 0.125F * open * (on->wings[0]->height + on->wings[1]->height - low - high);
    if (made->level > CARVED_LEVELS) {
        /* Ground beside a stream stays over it. */
        made->height =
            max_f(made->height, on->low->fixed ? mix(low, made->order, 0.4F) : made->height);
        return;
    }
    float ridge = min_f(0.5F * (on->low->vigour + on->high->vigour),
                        0.3F * on->length * self->per_exaggeration);
    if (!on->drains)
        made->order += open * ridge * (0.5F + 0.48F * luck_part(on->luck, 1));
}

/* How far a node's surroundings stand over a water level; negative under it. */
static float freeboard(const node *each, float level, bool along_stream) {
    return each->depth > 0 ? -each->depth
                           : fabsf(each->height - level) + (along_stream ? 0 : each->lift) + 0.01F;
}

/* Where a parent is still water, the shore falls where the ground between them rises through it. */
static void find_shore(const valley_mesh *self, const edge *on, node *made) {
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
        made->outlet = on->drains || wet == on->low ? on->way_down : 3 - on->way_down;
    } else if (both) {
        made->fixed = false;
        made->height = made->order = level + over + 0.01F;
    } else if (wet == on->low && !made->fixed) {
        made->height = made->order = level + max_f(over * (other->height - level) / beyond, 0.001F);
    }
}

/* Ice leaves lakes along its valleys; elsewhere they are rare. */
static void dam_stream(const edge *on, node *made) {
    float chance = 0.0025F + 0.06F * made->land.glacial;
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

void bear_mid(valley_mesh *self, node *made) {
    edge on = edge_of(self, made);
    place_mid(&on, made);
    for (size_t part = 0; part < COUNT_OF(made->land.parts); part++)
        made->land.parts[part] =
            0.375F * (on.low->land.parts[part] + on.high->land.parts[part]) +
            0.125F * (on.wings[0]->land.parts[part] + on.wings[1]->land.parts[part]);
    finish_country(self, made);
    measure_from_streams(&on, made);
    made->outlet = on.way_down;
    set_dry_height(self, &on, made);
    if (on.low->depth > 0 || on.high->depth > 0)
        find_shore(self, &on, made);
    else if (made->fixed)
        dam_stream(&on, made);
    start_steps(made);
}
