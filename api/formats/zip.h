/* Writes a ZIP archive, with minizip. A failure sticks until zip_finish. */
#ifndef API_FORMATS_ZIP_H
#define API_FORMATS_ZIP_H

#include "api/formats/body_file.h"

typedef struct zip_archive {
    body_file into;
    void *writer;
} zip_archive;

/* The archive must not move until it is finished. */
void zip_begin(zip_archive *self, body *out);

/* Takes over the content. */
void zip_add(zip_archive *self, const char *name, body *content, bool deflated);
void zip_add_text(zip_archive *self, const char *name, text *content);

planet_status zip_finish(zip_archive *self);

#endif
