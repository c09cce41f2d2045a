#include "core/stages/stamps/ways.h"

#include "core/stages/stamps/spill.h"

/* Rise over run. The last is where a bank ends beside water. */
#define CUTTING_SLOPE 0.8
#define BANK_SLOPE 0.6
#define ABUTMENT_SLOPE 2.0

/* Metres. Under a wider way than this, a brook gets a slot no wider than it would here. */
#define ORDINARY_WIDTH 20.0

/* Widths that may be heaped at the water's very edge, to even out the flats beside a lake. */
#define KERB 0.01

/* Widths of earth, dug or heaped, that leave the ground bare. */
#define BARE_BANK 0.1

/* A way's width, in the narrowest blurs of its edge. */
#define EDGE_SHARPNESS 40

/* The most that a bank adds to ground beside the sea, in that ground's heights. */
#define SHORE_FILL 40.0F

/* A point in a stretch's own terms, in radians. */
typedef struct offset {
    double along, across;
} offset;

static offset offset_from(const station *from, vec3 point) {
    const vec3 away = vec_sub(point, from->at);
    return (offset){vec_dot(away, from->ahead), vec_dot(away, vec_cross(from->at, from->ahead))};
}

static double squared_distance(const station *from, offset point) {
    double beyond = point.along - clamp_d(point.along, 0, from->length);
    return beyond * beyond + point.across * point.across;
}

static double reach_at(const station *from, double along) {
    return from->reach + (from[1].reach - from->reach) * along / from->length;
}

/* Nearly `out` while that is short, and infinite at `reach`. */
static double steepened(double out, double reach) {
    double share = out / reach, cube = share * share * share;
    return share < 1 ? out / (1 - cube * cube) : INFINITY;
}

/* The stretch's bound on the height: with a `sign` of 1 from above, and of -1 from below. The
 * tightest comes from some way down the grade, or up it. */
static double bound(const way_form *form, const station *from, offset point, double say,
                    double sign) {
    double edge = way_edge(form), slope = sign > 0 ? CUTTING_SLOPE : BANK_SLOPE,
           climb = ((double)from[1].level - from->level) / from->length,
           grade = min_d(fabs(climb) / form->per_radian, 0.9 * slope),
           across = point.across * point.across;
    double lead =
        sqrt(max_d(edge * edge - across, across * grade * grade / (slope * slope - grade * grade)));
    double at = clamp_d(point.along + (sign * climb > 0 ? -lead : lead), 0, from->length),
           out = max_d(sqrt(across + (point.along - at) * (point.along - at)) - edge, 0),
           reach = min_d(reach_at(from, at), say);
    return from->level + climb * at + sign * slope * form->per_radian * steepened(out, reach);
}

void way_measure(const way_form *form, const station *stations, size_t count, vec3 point,
                 way_claim *claim) {
    double edge = way_edge(form);
    for (const station *from = stations; from < stations + count; from++) {
        const offset place = offset_from(from, point);
        double squares = squared_distance(from, place),
               furthest = edge + min_d(max_f(from->reach, from[1].reach), claim->say);
        if (squares >= furthest * furthest)
            continue;
        double distance = sqrt(squares),
               reach = reach_at(from, clamp_d(place.along, 0, from->length));
        claim->say = min_d(claim->say, edge + 2 * steepened(max_d(distance - edge, 0), reach));
        if (distance < claim->distance) {
            claim->distance = distance;
            claim->reach = edge + reach;
        }
    }
}

void way_gather(const way_form *form, const station *stations, size_t count, vec3 point,
                way_claim *claim) {
    for (const station *from = stations; from < stations + count; from++) {
        const offset place = offset_from(from, point);
        double furthest = way_edge(form) + min_d(max_f(from->reach, from[1].reach), claim->say);
        if (squared_distance(from, place) >= furthest * furthest)
            continue;
        claim->upper = min_d(claim->upper, bound(form, from, place, claim->say, 1));
        claim->lower = max_d(claim->lower, bound(form, from, place, claim->say, -1));
    }
}

/* The share of a sample's footprint that lies within `half` of the middle. */
static float share_within(double half, double distance, double footprint) {
    return saturate((float)((half - distance) / footprint + 0.5)) -
           saturate((float)((-half - distance) / footprint + 0.5));
}

/* One point, as a way finds it and would have it. */
typedef struct works {
    const way_form *form;
    field_values *values;
    size_t i;
    float height, room; /* the ground's, and how much may be heaped on it */
    float water;        /* its level; NaN on dry land */
    float upper, lower;
    float shown; /* 0 where the spacing is too coarse for the way */
} works;

float way_room_to_fill(const way_form *form, const field_values *values, size_t i, float natural,
                       double round) {
    const landform_values *land = &values->landform;
    float height = values->ground.height[i], room = INFINITY;
    double slope = ABUTMENT_SLOPE * max_d(form->width / PER_METRE / ORDINARY_WIDTH, 1);
    /* Where earlier strokes have moved the ground, its brooks are gone. */
    if (land->known)
        room = 4 * fabsf(height - natural) +
               (float)(max_d(land->bank[i] * PER_METRE - round, 0) * slope * form->per_radian);
    return form->has_sea ? min_f(room, SHORE_FILL * max_f(height, 0)) : room;
}

/* A stream keeps its course and its depth through a cutting. */
static void lower_stream(const works *self) {
    float drop = self->shown * max_f(self->water - self->upper, 0);
    self->values->water.level[self->i] -= drop;
    self->values->ground.height[self->i] -= drop;
}

/* Raises the ground no higher than `highest`. */
static void move_earth(const works *self, float highest) {
    field_values *values = self->values;
    float wanted = min_f(max_f(self->height, min_f(self->lower, highest)), self->upper);
    if (values->water.kind[self->i] == WATER_RIVER && wanted <= self->height) {
        lower_stream(self);
        return;
    }
    values->ground.height[self->i] =
        self->shown < 1 ? mix(self->height, wanted, self->shown) : wanted;
    if (values->water.kind[self->i] != WATER_NONE)
        spill_contain(self->height, self->i, values);
}

static void lay_road(const works *self, float paving) {
    move_earth(self,
               self->height + (isnan(self->water) ? self->room + way_rise(self->form, KERB) : 0));
    self->values->paved[self->i] = max_f(self->values->paved[self->i], paving);
}

static void lay_canal(works *self, double distance, float wet) {
    const way_form *form = self->form;
    field_values *values = self->values;
    water_values *water = &values->water;
    size_t i = self->i;
    float trough =
        form->water + max_f((float)((distance - form->width / 2) * BANK_SLOPE * form->per_radian),
                            -canal_depth(form));
    if (distance < way_edge(form))
        self->upper = self->lower = min_f(self->upper, trough);
    /* It opens into water of its own level or higher, and is banked off from any that is lower. */
    bool opens = self->water > form->water - canal_freeboard(form);
    move_earth(self, opens ? self->height : max_f(self->height, form->water) + self->room);
    values->paved[i] *= 1 - wet;
    if (distance < form->width / 2 && values->ground.height[i] < form->water &&
        (water->kind[i] == WATER_NONE ||
         (water->kind[i] == WATER_RIVER && self->water > form->water))) {
        water->kind[i] = WATER_LAKE;
        water->level[i] = form->water;
    }
    water->wet[i] = max_f(water->wet[i], wet);
}

void way_lay(const way_form *form, const way_claim *claim, double spacing, float natural, size_t i,
             field_values *values) {
    float shown = claim->reach > 0 ? saturate((float)(2 - 2 * spacing / claim->reach)) : 0;
    if (shown == 0)
        return;
    float height = values->ground.height[i];
    bool crossed = claim->lower > claim->upper;
    works self = {form,
                  values,
                  i,
                  height,
                  way_room_to_fill(form, values, i, natural, 0),
                  values->water.kind[i] != WATER_NONE ? values->water.level[i]
                  : form->has_sea && height < 0       ? 0
                                                      : NAN,
                  (float)(crossed ? (claim->upper + claim->lower) / 2 : claim->upper),
                  (float)(crossed ? (claim->upper + claim->lower) / 2 : claim->lower),
                  shown};
    double footprint = max_d(spacing, form->width / EDGE_SHARPNESS);
    float surfaced = shown * share_within(form->width / 2, claim->distance, footprint);
    if (form->is_canal)
        lay_canal(&self, claim->distance, surfaced);
    else
        lay_road(&self, surfaced);
    /* Trees are felled on its banks, and for a little way beside it. */
    float level = share_within(way_edge(form), claim->distance, footprint),
          cleared = share_within(way_edge(form) + form->width / 2, claim->distance, footprint),
          change = values->ground.height[i] - height,
          banked = saturate(fabsf(change) / way_rise(form, BARE_BANK));
    values->water.banks[i] *= 1 - banked;
    if (values->landform.known)
        values->landform.floor[i] *= 1 - banked;
    values->levelled[i] = max_f(values->levelled[i], shown * max_f(cleared, banked));
    values->sculpted[i] =
        (1 - level) *
        mix(values->sculpted[i], (float)(change < 0 ? CUTTING_SLOPE : BANK_SLOPE), banked);
}
