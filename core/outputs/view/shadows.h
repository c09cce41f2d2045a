/* The shadows of what is scattered: pictures of it from the sun, each for a band of distances from
 * the eye. */
#ifndef CORE_OUTPUTS_VIEW_SHADOWS_H
#define CORE_OUTPUTS_VIEW_SHADOWS_H

#include "core/outputs/view/figures.h"

enum { SHADOW_BANDS = 11 };

typedef struct shadows {
    const camera *eye;
    const scatter *casters;
    struct shadow_band {
        lens through;
        canvas map; /* with no samples where nothing casts a shadow */
    } bands[SHADOW_BANDS];
} shadows;

/* The most samples in all the maps. */
size_t shadows_room(double pixels);

/* Fills a zeroed struct. Call shadows_release whatever this returns. */
planet_status shadows_build(shadows *self, const camera *eye, const scatter *casters,
                            const planet_runner *runner);
void shadows_release(shadows *self);

/* The share of the sun that gets to a point. `slack` is how many of the map's samples a caster must
 * be in front of it by. */
float shadows_sunlight(const shadows *self, float4 point, float slack);

#endif
