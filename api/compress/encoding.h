/* HTTP content encodings. */
#ifndef API_COMPRESS_ENCODING_H
#define API_COMPRESS_ENCODING_H

#include "api/base/body.h"

typedef enum encoding { ENCODING_IDENTITY, ENCODING_GZIP, ENCODING_ZSTD } encoding;

enum { ENCODING_COUNT = ENCODING_ZSTD + 1 };

/* From an Accept-Encoding header, which may be NULL. */
encoding encoding_choose(const char *accepted);
const char *encoding_name(encoding which);

/* Replaces the body with its encoded form. */
planet_status encoding_apply(encoding which, body *content, const planet_runner *runner);

#endif
