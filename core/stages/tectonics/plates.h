/* Moving plates, and the landforms that their boundaries and hotspots raise. */
#ifndef CORE_STAGES_TECTONICS_PLATES_H
#define CORE_STAGES_TECTONICS_PLATES_H

#include "core/stages/tectonics/continents.h"

enum { HOTSPOTS = 12, HOTSPOT_CONES = 6 };

typedef struct plate_map {
    int count;
    struct plate {
        vec3 centre, spin;
        double spread;  /* a head start in claiming ground */
        float buoyancy; /* where two meet, the lower sinks */
    } plates[PLANET_PLATES_MAX];
    /* For each two plates, in either order. Vectors are dotted with a place. */
    struct plate_pair {
        float inward[3], squared; /* from the lower plate's centre to the upper's, and its square */
        float closing[3], head_start;
    } pairs[PLANET_PLATES_MAX][PLANET_PLATES_MAX];
    vec3 cones[HOTSPOTS][HOTSPOT_CONES]; /* youngest first */
} plate_map;

void plates_init(plate_map *self, int count, const continent_map *continents, uint64_t seed);

/* Noises of about -0.5 to 0.5 that keep landforms from being the same along their length. */
typedef struct crust_variety {
    float vigour, breadth; /* over thousands of kilometres */
    float massif, beads;   /* over hundreds */
} crust_variety;

/* The crust at one place. Heights are kilometres at Earth's size. */
typedef struct crust {
    float inland;  /* as continents_evaluate */
    float ranges;  /* mountains, which are rugged */
    float plateau; /* high ground that is not */
    float floor;   /* added to the deep sea floor */
} crust;

/* Adds the plates' work to crusts whose `inland` is set. */
void plates_shape(const plate_map *self, const direction_batch *places,
                  const crust_variety *varieties, crust *crusts);

#endif
