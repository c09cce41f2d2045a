#include "api/formats/body_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t body_file_write(body_file *self, const void *bytes, size_t size) {
    body *content = self->content;
    if (self->position > content->size)
        body_adopt(content, calloc(self->position - content->size, 1),
                   self->position - content->size);
    size_t done = 0;
    while (done < size && self->position + done < content->size) {
        const body_block run = body_run(content, self->position + done, size - done);
        memcpy(run.data, (const char *)bytes + done, run.size);
        done += run.size;
    }
    body_add_bytes(content, (const char *)bytes + done, size - done);
    self->position += size;
    return size;
}

size_t body_file_seek(body_file *self, int64_t offset, int whence) {
    size_t from = whence == SEEK_SET   ? 0
                  : whence == SEEK_CUR ? self->position
                                       : self->content->size;
    return self->position = from + (size_t)offset;
}
