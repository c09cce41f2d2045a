/* The large landforms, worked out once and stored in a raster. */
#ifndef CORE_STAGES_TECTONICS_CRUST_H
#define CORE_STAGES_TECTONICS_CRUST_H

#include "core/foundations/lookup/raster.h"
#include "core/stages/tectonics/continents.h"
#include "core/stages/terrain/layer.h"

/* The first float4 of a texel. Heights are kilometres at Earth's size. */
enum {
    CRUST_INLAND, /* roughly radians from the coast */
    CRUST_UPLIFT, /* of the land */
    CRUST_RELIEF, /* from there to its ridges */
    CRUST_FLOOR   /* added to the deep sea floor */
};

/* The second has the uplift's slope, in reliefs per radian, and then this. */
enum { CRUST_RAGGED = 3 /* radians that the main noise moves the coast by */ };

/* `drawn` may be NULL. */
planet_status crust_build(raster *out, continent_plan plan, const sketch *drawn,
                          const stage_context *context);

#endif
