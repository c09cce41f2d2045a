/* Fits strokes to the ground that they are laid on: gives flattened sites the ground's height where
 * they have none of their own, and widens the range of heights to what the strokes reach. */
#include <stdlib.h>

#include "core/field/edits.h"
#include "core/field/parts.h"

/* Only so many strokes are probed. */
enum { PROBES_ACROSS = 15, PROBED_MAX = 16 };

/* Points in one task, where each may be slow. */
enum { LONE_POINTS = 32 };

typedef struct height_span {
    float low, high;
} height_span;

/* The natural ground under a stroke's middle. */
typedef struct footing {
    float height, water_level, bank;
    uint8_t water;
} footing;

cap_list fitting_list(const strokes *placed, size_t end, const direction_batch *points,
                      uint32_t *near) {
    const vec3 middle = batch_get(points, points->count / 2);
    double reach = 0;
    for (size_t i = 0; i < points->count; i++)
        reach = max_d(reach, vec_length(vec_sub(batch_get(points, i), middle)));
    size_t count = 0;
    for (size_t i = 0; (i = strokes_next_near(placed, i, end, middle, reach)) < end; i++)
        near[count++] = (uint32_t)i;
    return (cap_list){near, near + count};
}

static float world_span(const fitting *self) {
    return self->bare->world->ground.highest - self->bare->world->ground.lowest;
}

/* From the height under a brush's middle alone: the ground may stand higher or lower elsewhere. */
static height_span guess_reach(const fitting *self, const stamp *each, float below) {
    float margin = 0.3F * fabsf(each->height) + min_f(2 * each->radius, 0.3F) * world_span(self);
    float ends[2] = {each->brush->low * each->height, each->brush->high * each->height};
    float down = min_f(ends[0], ends[1]), up = max_f(ends[0], ends[1]);
    return (height_span){down < 0 ? below + down - margin : below,
                         up > 0 ? below + up + margin : below};
}

/* Narrows a guess by looking at the whole footprint. */
static height_span probe_reach(const fitting *self, size_t number, height_span guess) {
    const stamp *each = &self->strokes->set.stamps[number];
    direction_batch points;
    field_values natural;
    cap_list lists[BATCH];
    float settled[BATCH], low = INFINITY, high = -INFINITY;
    double step = 2.0 / PROBES_ACROSS * each->radius;
    for (int row = 0; row < PROBES_ACROSS; row++)
        for (int column = 0; column < PROBES_ACROSS; column++)
            batch_set(
                &points, (size_t)row * PROBES_ACROSS + (size_t)column,
                vec_unit(vec_step(vec_step(each->centre, vec_unit(each->right),
                                           (column - (PROBES_ACROSS - 1) / 2.0) * step),
                                  vec_unit(each->down), (row - (PROBES_ACROSS - 1) / 2.0) * step)));
    batch_seal(&points, (size_t)PROBES_ACROSS * PROBES_ACROSS);
    field_natural_ground(self->bare, &points, self->bare->cheap_spacing > 0 ? step : step / 16,
                         &natural);
    lists[0] = fitting_list(self->strokes, number + 1, &points, self->near);
    for (size_t i = 1; i < points.count; i++)
        lists[i] = lists[0];
    strokes_apply(self->strokes, lists, &points, step / 16, &natural, settled);
    for (size_t i = 0; i < points.count; i++) {
        low = min_f(low, natural.ground.height[i]);
        high = max_f(high, natural.ground.height[i]);
    }
    float margin = 0.3F * fabsf(each->height) + min_f(each->radius / 2, 0.1F) * world_span(self);
    return (height_span){max_f(guess.low, low - margin), min_f(guess.high, high + margin)};
}

/* Whether a brush keeps within the range of heights, even if the ground is far from `below`. */
static bool is_well_within(const fitting *self, const stamp *each, float below) {
    const height_span reach = guess_reach(self, each, below);
    float doubt = 0.25F * world_span(self);
    return reach.low - doubt > self->state.floor && reach.high + doubt < self->state.ceiling;
}

/* A brush's footing is rough, where full detail is slow. It is read again if that could matter. */
static void stand_on(const fitting *self, const stamp *each, const footing *under,
                     const direction_batch *centre, field_values *out) {
    if (each->brush && self->bare->cheap_spacing > 0 &&
        !is_well_within(self, each, under->height)) {
        field_natural_ground(self->bare, centre, 0, out);
        return;
    }
    out->ground.height[0] = under->height;
    out->water.kind[0] = under->water;
    out->water.level[0] = under->water_level;
    out->water.wet[0] = out->water.banks[0] = out->landform.floor[0] = 0;
    out->landform.known = !isnan(under->bank);
    out->landform.bank[0] = under->bank;
}

static void fit_brush(fitting *self, size_t number, const footing *under) {
    stamp *each = &self->strokes->set.stamps[number];
    direction_batch centre;
    field_values here;
    batch_set(&centre, 0, each->centre);
    batch_seal(&centre, 1);
    stand_on(self, each, under, &centre, &here);
    const cap_list earlier = fitting_list(self->strokes, number, &centre, self->near);
    strokes_apply(self->strokes, &earlier, &centre, each->brush ? each->radius / 8 : 0, &here,
                  &(float){0});
    float below = here.ground.height[0];
    /* In a river or lake, the site is filled up to just over the water. */
    if (isnan(each->height))
        each->height =
            here.water.kind[0] == WATER_NONE ? below : max_f(below, here.water.level[0] + 1e-4F);
    each->step = each->brush ? 0 : fabsf(each->height - below);
    height_span reach =
        each->brush ? guess_reach(self, each, below)
                    : (height_span){each->height,
                                    strokes_plane_height(self->strokes, each, stamp_reach(each))};
    /* A wider range rescales every height map, so it is worth a closer look. */
    if (each->brush && (reach.low < self->state.floor || reach.high > self->state.ceiling) &&
        self->state.probed++ < PROBED_MAX)
        reach = probe_reach(self, number, reach);
    fit_widen(&self->state, reach.low, reach.high);
}

typedef struct survey {
    const fitting *work;
    size_t first;
    footing *footings; /* for each stroke from `first` on */
} survey;

static void read_footings(const survey *self, size_t first, bool flat) {
    const strokes *placed = self->work->strokes;
    direction_batch centres;
    size_t numbers[LONE_POINTS], count = 0;
    for (size_t i = first; i < min_size(first + LONE_POINTS, placed->count); i++) {
        const stamp *each = &placed->set.stamps[placed->laid[i].first_stamp];
        if (!planet_stroke_is_way(&self->work->recipe->strokes[i]) && !each->brush == flat) {
            batch_set(&centres, count, each->centre);
            numbers[count++] = i;
        }
    }
    if (count == 0)
        return;
    field_values natural;
    batch_seal(&centres, count);
    field_natural_ground(self->work->bare, &centres, flat ? 0 : 2 * self->work->bare->cheap_spacing,
                         &natural);
    for (size_t i = 0; i < count; i++)
        self->footings[numbers[i] - self->first] = (footing){
            natural.ground.height[i], natural.water.level[i],
            natural.landform.known ? natural.landform.bank[i] : NAN, natural.water.kind[i]};
}

static planet_status survey_some(void *data, size_t index) {
    const survey *self = data;
    read_footings(self, self->first + index * LONE_POINTS, false);
    read_footings(self, self->first + index * LONE_POINTS, true);
    return PLANET_OK;
}

planet_status fit_strokes(planet_edits *self, fitting *work, size_t first) {
    strokes *placed = work->strokes;
    survey land = {work, first, calloc(placed->count - first + 1, sizeof(footing))};
    planet_status status =
        land.footings ? planet_run(work->runner, divide_up(placed->count - first, LONE_POINTS),
                                   survey_some, &land)
                      : PLANET_NO_MEMORY;
    work->state = self->states[first];
    for (size_t i = first; i < placed->count && status == PLANET_OK; i++) {
        if (planet_stroke_is_way(&work->recipe->strokes[i])) {
            status = fit_way(work, i);
        } else {
            strokes_enter(placed, i);
            fit_brush(work, placed->laid[i].first_stamp, &land.footings[i - first]);
        }
        self->states[i + 1] = work->state;
        if (work->runner && work->runner->cancelled &&
            work->runner->cancelled(work->runner->context))
            status = PLANET_CANCELLED;
    }
    free(land.footings);
    return status;
}
