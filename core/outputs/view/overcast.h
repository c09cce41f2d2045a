/* The planet's clouds, as one thin layer over its highest peaks. */
#ifndef CORE_OUTPUTS_VIEW_OVERCAST_H
#define CORE_OUTPUTS_VIEW_OVERCAST_H

#include "core/outputs/view/air.h"
#include "core/outputs/view/grain.h"

typedef struct overcast {
    const planet_field *field;
    const air *air;
    const grain *grain;
    double time;
    double height; /* over sea level */
    float4 color;
    int size;     /* nodes along a side of the chart's middle */
    double reach; /* half of that side */
    float *cover; /* the field's, at each node; NULL for a clear sky */
} overcast;

/* Call overcast_release whatever this returns. */
planet_status overcast_build(overcast *self, const planet_field *field, const air *around,
                             const grain *noise, const float linear[256], double time,
                             const planet_runner *runner);
void overcast_release(overcast *self);

/* air_along, with any cloud on the way. `blur` is the ray's width in radians. */
veil overcast_along(const overcast *self, float4 from, float4 way, float length, float blur);

/* The share of the sun that gets to a point. */
float overcast_sunlight(const overcast *self, float4 point, float footprint);

#endif
