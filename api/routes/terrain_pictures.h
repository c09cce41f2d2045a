/* A terrain's colour, water and weights as PNGs, from one pass over the field. */
#ifndef API_ROUTES_TERRAIN_PICTURES_H
#define API_ROUTES_TERRAIN_PICTURES_H

#include "api/formats/zip.h"

/* Adds them to the archive, and the weights' names to `names`. */
planet_status terrain_pictures_add(const planet_field *field, const planet_map_spec *spec,
                                   bool packs_weights, const planet_runner *runner,
                                   zip_archive *archive, text *names);

#endif
