/* Deflate for what is left after prediction, which repeats only as runs of one byte. zlib's Z_RLE
 * does the same several times more slowly; other deflaters find matches that cost more than they
 * save. make bench-deflate compares them. */
#ifndef API_COMPRESS_RESIDUALS_H
#define API_COMPRESS_RESIDUALS_H

#include "api/base/text.h"

/* Appends a slice of a deflate stream, with a Huffman code of its own. All but the last end on a
 * byte, ready for the next. */
void deflate_residuals(text *out, const uint8_t *bytes, size_t size, bool last);

#endif
