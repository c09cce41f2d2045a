/* A body as a seekable file, for libraries that go back to fill in their headers. */
#ifndef API_FORMATS_BODY_FILE_H
#define API_FORMATS_BODY_FILE_H

#include "api/base/body.h"

typedef struct body_file {
    body *content; /* starts empty */
    size_t position;
} body_file;

/* Returns `size`. A failure sticks to the body, and the library need not know of it. */
size_t body_file_write(body_file *self, const void *bytes, size_t size);

/* As lseek. */
size_t body_file_seek(body_file *self, int64_t offset, int whence);

#endif
