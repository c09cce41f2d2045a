/* A recipe's strokes, fitted to its ground. */
#ifndef CORE_FIELD_EDITS_H
#define CORE_FIELD_EDITS_H

#include "core/field/field.h"
#include "core/stages/stamps/strokes.h"

/* The range of heights once a stroke has been fitted. A fit depends only on those before it. */
typedef struct fit_state {
    float floor, ceiling;
    int probed; /* strokes that have been given a closer look */
} fit_state;

struct planet_edits {
    strokes strokes;
    fit_state *states; /* before each stroke, and after the last */
    uint64_t world_digest;
    double radius;
    noise_kernel kernel; /* a copy, so that the world may be freed first */
};

/* Work on one stroke after another, over a field that has none. */
typedef struct fitting {
    const planet_field *bare;
    const planet_recipe *recipe;
    const planet_runner *runner;
    strokes *strokes;
    fit_state state;
    uint32_t *near; /* room for every stamp's number */
} fitting;

/* The stamps below `end` that may reach any of the points. `near` has room for them all. */
cap_list fitting_list(const strokes *placed, size_t end, const direction_batch *points,
                      uint32_t *near);

/* Fits and enters the strokes from `first` on. */
planet_status fit_strokes(planet_edits *self, fitting *work, size_t first);
planet_status fit_way(fitting *self, size_t number);

static inline void fit_widen(fit_state *self, float low, float high) {
    self->floor = max_f(min_f(self->floor, low), DEEPEST);
    self->ceiling = max_f(self->ceiling, high);
}

#endif
