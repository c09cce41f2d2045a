#include "core/stages/valleys/valleys.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/base/run.h"
#include "core/stages/valleys/state.h"

/* Heights lie within so many spacings of full detail's, and so many roots of the spacing in metres
 * more, for cliffs. These are measured, with a margin, and not proved. */
#define OMITTED_SLOPE 2.5
#define OMITTED_CLIFF 20.0
#define OMITTED_FINISH 6.0 /* spacings, once the mesh is whole and only ledges sharpen */

/* Metres above the highest trunk and its relief, and the most of that relief which counts. */
#define SUMMIT_ROOM 700
#define SUMMIT_RELIEF 1500

/* Metres by which even land with no relief may leave the layers. */
#define LEAST_CUT 500

static void find_heights(valleys *self) {
    self->highest = self->model.land->highest * TRUE_RELIEF;
    float summit = -INFINITY;
    for (const country *land = self->model.net->lands; land < self->model.net->lands + TRUNK_COUNT;
         land++) {
        self->highest = max_f(self->highest, land->layers + 0.25F * land->relief);
        summit = max_f(summit, land->layers + min_f(land->relief, SUMMIT_RELIEF));
        self->deepest_cut =
            max_f(self->deepest_cut, LEAST_CUT + 2 * land->relief + self->model.detail.hollows[0]);
    }
    self->model.summit = summit + SUMMIT_ROOM;
    self->model.ceiling =
        max_f(self->model.summit, self->model.land->ceiling * TRUE_RELIEF) + 2 * SUMMIT_ROOM;
}

static planet_status build(void *state, const ground *land, const climate *air,
                           const stage_context *context, size_t *bytes) {
    valleys *self = state;
    trunk_net *net = planet_alloc(sizeof *net);
    if (!net)
        return PLANET_NO_MEMORY;
    *bytes += sizeof *net;
    self->model =
        (valley_model){.net = net, .land = land, .seed = seed_named(context->seed, "mesh")};
    finisher_init(&self->finisher, seed_named(context->seed, "finish"), context->kernel);
    self->model.detail = detail_measure(land, seed_named(context->seed, "detail"));
    planet_status status = trunks_measure(net, land, air, context);
    if (status == PLANET_OK)
        status = trunks_drain(net, land->has_sea, self->model.detail.hollows[0]);
    if (status == PLANET_OK)
        status = trunks_grade(net, seed_named(context->seed, "lakes"));
    if (status != PLANET_OK || run_is_cancelled())
        return status ? status : PLANET_CANCELLED;
    trunks_shape_mouths(net);
    find_heights(self);
    status = rivers_list(&self->rivers, &self->model);
    *bytes += self->rivers.count * sizeof *self->rivers.rivers + sizeof *self->basins;
    if (status != PLANET_OK || run_is_cancelled())
        return status ? status : PLANET_CANCELLED;
    self->basins = basins_number(&self->model, &self->rivers);
    return self->basins ? PLANET_OK : PLANET_NO_MEMORY;
}

static void open_mesh(const void *state, void *workspace) {
    mesh_init(workspace, &((const valleys *)state)->model);
}

static void raise_heights(const void *state, float *highest, float *ceiling) {
    const valleys *self = state;
    *highest = self->highest / TRUE_RELIEF;
    *ceiling = self->model.ceiling * (1 / TRUE_RELIEF);
}

static double omitted(const void *state, double spacing, double layers_omitted) {
    double metres = spacing * EARTH_RADIUS;
    metres = level_at(spacing) == FINEST_LEVEL
                 ? OMITTED_FINISH * metres
                 : min_d(OMITTED_SLOPE * metres + OMITTED_CLIFF * sqrt(metres),
                         ((const valleys *)state)->deepest_cut);
    return 2 * layers_omitted + metres / TRUE_RELIEF;
}

/* Exaggeration leaves the fine levels as they are, and nothing in them stands taller than a ledge.
 * Like the constants above, these are about twice the most that has been measured. */
static double rise(body_scale scale, double spacing, double layers_omitted) {
    const double calmed_below = 1000, ledge_height = 120; /* metres */
    const double slope = 1.5, ledge_slope = 12;
    double metres = spacing * EARTH_RADIUS;
    if (metres > calmed_below || scale.relief == 0)
        return INFINITY;
    metres = slope * metres + min_d(ledge_slope * metres, ledge_height);
    return 2 * layers_omitted + metres / EARTH_RADIUS * scale.radius / scale.relief;
}

static size_t river_count(const void *state) {
    return ((const valleys *)state)->rivers.count;
}

static void release(void *state) {
    free(((valleys *)state)->model.net);
    free(((valleys *)state)->rivers.rivers);
    free(((valleys *)state)->basins);
}

const water_stage eroded_valleys = {.state_bytes = sizeof(valleys),
                                    .workspace_bytes = sizeof(valley_mesh),
                                    .cheap_spacing = TRUNK_CELL / 2,
                                    .build = build,
                                    .open = open_mesh,
                                    .raise = raise_heights,
                                    .shape = valleys_shape,
                                    .omitted = omitted,
                                    .rise = rise,
                                    .river_count = river_count,
                                    .river_room = valleys_river_room,
                                    .river_trace = valleys_river_trace,
                                    .courses_find = valleys_courses_find,
                                    .courses_settle = valleys_courses_settle,
                                    .network = &valleys_network,
                                    .release = release};
