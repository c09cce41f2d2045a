/* Basins are numbered from the largest down. A place belongs to the trunk that its water comes to,
 * which is found by following it up through the mesh's levels. */
#include "core/stages/valleys/basins.h"

#include <stdlib.h>

#include "core/stages/valleys/mesh/channel.h"
#include "core/stages/valleys/state.h"

static bool is_last(const trunk_net *net, const trunk *each) {
    const trunk *next = trunk_receiver(net, each);
    return !next || next->sea;
}

static int rising(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static bool number_outlets(trunk_basins *self, const trunk_net *net) {
    uint64_t *outlets = malloc((net->land_count + 1) * sizeof *outlets);
    if (!outlets)
        return false;
    size_t count = 0;
    for (const uint32_t *each = net->order; each < net->order + net->land_count; each++) {
        uint32_t cells = (uint32_t)(net->nodes[*each].area / cell_area(0) + 0.5F);
        if (is_last(net, &net->nodes[*each]))
            outlets[count++] = (uint64_t)~cells << 32 | *each;
    }
    qsort(outlets, count, sizeof *outlets, rising);
    for (uint32_t basin = 0; basin < count; basin++)
        self->basins[(uint32_t)outlets[basin]] = basin;
    free(outlets);
    return true;
}

trunk_basins *basins_number(const valley_model *model, const river_list *rivers) {
    const trunk_net *net = model->net;
    trunk_basins *self = planet_alloc(sizeof *self);
    if (self)
        memset(self, 0xFF, sizeof *self);
    if (!self || !number_outlets(self, net)) {
        free(self);
        return NULL;
    }
    for (uint32_t rank = 0; rank < net->land_count; rank++) {
        const trunk *each = &net->nodes[net->order[rank]];
        self->drains[net->order[rank]] = rank;
        if (!is_last(net, each))
            self->basins[net->order[rank]] = self->basins[each->near[each->outlet]];
    }
    for (uint32_t number = 0; number < rivers->count; number++)
        for (uint32_t i = 0, at = rivers->rivers[number].head; i < rivers->rivers[number].length;
             i++, at = trunk_after(net, at))
            self->rivers[at] = number;
    return self;
}

static size_t drain_count(const void *state) {
    return ((const valleys *)state)->model.net->land_count;
}

static drain drain_at(const void *state, size_t number) {
    const valleys *self = state;
    const trunk_net *net = self->model.net;
    uint32_t at = net->order[number];
    const trunk *own = &net->nodes[at], *next = trunk_receiver(net, own);
    return (drain){.place = vec_load(own->place),
                   .onward = vec_load((next ? next : own)->place),
                   .receiver = next ? self->basins->drains[next - net->nodes] : DRAIN_NONE,
                   .basin = self->basins->basins[at],
                   .river = self->basins->rivers[at],
                   .area = own->area,
                   .flow = own->flow,
                   .meets_sea = next && next->sea,
                   .lake = own->depth > 0 && !own->pan};
}

/* Follows a graded node's water, and goes up a level wherever it meets a stream of that level. */
static uint32_t trunk_below(valley_mesh *mesh, node *at) {
    while (at->level > 0) {
        if (at->parents[0] == at->parents[1] && (at->inherited || !at->receiver))
            at = &mesh->pool[at->parents[0]];
        else if (at->inherited && at->feeder)
            at = &mesh->pool[mesh->pool[at->feeder].parents[0]];
        else
            at = &mesh->pool[at->receiver ? at->receiver : at->parents[0]];
        graded(mesh, at);
    }
    return at->trunk;
}

typedef struct search {
    const trunk_basins *basins;
    const direction_batch *points;
    int level;
    uint32_t *out;
} search;

static bool find_basin(valley_mesh *mesh, void *data, size_t i) {
    const search *job = data;
    triangle round;
    mesh_locate(mesh, batch_get(job->points, i), job->level, &round);
    int best = 0;
    float claims[3];
    for (int corner = 0; corner < 3; corner++) {
        const node *each = round.corners[corner];
        claims[corner] =
            round.shares[corner] - (is_sea_water(mesh->model, each->height, each->depth) ? 1 : 0);
        best = claims[corner] > claims[best] ? corner : best;
    }
    job->out[i] = job->basins->basins[trunk_below(mesh, round.corners[best])];
    return true;
}

static void find_basins(const water_use *use, const direction_batch *points, double spacing,
                        uint32_t *out) {
    search job = {((const valleys *)use->state)->basins, points,
                  min_i((int)(level_at(spacing) + 0.5F), CARVED_LEVELS), out};
    memset(out, 0xFF, points->count * sizeof *out);
    mesh_take_steps(valleys_mesh(use), points->count, find_basin, &job);
}

typedef struct settling {
    uint32_t trunk;
    float room;
    vec3 place;
} settling;

static bool settle_trunk(valley_mesh *mesh, void *data, size_t step) {
    (void)step;
    settling *job = data;
    job->place = settled_place(mesh, born(mesh, mesh_trunk(mesh, job->trunk)), job->room);
    return true;
}

static vec3 settle_drain(const water_use *use, size_t number, double room) {
    const trunk_net *net = ((const valleys *)use->state)->model.net;
    settling job = {net->order[number], EARTH_RADIUS * (float)room,
                    vec_unit(vec_load(net->nodes[net->order[number]].place))};
    mesh_take_steps(valleys_mesh(use), 1, settle_trunk, &job);
    return job.place;
}

const water_network valleys_network = {drain_count, drain_at, find_basins, settle_drain};
