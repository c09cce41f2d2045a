/* The ATTRIBUTES streams of EXT_meshopt_compression. */
#ifndef API_COMPRESS_VERTICES_H
#define API_COMPRESS_VERTICES_H

#include "api/base/body.h"

/* Adds the bytes that meshopt_encodeVertexBuffer would give in its version 0. There is at least one
 * vertex, and the stride is a multiple of 4, up to 32. */
planet_status vertices_encode(const void *vertices, size_t count, size_t stride,
                              const planet_runner *runner, body *out);

#endif
