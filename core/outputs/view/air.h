/* Sunlight scattered by gas and haze, which thin out with height. Light is linear, and 1 is white
 * ground that faces the sun with no air between. */
#ifndef CORE_OUTPUTS_VIEW_AIR_H
#define CORE_OUTPUTS_VIEW_AIR_H

#include "core/outputs/view/camera.h"

enum { SKYLIGHT_STEPS = 32 };

typedef struct air {
    const camera *eye;
    bool present;
    float4 gas, haze; /* optical depths, straight up from the floor */
    double floor;     /* a radius, where the density is 1 */
    float thickness;  /* the gas's scale height */
    float grazing;    /* how many times more gas lies along the horizon than overhead */
    float4 skylight[SKYLIGHT_STEPS + 1]; /* by the sun's height */
} air;

/* What a stretch of air adds, and the share that it lets through. */
typedef struct veil {
    float4 light, clear;
} veil;

void air_init(air *self, const planet_field *field, const camera *eye, const float linear[256]);

/* `way` has length 1, and `length` may be infinite. */
veil air_along(const air *self, float4 from, float4 way, float length);

/* `sun_height` is the sine of the sun's elevation. */
float4 air_sunlight(const air *self, double height, float sun_height);

/* What the sky sheds on level ground. */
float4 air_skylight(const air *self, float sun_height);

static inline float4 seen_through(veil between, float4 light) {
    return between.light + between.clear * light;
}

#endif
