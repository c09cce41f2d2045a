/* A world's rivers and lakes. Lengths are radians and heights normalised. */
#ifndef CORE_STAGES_WATERWAYS_STRETCHES_H
#define CORE_STAGES_WATERWAYS_STRETCHES_H

#include "core/foundations/lookup/cap_index.h"
#include "core/stages/contracts/water.h"
#include "core/stages/waterways/meander.h"

/* A straight stretch of a river, or of a lake's spine, in the meander's layout. */
typedef struct stretch {
    float4
        bound; /* the centre and radius of all that it shapes; a way through a lake has no radius */
    float start[3], along[3], across[3];
    float length;
    float levels[2], half_widths[2]; /* at each end */
    float valley;                    /* a river's reach beyond its flood plain; a lake's relief */
    float loops, phase;              /* a river's loops per radian, and where they start */
} stretch;

/* Lakes shape the ground out to this many half-widths, and hold water only inside 1. */
#define LAKE_REACH 1.7F

/* A river's loops stay within this many half-widths of its stretch. */
#define FLOOD_PLAIN 7.0F

typedef struct river_course {
    uint32_t first, count; /* its stretches, from the source */
    uint32_t joins;
    planet_river_mouth mouth;
    float discharge;
} river_course;

typedef struct waterways {
    const ground *land; /* borrowed */
    meander bends;
    stretch *stretches; /* the lakes' come first */
    size_t stretch_count, lake_stretches;
    river_course *rivers;
    size_t river_count;
    cap_index index;
} waterways;

/* `self` starts zeroed, and owns whatever this allocated, even on failure. */
planet_status waterways_lay_out(waterways *self, const climate *air, const stage_context *context);

/* How far a river's loops take it across its stretch, and the slope of that. */
float stretch_swing(const stretch *self, float along, float *slope);

/* Carves `height`, and adds rivers and lakes to `water`, which starts dry. */
void waterways_carve(const waterways *self, const direction_batch *points, double spacing,
                     float *height, water_values *water);

planet_river waterways_trace(const water_use *use, size_t number, planet_river_point *out);
size_t waterways_river_room(const void *state, size_t number);

/* Carving can magnify a difference in height by this much. */
#define CARVE_GAIN 1.5

#endif
