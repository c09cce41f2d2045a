/* The .bin format, as specified in docs/bin-format.md. */
#ifndef API_FORMATS_BIN_H
#define API_FORMATS_BIN_H

#include "api/base/body.h"

enum { BIN_VERSION = 1 };

#define BIN_STREAMS \
    (PLANET_STREAM_BIT(ELEVATION) | PLANET_STREAM_BIT(SRGB) | PLANET_STREAM_BIT(BIOME))

/* The mesh is the grid's, with BIN_STREAMS. */
planet_status bin_write(const planet_mesh *mesh, const planet_grid *grid, const planet_info *info,
                        const planet_runner *runner, body *out);

#define BIN_PIECE_STREAMS (PLANET_STREAM_BIT(SRGB) | PLANET_STREAM_BIT(BIOME))

/* The mesh is a piece's, with BIN_PIECE_STREAMS. */
planet_status bin_write_piece(const planet_mesh *mesh, const planet_placement *placement,
                              double radius, const planet_runner *runner, body *out);

/* Ends either kind of file. */
planet_status bin_add_checksum(body *file);

#endif
