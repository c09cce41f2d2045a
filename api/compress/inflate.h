#ifndef API_COMPRESS_INFLATE_H
#define API_COMPRESS_INFLATE_H

#include "api/base/text.h"

typedef enum inflate_result {
    INFLATE_DONE,
    INFLATE_DAMAGED,
    INFLATE_TOO_LARGE,
    INFLATE_NO_MEMORY
} inflate_result;

/* Checks gzip (any number of members) or zlib data and finds its true size, keeping none of it. */
inflate_result inflate_measure(const void *packed, size_t size, size_t limit, size_t *inflated);

/* For data that has been measured. Lack of memory shows in out->failed. */
void inflate_whole(const void *packed, size_t size, text *out);

#endif
