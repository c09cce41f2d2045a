/* All the features of one kind. */
#ifndef CORE_OUTPUTS_ATLAS_CHAPTER_H
#define CORE_OUTPUTS_ATLAS_CHAPTER_H

#include "core/outputs/atlas/divisions.h"
#include "core/outputs/atlas/outline.h"

/* Steradians: a hundredth of the surface. */
#define LEAST_CONTINENT (0.04 * PI)

typedef struct entry {
    double area; /* steradians */
    uint32_t label;
} entry;

/* Starts zeroed. */
typedef struct chapter {
    planet_feature_kind kind;
    division parts;
    outlines shapes;
    entry *entries; /* the largest first */
    size_t count;
} chapter;

/* Call chapter_release whatever this returns. */
planet_status chapter_find(chapter *self, const survey *ground, planet_feature_kind kind);
void chapter_release(chapter *self);

/* Fills in the first `count` features, but for their landmasses and the places of their peaks. */
planet_status chapter_describe(const chapter *self, const planet_field *field, const survey *ground,
                               size_t count, planet_feature *out);

#endif
