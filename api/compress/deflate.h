/* One deflate stream made from pieces that were compressed at the same time. */
#ifndef API_COMPRESS_DEFLATE_H
#define API_COMPRESS_DEFLATE_H

#include "api/base/text.h"

/* Appends a piece. All but the last end on a byte, ready for the next. */
void deflate_piece(text *out, const void *data, size_t size, int level, bool last);

/* The same, several times faster. Its bytes may differ between processors, so it is only for
 * content encodings. */
void deflate_piece_quickly(text *out, const void *data, size_t size, bool last);

#endif
