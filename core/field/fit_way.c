/* Sounds the ground along a road or a canal, as the strokes before it have left it, and
 * grades it. */
#include <stdlib.h>

#include "core/field/edits.h"
#include "core/field/parts.h"
#include "core/stages/stamps/grading.h"
#include "core/stages/stamps/spill.h"

/* Stations in one task, and the points along and across a step that are searched for a brook. */
enum { RUN = 64, SEARCHES = 8, LANES = 3, SEARCHED = SEARCHES * LANES };

/* Each way sets the level of what it covers, so what lies under this many hardly shows. Sounding
 * them all would take the square of their number. */
enum { WAYS_SOUNDED = 6 };

typedef struct sounder {
    const fitting *work;
    const laid_stroke *way;
    const station *stations;
    size_t count;
    sounding *soundings;
} sounder;

static void read_ground(const sounder *self, direction_batch *points, size_t count, double spacing,
                        uint32_t *near, field_values *out, float *natural) {
    const strokes *placed = self->work->strokes;
    cap_list lists[BATCH];
    float settled[BATCH];
    batch_seal(points, count);
    field_natural_ground(self->work->bare, points, spacing, out);
    memcpy(natural, out->ground.height, count * sizeof *natural);
    const cap_list earlier = fitting_list(placed, self->way->first_stamp, points, near);
    for (size_t i = 0; i < count; i++)
        lists[i] = strokes_uppermost(placed, earlier, batch_get(points, i), WAYS_SOUNDED);
    strokes_apply(placed, lists, points, spacing, out, settled);
    for (size_t i = 0; i < count; i++)
        spill_contain(settled[i], i, out);
}

static sounding sound(const way_form *form, const field_values *values, size_t i) {
    float height = values->ground.height[i];
    water_kind kind = values->water.kind[i];
    if (kind == WATER_NONE && !(form->has_sea && height < 0))
        return (sounding){height, values->paved[i] > 0.5F ? height : NAN, INFINITY};
    float level = kind == WATER_NONE ? 0 : values->water.level[i];
    return (sounding){level, level + (kind == WATER_RIVER ? 0 : road_freeboard(form)), INFINITY};
}

/* A brook is narrower than a step. The road is held to the lowest point of the step, from edge to
 * edge. */
static void find_brook(const sounder *self, size_t number, double step, uint32_t *near) {
    direction_batch points;
    field_values values;
    const station *here = &self->stations[number], *before = number ? here - 1 : here;
    for (size_t i = 0; i < SEARCHED; i++) {
        double share = ((double)(i % SEARCHES) + 0.5) / SEARCHES - 0.5;
        const station *from = share < 0 ? before : here;
        const vec3 middle = station_towards(from, share >= 0 ? share * here->length
                                                  : number   ? (1 + share) * before->length
                                                             : 0);
        int lane = (int)(i / SEARCHES) - LANES / 2;
        batch_set(&points, i,
                  vec_unit(vec_step(middle, vec_cross(from->at, from->ahead),
                                    lane * self->way->form.width / 2)));
    }
    read_ground(self, &points, SEARCHED, step / SEARCHES, near, &values, (float[SEARCHED]){0});
    sounding *found = &self->soundings[number];
    for (size_t i = 0; i < SEARCHED; i++)
        found->surface = min_f(found->surface, sound(&self->way->form, &values, i).surface);
    found->hold = found->surface;
}

static planet_status sound_run(void *data, size_t index) {
    const sounder *self = data;
    uint32_t *near = calloc(self->way->first_stamp + 1, sizeof *near);
    if (!near)
        return PLANET_NO_MEMORY;
    size_t first = index * RUN, count = min_size(RUN, self->count - first);
    direction_batch points;
    field_values values;
    double step = self->way->form.width;
    for (size_t i = 0; i < count; i++) {
        batch_set(&points, i, self->stations[first + i].at);
        step = max_d(step, self->stations[first + i].length);
    }
    float natural[RUN];
    read_ground(self, &points, count, step / 4, near, &values, natural);
    const way_form *form = &self->way->form;
    for (size_t i = 0; i < count; i++) {
        sounding *found = &self->soundings[first + i];
        *found = sound(form, &values, i);
        /* Half of the room, since the ground at the road's edge may be lower than here. */
        found->highest =
            found->surface +
            way_room_to_fill(form, &values, i, natural[i], way_edge(form) + step / 2) / 2;
        /* Where strokes have moved the ground, its brooks are gone. */
        if (values.landform.known && isnan(found->hold) && values.water.banks[i] > 0 &&
            values.landform.bank[i] * PER_METRE < way_edge(form) * step / form->width)
            find_brook(self, first + i, step, near);
    }
    free(near);
    return PLANET_OK;
}

/* Notes in each stamp how far the way moves the ground. */
static void measure_works(fitting *self, const sounder *done) {
    const way_form *form = &done->way->form;
    for (size_t number = done->way->first_stamp; number < done->way[1].first_stamp; number++) {
        const struct stamp_span *span = &self->strokes->spans[number];
        float *most = &self->strokes->set.stamps[number].step;
        for (size_t i = 0; i <= span->stretches; i++) {
            size_t at = span->first_station - done->way->first_station + i;
            float level = done->stations[at].level;
            *most = max_f(*most, fabsf(level - done->soundings[at].surface));
            fit_widen(&self->state, form->is_canal ? form->water - canal_depth(form) : level,
                      level);
        }
    }
}

planet_status fit_way(fitting *self, size_t number) {
    laid_stroke *way = &self->strokes->laid[number];
    station *stations = self->strokes->stations + way->first_station;
    size_t count = way[1].first_station - way->first_station;
    sounder line = {self, way, stations, count, calloc(count, sizeof(sounding))};
    planet_status status = line.soundings
                               ? planet_run(self->runner, divide_up(count, RUN), sound_run, &line)
                               : PLANET_NO_MEMORY;
    const planet_stroke *asked = &self->recipe->strokes[number];
    float height = (float)planet_stroke_height(self->recipe, asked);
    if (status == PLANET_OK && way->form.is_canal)
        grade_canal(&way->form, height, line.soundings, stations, count);
    else if (status == PLANET_OK)
        status = grade_road(&way->form, asked->max_grade, height, line.soundings, stations, count);
    if (status == PLANET_OK) {
        measure_works(self, &line);
        strokes_enter(self->strokes, number);
    }
    free(line.soundings);
    return status;
}
