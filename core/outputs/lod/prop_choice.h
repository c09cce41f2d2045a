/* Which prop, if any, a place holds. `draw` and `luck` are random, from 0 to 1. */
#ifndef CORE_OUTPUTS_LOD_PROP_CHOICE_H
#define CORE_OUTPUTS_LOD_PROP_CHOICE_H

#include "core/field/field.h"

/* What suits a place that is not too steep; PLANET_PROP_KIND_COUNT for nothing. */
planet_prop_kind prop_by_cover(const field_values *values, size_t i, float draw, float luck);

/* Of the trees, at a year's mean in Celsius. */
float prop_conifer_share(planet_biome biome, float temperature);

/* Whether it can stand on a slope of this many degrees. */
bool prop_stands(planet_prop_kind kind, float slope, float luck);

planet_prop_type prop_type_of(planet_prop_kind kind);

/* For a field without cover; PLANET_PROP_TYPE_COUNT for nothing. */
planet_prop_type prop_by_biome(planet_biome biome, float slope, double draw);

#endif
