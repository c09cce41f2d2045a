/* Fits strokes to the ground that they are laid on. */
#include "core/field/parts.h"

/* Only so many strokes are probed, as every request repeats the work. */
enum { PROBES_ACROSS = 15, PROBED_MAX = 16 };

typedef struct height_span {
    float low, high;
} height_span;

static float world_span(const planet_field *self) {
    return self->world->ground.highest - self->world->ground.lowest;
}

/* From the height under a brush's middle alone: the ground may stand higher or lower elsewhere. */
static height_span guess_reach(const planet_field *self, const stamp *each, float below) {
    float margin = 0.3F * fabsf(each->height) + min_f(2 * each->radius, 0.3F) * world_span(self);
    float ends[2] = {each->brush->low * each->height, each->brush->high * each->height};
    float down = min_f(ends[0], ends[1]), up = max_f(ends[0], ends[1]);
    return (height_span){down < 0 ? below + down - margin : below,
                         up > 0 ? below + up + margin : below};
}

/* Narrows a guess by looking at the whole footprint. */
static height_span probe_reach(const planet_field *self, size_t number, height_span guess) {
    const stamp *each = &self->parts->strokes.set.stamps[number];
    direction_batch points;
    field_values natural;
    float levelled[BATCH] = {0}, low = INFINITY, high = -INFINITY;
    double step = 2.0 / PROBES_ACROSS * each->radius;
    for (int row = 0; row < PROBES_ACROSS; row++)
        for (int column = 0; column < PROBES_ACROSS; column++)
            batch_set(
                &points, (size_t)row * PROBES_ACROSS + (size_t)column,
                vec_unit(vec_step(vec_step(each->centre, vec_unit(each->right),
                                           (column - (PROBES_ACROSS - 1) / 2.0) * step),
                                  vec_unit(each->down), (row - (PROBES_ACROSS - 1) / 2.0) * step)));
    batch_seal(&points, (size_t)PROBES_ACROSS * PROBES_ACROSS);
    field_natural_ground(self, &points, self->cheap_spacing > 0 ? step : step / 16, &natural);
    strokes_apply(&self->parts->strokes, number + 1, &points, step / 16, natural.ground.height,
                  levelled);
    for (size_t i = 0; i < points.count; i++) {
        low = min_f(low, natural.ground.height[i]);
        high = max_f(high, natural.ground.height[i]);
    }
    float margin = 0.3F * fabsf(each->height) + min_f(each->radius / 2, 0.1F) * world_span(self);
    return (height_span){max_f(guess.low, low - margin), min_f(guess.high, high + margin)};
}

static void fit_stroke(planet_field *self, size_t number, float below, float water_level,
                       int *probed) {
    stamp *each = &self->parts->strokes.set.stamps[number];
    direction_batch centre;
    batch_set(&centre, 0, each->centre);
    batch_seal(&centre, 1);
    strokes_apply(&self->parts->strokes, number, &centre, each->brush ? each->radius / 8 : 0,
                  &below, &(float){0});
    /* In a river or lake, the site is filled up to just over the water. */
    if (isnan(each->height))
        each->height = max_f(below, water_level + 1e-4F);
    each->step = fabsf(each->height - below);
    height_span reach =
        each->brush ? guess_reach(self, each, below)
                    : (height_span){each->height, strokes_plane_height(&self->parts->strokes, each,
                                                                       stamp_reach(each))};
    /* A wider range rescales every height map, so it is worth a closer look. */
    if (each->brush && (reach.low < self->floor || reach.high > self->ceiling) &&
        (*probed)++ < PROBED_MAX)
        reach = probe_reach(self, number, reach);
    self->floor = max_f(min_f(self->floor, reach.low), DEEPEST);
    self->ceiling = max_f(self->ceiling, reach.high);
}

/* Whether a brush keeps within the range of heights, even if the ground is far from `below`. */
static bool is_well_within(const planet_field *self, const stamp *each, float below) {
    if (!each->brush)
        return false;
    const height_span reach = guess_reach(self, each, below);
    float doubt = 0.25F * world_span(self);
    return reach.low - doubt > self->floor && reach.high + doubt < self->ceiling;
}

/* The ground under the strokes' middles: at full detail, unless that is slow and cannot matter. */
static void read_centres(const planet_field *self, const stamp *stamps,
                         const direction_batch *centres, field_values *out) {
    field_natural_ground(self, centres, 2 * self->cheap_spacing, out);
    if (self->cheap_spacing == 0)
        return;
    float doubtful[BATCH];
    for (size_t i = 0; i < centres->count; i++)
        doubtful[i] = is_well_within(self, &stamps[i], out->ground.height[i]) ? 0 : 1;
    batch_subset close;
    field_values full;
    if (batch_select(centres, doubtful, &close) == 0)
        return;
    field_natural_ground(self, &close.points, 0, &full);
    for (size_t i = 0; i < close.points.count; i++) {
        out->ground.height[close.source[i]] = full.ground.height[i];
        out->water.kind[close.source[i]] = full.water.kind[i];
        out->water.level[close.source[i]] = full.water.level[i];
    }
}

void field_fit_strokes(planet_field *self) {
    const stamp_set *set = &self->parts->strokes.set;
    int probed = 0;
    for (size_t first = 0; first < set->count; first += BATCH) {
        direction_batch centres;
        field_values natural;
        batch_seal(&centres, min_size(BATCH, set->count - first));
        for (size_t i = 0; i < centres.count; i++)
            batch_set(&centres, i, set->stamps[first + i].centre);
        read_centres(self, set->stamps + first, &centres, &natural);
        for (size_t i = 0; i < centres.count; i++)
            fit_stroke(self, first + i, natural.ground.height[i],
                       natural.water.kind[i] == WATER_NONE ? -INFINITY : natural.water.level[i],
                       &probed);
    }
}

stroke_extent field_stroke_extent(const planet_field *field, size_t number) {
    const strokes *placed = &field->parts->strokes;
    const stamp *each = &placed->set.stamps[number];
    if (each->brush)
        return (stroke_extent){each->centre, each->radius,
                               .size = fabsf(each->height) * field->relief};
    /* A site may be cut into a slope of 45 degrees. */
    double cut =
        min_d(each->radius * field->radius, (field->ceiling - field->floor) * field->relief);
    return (stroke_extent){each->centre,
                           each->radius,
                           .size = each->step * field->relief + cut,
                           .flattens = true,
                           .plane_reach = 0.95 * (1 - each->falloff) * stamp_reach(each),
                           .low = each->height * field->relief,
                           .high =
                               strokes_plane_height(placed, each, each->radius) * field->relief};
}
