/* The .bin format, as specified in docs/bin-format.md. */
#ifndef API_FORMATS_BIN_H
#define API_FORMATS_BIN_H

#include "api/base/body.h"

#define BIN_STREAMS \
    (PLANET_STREAM_BIT(ELEVATION) | PLANET_STREAM_BIT(SRGB) | PLANET_STREAM_BIT(BIOME))

/* The mesh is the grid's, with BIN_STREAMS. */
planet_status bin_write(const planet_mesh *mesh, const planet_grid *grid, const planet_info *info,
                        const planet_runner *runner, body *out);

#endif
