/* The search for a tile's props, for outputs that want only some of them. */
#ifndef CORE_OUTPUTS_LOD_PROPS_H
#define CORE_OUTPUTS_LOD_PROPS_H

#include "core/field/field.h"

typedef struct prop_filter {
    double spacing; /* of the ground that chooses them, as a share of the radius */
    bool (*wants)(const void *data, vec3 up); /* may be NULL */
    const void *data;
} prop_filter;

/* planet_props_find_kinds. */
planet_status props_search(const planet_field *field, const planet_piece *tile, double apart,
                           const prop_filter *filter, planet_prop out[PLANET_PROPS_MAX],
                           planet_prop_kind *kinds, size_t *count, bool *complete);

/* The first level whose tiles list all their props. */
int props_complete_level(const planet_field *field, double apart);

#endif
