/* Reads stamps at a batch of points. */
#ifndef CORE_STAGES_STAMPS_HITS_H
#define CORE_STAGES_STAMPS_HITS_H

#include "core/stages/stamps/stamp_set.h"

/* One stamp at one point. */
typedef struct stamp_hit {
    const stamp *stamp;
    size_t point;
    float cover;  /* how much of the stamp shows */
    float height; /* 0 without a brush */
} stamp_hit;

typedef void (*hit_receiver)(void *data, const stamp_hit *hits, size_t count);

/* Hands over the hits a few at a time, each point's in the order of its list. */
void stamps_read(const stamp_set *set, const direction_batch *points, const cap_list *lists,
                 double spacing, hit_receiver receive, void *data);

#endif
