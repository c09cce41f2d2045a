/* What the routes for tiles and patches share. */
#ifndef API_ROUTES_PIECE_H
#define API_ROUTES_PIECE_H

#include "api/routes/table.h"

/* The piece that a resolved request names. */
planet_piece piece_of(const request *asked);

/* The two ends of a link to another piece: "../p/ID/", and "?" with the options that it inherits.
 * `without` is left out of those, for the caller to add. Release with piece_links_free. */
typedef struct piece_links {
    text base, query;
} piece_links;

piece_links piece_links_of(const request *asked, param_id without);
void piece_links_free(piece_links *self, text *reply);

extern const char *const prop_type_names[PLANET_PROP_TYPE_COUNT];

/* Checks prop_spacing, or works it out. The floors are metres, besides the planet's own. */
bool props_resolve_spacing(request *self, double least, double least_default, problem *why);

#endif
