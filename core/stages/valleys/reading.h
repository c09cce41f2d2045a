/* What the mesh says of a batch of points. */
#ifndef CORE_STAGES_VALLEYS_READING_H
#define CORE_STAGES_VALLEYS_READING_H

#include "core/stages/valleys/mesh/mesh.h"

/* Lower than any water. */
#define NO_POOL (-1e9F)

/* Every member is an array of floats: two levels are blended as one long array. */
typedef struct readings {
    _Alignas(64) float surface[BATCH]; /* of the ground, or of the still water over it */
    float ground[BATCH];
    float pool[BATCH];  /* the level of still water nearby, or NO_POOL */
    float pan[BATCH];   /* 1 where that water has dried up */
    float bank[BATCH];  /* metres to a stream's edge, negative in it, or to a shore */
    float apart[BATCH]; /* roughly that, but with no step from one triangle to the next */
    float flow[BATCH];  /* of that stream */
    float drawn[BATCH]; /* the share of the sample's footprint that streams are drawn over */
    float slope[BATCH], northward[BATCH];             /* the second is the fall to the north */
    float plain[BATCH], raised[BATCH], rugged[BATCH]; /* as in a node */
    struct {
        float swell[BATCH], relief[BATCH], broad[BATCH], inland[BATCH];
        float young[BATCH], table[BATCH], rock[BATCH], runoff[BATCH];
        float salt[BATCH], sand[BATCH], delta[BATCH], gravel[BATCH];
        float glacial[BATCH], steep[BATCH], varnish[BATCH];
    } land; /* as in a country */
} readings;

/* Points whose `wanted` is 0 get placeholders, as all do once the run is cancelled. Those come
 * from other points, and are finite, so that a product with 0 removes them. */
void mesh_read(valley_mesh *self, const noise_kernel *kernel, const direction_batch *points,
               const float *wanted, double spacing, readings *out);

#endif
