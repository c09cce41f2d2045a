/* The board that a request names. */
#ifndef API_ROUTES_CELLS_H
#define API_ROUTES_CELLS_H

#include "api/routes/table.h"

/* For `resolve`: a cells layer's lattice and count take the place of the request's. */
void board_resolve(request *self, int *count);

request_cost board_cost(const request *self, int count);

/* A cell's number, or null. */
void write_cell_number(text *out, const char *key, uint32_t cell);

#endif
