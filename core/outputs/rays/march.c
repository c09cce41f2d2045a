/* Coarse to fine. A stretch of the ray is sampled at a spacing as wide as its steps. A step is
 * passed over if the ray clears the ground at both its ends by more than finer detail could add,
 * and by more than the ground could bulge between them. The other steps are searched in the same
 * way, in order, with shorter steps. Once those are finer than any detail, the first that ends
 * under the ground holds the hit. The sea is a sphere, so it only cuts the ray short. */
#include "core/outputs/rays/march.h"

#include "core/foundations/noise/fractal.h"
#include "core/outputs/rays/line.h"

/* Up to RUN doubtful steps in a row are searched together, each in SPLIT parts. */
enum { SPLIT = 4, RUN = 12, STEPS_MAX = SPLIT * RUN, FIRST_STEPS = 8 };

/* Batches between asking whether to go on. */
enum { PATIENCE = 16 };

/* Shares of the radius: the last steps over the ground, and along the ray (0.06 mm on Earth). */
#define LAST_STEP (FINEST_SPACING / 2)
#define PRECISION 1e-11

/* Besides the bends that its samples show, ground may rise between them by so many steps. */
#define BULGE 0.5

/* In reliefs: how far the rounding of floats can move the ground from one point to the next. */
#define ROUNDING 0x1p-21

/* The steepest that a built-in brush gets, in its heights per radius. */
#define STROKE_SLOPE 16.0

/* Regions keep their edges at any spacing. They are taken to be this steep, in the planet's whole
 * range of heights per region. */
#define REGION_SLOPE 64.0

/* A ray that starts this share of the radius under the surface starts on it: 6 mm on Earth. */
#define SKIN 1e-9

typedef struct march {
    const ray_ground *ground;
    const planet_field *field;
    ray_line line;
    double skin; /* metres */
    uint32_t *strokes;
    size_t stroke_count; /* of those that the ray passes over */
    unsigned batches;
    bool cancelled;
    double found;
} march;

/* The ends of a stretch's steps. */
typedef struct marks {
    int steps;
    double along[STEPS_MAX + 1];
    double heights[STEPS_MAX + 1], clearances[STEPS_MAX + 1];
} marks;

/* At the very centre, any way is up. */
static vec3 up_at(const march *self, double along) {
    vec3 point = ray_point(&self->line, along);
    return vec_dot(point, point) > 1e-200 ? vec_unit(point) : self->line.direction;
}

static void measure(march *self, stretch part, int steps, double spacing, marks *out) {
    const planet_runner *runner = self->ground->runner;
    if (++self->batches % PATIENCE == 0 && runner && runner->cancelled)
        self->cancelled = runner->cancelled(runner->context);
    direction_batch points;
    field_values values;
    out->steps = steps;
    for (int i = 0; i <= steps; i++) {
        out->along[i] = i == steps ? part.to : part.from + (part.to - part.from) * i / steps;
        batch_set(&points, (size_t)i, up_at(self, out->along[i]));
    }
    batch_seal(&points, (size_t)steps + 1);
    const field_query query = {
        spacing, self->ground->water ? PLANET_WATER_SHELL : PLANET_WATER_NONE, FIELD_SHAPE};
    field_evaluate(self->field, &query, &points, &values);
    for (int i = 0; i <= steps; i++) {
        out->heights[i] = values.elevation[i] * self->field->relief;
        out->clearances[i] = vec_length(ray_point(&self->line, out->along[i])) -
                             self->field->radius - out->heights[i] +
                             (out->along[i] == 0 ? self->skin : 0);
    }
}

static bool find_crossing(march *self, stretch part, int steps) {
    const double precision = PRECISION * self->field->radius;
    for (;; steps = FIRST_STEPS) {
        marks at;
        measure(self, part, steps, self->ground->spacing, &at);
        int under = 0;
        while (under <= steps && at.clearances[under] > 0)
            under++;
        if (under > steps)
            return false;
        int over = max_i(under - 1, 0);
        bool stuck = at.along[over] == part.from && at.along[under] == part.to;
        part = (stretch){at.along[over], at.along[under]};
        if (part.to - part.from <= precision || stuck) {
            self->found = at.clearances[over] < -at.clearances[under] ? part.from : part.to;
            return true;
        }
    }
}

/* Strokes can be narrower than a step, and as tall as they like. */
static double strokes_bulge(const march *self, double along, double step) {
    double bulge = 0;
    for (size_t i = 0; i < self->stroke_count; i++) {
        const stroke_extent *each = &self->ground->strokes[self->strokes[i]];
        if (vec_length(vec_sub(up_at(self, along), each->centre)) < each->radius + 2 * step)
            bulge += 2 * each->size * min_d(STROKE_SLOPE * step / each->radius, 1);
    }
    return bulge;
}

static double regions_bulge(const planet_field *field, double step) {
    return field->regions ? (field->ceiling - field->floor) * field->relief *
                                min_d(REGION_SLOPE * step / field->regions->pitch, 1)
                          : 0;
}

/* Metres, from the rise over a step and how that differs from the rises beside it. */
static double shown_bulge(const marks *at, int step) {
    const double *heights = at->heights + step;
    double rise = heights[1] - heights[0];
    double before = step > 0 ? heights[0] - heights[-1] : 0,
           after = step + 1 < at->steps ? heights[2] - heights[1] : 0;
    return max_d(fabs(rise - before), fabs(rise - after));
}

static bool search(march *self, stretch part, int steps) {
    const planet_field *field = self->field;
    double lowest = max_d(ray_lowest(&self->line, part), 1e-3 * field->radius),
           length = (part.to - part.from) / steps, wanted = self->ground->spacing;
    double step = length * self->line.miss / (lowest * lowest); /* radians, at most */
    if (step <= max_d(LAST_STEP, wanted / 8))
        return find_crossing(self, part, steps);
    marks at;
    double spacing = (float)max_d(step, wanted);
    measure(self, part, steps, spacing, &at);
    double margin = (step > wanted ? field_rise(field, spacing) : 0) +
                    (step > wanted && wanted > 0 ? field_rise(field, wanted) : 0) +
                    BULGE * step * field->radius + regions_bulge(field, step) + step * length / 8 +
                    ROUNDING * field->relief;
    for (int i = 0, first = 0; i < steps && !self->cancelled; i++) {
        double clearance = min_d(at.clearances[i], at.clearances[i + 1]);
        bool clear =
            clearance > margin + shown_bulge(&at, i) + strokes_bulge(self, at.along[i], step);
        int end = clear ? i : i + 1;
        /* A run ends where the hit is likely, so that little is sampled beyond it. */
        if (!clear && end - first < RUN && end < steps && at.clearances[end] > 0)
            continue;
        if (end > first &&
            search(self, (stretch){at.along[first], at.along[end]}, SPLIT * (end - first)))
            return true;
        first = i + 1;
    }
    return false;
}

static void list_strokes(march *self, stretch part) {
    if (self->field->stroke_count == 0)
        return;
    vec3 middle = up_at(self, (part.from + part.to) / 2),
         pole = vec_cross(middle, self->line.direction);
    double reach = max_d(vec_length(vec_sub(up_at(self, part.from), middle)),
                         vec_length(vec_sub(up_at(self, part.to), middle)));
    for (size_t i = 0;
         (i = field_next_stroke(self->field, i, middle, reach)) < self->field->stroke_count; i++) {
        const stroke_extent *each = &self->ground->strokes[i];
        if (vec_length(vec_sub(each->centre, middle)) <= each->radius + reach &&
            fabs(vec_dot(each->centre, pole)) <= each->radius * vec_length(pole))
            self->strokes[self->stroke_count++] = (uint32_t)i;
    }
}

static planet_hit describe(const march *self, const planet_ray *ray, double along) {
    const planet_field *field = self->field;
    vec3 up = up_at(self, along), places[STENCIL + 1] = {[STENCIL] = up};
    direction_batch points;
    field_values values;
    field_stencil(up, self->ground->spacing, places);
    for (size_t i = 0; i <= STENCIL; i++)
        batch_set(&points, i, places[i]);
    batch_seal(&points, STENCIL + 1);
    const field_query query = {self->ground->spacing,
                               self->ground->water ? PLANET_WATER_FLAT : PLANET_WATER_NONE,
                               FIELD_SHAPE};
    field_evaluate(field, &query, &points, &values);
    vec3 on_ray = vec_step(ray->origin, ray->direction, along),
         on_surface = field_position(field, up, values.elevation[STENCIL]);
    bool water = self->ground->water && values.depth[STENCIL] > 0;
    /* Heights come in steps of a float. Only on a sheer wall, or inside, is the ray further off. */
    bool is_on_it = vec_length(vec_sub(on_ray, on_surface)) < 8 * self->skin;
    return (planet_hit){along, is_on_it ? on_surface : on_ray,
                        water ? up : field_stencil_normal(field, places, values.ground.height),
                        water};
}

planet_status ray_march(const ray_ground *ground, const planet_ray *ray, uint32_t *near_strokes,
                        planet_hit *out) {
    const planet_field *field = ground->field;
    march self = {.ground = ground,
                  .field = field,
                  .line = ray_line_of(ray),
                  .skin = SKIN * field->radius + 0x1p-22 * field->relief};
    self.strokes = near_strokes;
    /* Whatever reaches the inner sphere has hit. */
    bool has_sea = ground->water && field->has_sea;
    double inner = field->radius + (has_sea ? 0 : field->floor * field->relief),
           outer = max_d(field->radius + field->ceiling * field->relief, inner) + self.skin;
    const stretch core = ray_in_ball(&self.line, inner);
    stretch part = ray_in_ball(&self.line, outer);
    bool leaves_it = self.line.nearest <= 0 && vec_length(ray->origin) > inner - self.skin,
         ends_in_core = core.from <= core.to && !leaves_it;
    part.to = ends_in_core ? core.from : part.to;
    *out = (planet_hit){.distance = NAN};
    if (part.from > part.to)
        return PLANET_OK;
    list_strokes(&self, part);
    if (search(&self, part, FIRST_STEPS))
        *out = describe(&self, ray, self.found);
    else if (ends_in_core)
        *out = describe(&self, ray, core.from);
    return self.cancelled ? PLANET_CANCELLED : PLANET_OK;
}
