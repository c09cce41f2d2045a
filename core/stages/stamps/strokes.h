/* Brushes and ways placed by hand, applied after everything else. Heights are normalised. */
#ifndef CORE_STAGES_STAMPS_STROKES_H
#define CORE_STAGES_STAMPS_STROKES_H

#include "core/foundations/lookup/cap_tree.h"
#include "core/stages/stamps/stamp_set.h"
#include "core/stages/stamps/ways.h"

/* Where a stroke's parts are. A brush is one stamp, and a way has one round each few stretches. */
typedef struct laid_stroke {
    size_t first_stamp, first_station;
    way_form form; /* a way's */
} laid_stroke;

/* Starts zeroed. A stamp with no brush and no stretches flattens, to its `height`. */
typedef struct strokes {
    stamp_set set;     /* but for its index */
    laid_stroke *laid; /* for each stroke, and one more that ends the last */
    size_t count;
    station *stations;
    struct stamp_span {
        uint32_t stroke, first_station, stretches;
    } * spans; /* for each stamp, like the next */
    cap *caps;
    cap_box *blocks; /* round each few stamps in a row */
    cap_tree tree;
    double amplitude;
} strokes;

/* Call strokes_release whatever this returns. Each stroke must then be fitted and entered, in
 * order: levels that are NaN filled in, and ways graded. */
planet_status strokes_init(strokes *self, const planet_recipe *recipe, bool has_sea, uint64_t seed,
                           const noise_kernel *kernel);

/* Takes the fit of the first `count` from strokes that start alike. */
void strokes_copy_fit(strokes *self, const strokes *from, size_t count);
void strokes_enter(strokes *self, size_t stroke);

/* Once all are entered. */
planet_status strokes_index(strokes *self);

size_t strokes_bytes(const strokes *self);
void strokes_release(strokes *self);

/* The first stamp from `from` on that may come within `reach` of a place, or else `end`. All before
 * `end` must have been entered. */
size_t strokes_next_near(const strokes *self, size_t from, size_t end, vec3 centre, double reach);

/* The end of a list, from the way that is `depth` deep in those whose level parts hold the point.
 * All of it if there are fewer. */
cap_list strokes_uppermost(const strokes *self, cap_list list, vec3 point, size_t depth);

/* Of a flattened site, this far from its middle as a chord: a plane rises away from a sphere. */
float strokes_plane_height(const strokes *self, const stamp *site, double distance);

/* Applies each point's list of stamps to the heights, and clears and sets what `values` says of
 * strokes. Only ways move the water: it has yet to follow the ground from settled[i]. */
void strokes_apply(const strokes *self, const cap_list *lists, const direction_batch *points,
                   double spacing, field_values *values, float *settled);

/* The same for heights alone, without the ways. */
void strokes_apply_brushes(const strokes *self, const cap_list *lists,
                           const direction_batch *points, double spacing, float *heights);

#endif
