#ifndef API_COMPRESS_INFLATE_H
#define API_COMPRESS_INFLATE_H

#include "api/base/text.h"

typedef enum inflate_result { INFLATE_DONE, INFLATE_DAMAGED, INFLATE_TOO_LARGE } inflate_result;

/* Inflates gzip (any number of members) or zlib data. Lack of memory shows in out->failed. */
inflate_result inflate_whole(const void *packed, size_t size, size_t limit, text *out);

#endif
