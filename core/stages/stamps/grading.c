#include "core/stages/stamps/grading.h"

#include <stdlib.h>

/* In widths: how far either way the ground is smoothed, and then the changes of grade; and how far
 * the road stays level beside a hold. */
#define GROUND_BLUR 8.0
#define CURVE_BLUR 6.0
#define HOLD_LENGTH 3.5

/* The cosine of the least turn that is quite level: 41 degrees. */
#define LEVEL_BEND 0.75

/* The cosines of the least turn that counts, 2 degrees, and of the greatest, 169. */
#define NO_BEND 0.9995
#define SHARPEST_BEND (-0.98)

/* Widths from a level bend to the full grade. */
#define BEND_EASING 3.0

/* Of the greatest grade. The inside of a gentle bend is a little steeper than its middle. */
#define GRADE_USED 0.97

/* A bank may reach this many widths, and this many times its height more: on a hillside it is
 * longer than its own slope makes it. */
#define LEAST_REACH 3.0
#define REACH_PER_RISE 4.0
#define GREATEST_REACH 0.2 /* radians */

/* Levels over `run`: the distance along the road, less what bends keep level. */
typedef struct profile {
    size_t count;
    double *run, *level;
    double *floor, *cap; /* what the holds allow */
    double *spare[2];
    double grade; /* normalised height in a radian */
} profile;

/* At a bend, the two legs lie over each other for some way, and must agree there. An end is as
 * level as the gentlest such bend. */
static void measure_run(profile *self, const way_form *form, const station *stations) {
    double *kept = self->spare[0];
    for (size_t i = 0; i < self->count; i++)
        kept[i] = 1;
    for (size_t i = 0; i < self->count; i++) {
        bool is_end = i == 0 || i + 1 == self->count;
        double cosine =
            is_end ? LEVEL_BEND
                   : clamp_d(vec_dot(stations[i - 1].ahead, stations[i].ahead), SHARPEST_BEND, 1);
        if (cosine > NO_BEND)
            continue;
        double share = max_d((cosine - LEVEL_BEND) / (1 - LEVEL_BEND), 0),
               overlap = way_edge(form) * (1 + sqrt((1 - cosine) / (1 + cosine))), gone = 0;
        for (size_t at = i; at + 1 < self->count && gone < overlap; gone += stations[at++].length)
            kept[at] = min_d(kept[at], share);
        gone = 0;
        for (size_t at = i; at-- > 0 && gone < overlap; gone += stations[at].length)
            kept[at] = min_d(kept[at], share);
    }
    double easing = 1 / (BEND_EASING * form->width);
    for (size_t i = 1; i < self->count; i++)
        kept[i] = min_d(kept[i], kept[i - 1] + easing * stations[i - 1].length);
    for (size_t i = self->count - 1; i-- > 0;)
        kept[i] = min_d(kept[i], kept[i + 1] + easing * stations[i + 1].length);
    self->run[0] = 0;
    for (size_t i = 1; i < self->count; i++)
        self->run[i] = self->run[i - 1] + kept[i - 1] * stations[i - 1].length;
}

/* The highest line within the grade that is nowhere above `levels`; with a sign of -1, the lowest
 * that is nowhere below. */
static void envelop(const profile *self, double *levels, double sign) {
    for (size_t pass = 0; pass < 2; pass++)
        for (size_t step = 1; step < self->count; step++) {
            size_t at = pass ? self->count - 1 - step : step, from = pass ? at + 1 : at - 1;
            double rise = self->grade * fabs(self->run[at] - self->run[from]);
            levels[at] = sign * min_d(sign * levels[at], sign * levels[from] + rise);
        }
}

/* The area under the levels up to a place, which never falls from one call to the next. They stay
 * as they are beyond the ends. */
static double area_to(const profile *self, const double *areas, double place, size_t *at) {
    while (*at + 1 < self->count && self->run[*at + 1] <= place)
        ++*at;
    double beyond = place - self->run[*at], level = self->level[*at];
    if (beyond > 0 && *at + 1 < self->count)
        level +=
            (self->level[*at + 1] - level) * beyond / (self->run[*at + 1] - self->run[*at]) / 2;
    return areas[*at] + level * beyond;
}

/* Two running means, which make no part steeper. */
static void blur(profile *self, double reach) {
    double *areas = self->spare[0], *means = self->spare[1];
    for (int pass = 0; pass < 2; pass++) {
        areas[0] = 0;
        for (size_t i = 1; i < self->count; i++)
            areas[i] = areas[i - 1] + (self->level[i - 1] + self->level[i]) / 2 *
                                          (self->run[i] - self->run[i - 1]);
        size_t behind = 0, ahead = 0;
        for (size_t i = 0; i < self->count; i++)
            means[i] = (area_to(self, areas, self->run[i] + reach / 2, &ahead) -
                        area_to(self, areas, self->run[i] - reach / 2, &behind)) /
                       reach;
        memcpy(self->level, means, self->count * sizeof *means);
    }
}

static void balance(profile *self) {
    double *under = self->spare[0];
    memcpy(under, self->level, self->count * sizeof *under);
    envelop(self, under, 1);
    envelop(self, self->level, -1);
    for (size_t i = 0; i < self->count; i++)
        self->level[i] = (self->level[i] + under[i]) / 2;
}

/* Sets the floor and the cap between two holds, whose own are set. */
static void span_holds(profile *self, size_t first, size_t last, double longest_flat) {
    double from = self->cap[first], to = self->cap[last],
           slack = self->run[last] - self->run[first] - fabs(to - from) / self->grade,
           flat = clamp_d(slack / 2, 0, longest_flat);
    for (size_t i = first + 1; i < last; i++) {
        double out = self->grade * max_d(self->run[i] - self->run[first] - flat, 0),
               back = self->grade * max_d(self->run[last] - self->run[i] - flat, 0);
        self->cap[i] = min_d(from + out, to + back);
        self->floor[i] = max_d(from - out, to - back);
    }
}

static void set_holds(profile *self, const sounding *soundings, double flat) {
    size_t end = self->count - 1;
    double *highest = self->spare[0];
    for (size_t i = 0; i <= end; i++)
        highest[i] = !isnan(soundings[i].hold) ? soundings[i].hold
                     : i == 0 || i == end      ? min_d(self->level[i], soundings[i].highest)
                                               : soundings[i].highest;
    envelop(self, highest, 1);
    memcpy(self->cap, highest, self->count * sizeof *highest);
    self->floor[0] = self->cap[0];
    for (size_t last = 0, i = 1; i <= end; i++)
        if (i == end || !isnan(soundings[i].hold)) {
            self->floor[i] = self->cap[i];
            span_holds(self, last, i, flat);
            last = i;
        }
    for (size_t i = 0; i <= end; i++) {
        self->cap[i] = min_d(self->cap[i], highest[i]);
        self->floor[i] = min_d(self->floor[i], highest[i]);
    }
}

static void set_reaches(const way_form *form, const sounding *soundings, station *stations,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        double rise = fabsf(stations[i].level - soundings[i].surface) / form->per_radian;
        stations[i].reach =
            (float)min_d(LEAST_REACH * form->width + REACH_PER_RISE * rise, GREATEST_REACH);
    }
    for (size_t i = 1; i < count; i++)
        stations[i].reach =
            max_f(stations[i].reach, stations[i - 1].reach - stations[i - 1].length / 2);
    for (size_t i = count - 1; i-- > 0;)
        stations[i].reach =
            max_f(stations[i].reach, stations[i + 1].reach - stations[i].length / 2);
}

planet_status grade_road(const way_form *form, double grade, float raised,
                         const sounding *soundings, station *stations, size_t count) {
    double *memory = calloc(6 * count, sizeof *memory);
    if (!memory)
        return PLANET_NO_MEMORY;
    profile self = {count,
                    memory,
                    memory + count,
                    memory + 2 * count,
                    memory + 3 * count,
                    {memory + 4 * count, memory + 5 * count},
                    GRADE_USED * grade * form->per_radian};
    measure_run(&self, form, stations);
    for (size_t i = 0; i < count; i++)
        self.level[i] = max_f(soundings[i].surface + raised, way_lowest(form));
    set_holds(&self, soundings, HOLD_LENGTH * form->width);
    blur(&self, GROUND_BLUR * form->width);
    balance(&self);
    /* A blur rounds the corners that the holds leave, and a shorter one what it has moved. */
    for (int pass = 1; pass <= 3; pass += 2) {
        for (size_t i = 0; i < count; i++)
            self.level[i] = clamp_d(self.level[i], self.floor[i], self.cap[i]);
        blur(&self, CURVE_BLUR * form->width / pass);
    }
    for (size_t i = 0; i < count; i++)
        stations[i].level = max_f((float)self.level[i], way_lowest(form));
    free(memory);
    set_reaches(form, soundings, stations, count);
    return PLANET_OK;
}

void grade_canal(way_form *form, float water, const sounding *soundings, station *stations,
                 size_t count) {
    float lowest = INFINITY;
    for (size_t i = 0; i < count; i++)
        lowest = min_f(lowest, soundings[i].surface);
    form->water = max_f(isnan(water) ? lowest : water, form->has_sea ? 0 : DEEPEST);
    for (size_t i = 0; i < count; i++)
        stations[i].level = form->water + canal_freeboard(form);
    set_reaches(form, soundings, stations, count);
}
