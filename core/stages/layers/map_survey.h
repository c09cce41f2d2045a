/* What a height map shows besides heights: where it is rugged, and whether its sea is plain. */
#ifndef CORE_STAGES_LAYERS_MAP_SURVEY_H
#define CORE_STAGES_LAYERS_MAP_SURVEY_H

#include "core/foundations/lookup/graticule.h"
#include "core/stages/terrain/layer.h"

/* Heights here are as edition 1 reads them: -1 for black and 1 for white. */
#define GREY_STEP (2.0F / 255)

typedef struct map_survey {
    graticule_places places;
    graticule heights, areas;
} map_survey;

planet_status map_survey_take(map_survey *self, const void *heightmap, const planet_runner *runner);

/* The one height of a sea that has no floor; NaN if the map has none. */
float map_survey_plain_sea(const map_survey *self);

/* Radians from that sea's coast, negative at sea. */
planet_status map_survey_coast(const map_survey *self, float sea, graticule *out);

/* How far the ground above `sea` strays from the mean of its neighbourhood. */
void map_survey_roughness(const map_survey *self, float sea, graticule *out);

#endif
