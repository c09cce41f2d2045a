/* A terrain's colour, water and weights as PNGs, from one pass over the field. */
#ifndef API_ROUTES_TERRAIN_PICTURES_H
#define API_ROUTES_TERRAIN_PICTURES_H

#include "api/formats/zip.h"

/* The covers that have a picture of their weight, in order. */
typedef struct terrain_weights {
    planet_cover kinds[PLANET_COVER_COUNT];
    size_t count;
} terrain_weights;

terrain_weights terrain_weights_of(const planet_field *field);

planet_status terrain_pictures_add(const planet_field *field, const planet_map_spec *spec,
                                   bool packs_weights, const planet_runner *runner,
                                   zip_archive *archive);

#endif
