/* Raw deflate, appended to a text. */
#ifndef API_COMPRESS_DEFLATE_H
#define API_COMPRESS_DEFLATE_H

#include "api/base/text.h"
#include "core/planet.h"

/* With zlib, at one of its levels. */
void deflate_whole(text *out, const void *data, size_t size, int level,
                   const planet_runner *runner);

/* A slice of a stream, several times faster. All but the last end on a byte, ready for the next.
 * Its bytes may differ between processors, so it is only for content encodings. */
void deflate_slice(text *out, const void *data, size_t size, bool last);

#endif
