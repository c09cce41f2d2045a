/* Continents that the user drew. */
#ifndef CORE_STAGES_TECTONICS_SKETCH_H
#define CORE_STAGES_TECTONICS_SKETCH_H

#include "core/foundations/lookup/graticule.h"

typedef struct sketch {
    const planet_image *image; /* borrowed */
    float threshold;           /* of the brightness, 0 to 1 */
    bool by_alpha;             /* one colour was drawn on a clear sheet */
    graticule inland;          /* radians from the smoothed coast */
    float leeway;              /* radians that plates may move the coast by */
} sketch;

planet_status sketch_read(sketch *self, const planet_image *image);

/* What the pixel under a place says. */
bool sketch_has_land(const sketch *self, vec3 place);

/* As continents_evaluate. */
void sketch_evaluate(const sketch *self, const direction_batch *points, float *inland);

#endif
