#include "api/formats/zip.h"

#include <minizip/zip.h>
#include <stdlib.h>

static voidpf open_file(voidpf file, const void *name, int mode) {
    (void)name, (void)mode;
    return file;
}

static uLong write_bytes(voidpf file, voidpf stream, const void *bytes, uLong size) {
    (void)stream;
    return body_file_write(file, bytes, size);
}

static ZPOS64_T tell(voidpf file, voidpf stream) {
    (void)stream;
    return ((body_file *)file)->position;
}

/* minizip numbers its origins as stdio does. */
static long seek(voidpf file, voidpf stream, ZPOS64_T offset, int origin) {
    (void)stream;
    body_file_seek(file, (int64_t)offset, origin);
    return 0;
}

static int do_nothing(voidpf file, voidpf stream) {
    (void)file, (void)stream;
    return 0;
}

void zip_begin(zip_archive *self, body *out) {
    self->into = (body_file){out, 0};
    zlib_filefunc64_def calls = {open_file, NULL,       write_bytes, tell,
                                 seek,      do_nothing, do_nothing,  &self->into};
    self->writer = zipOpen2_64("", APPEND_STATUS_CREATE, NULL, &calls);
    out->failed |= !self->writer;
}

void zip_add(zip_archive *self, const char *name, body *content, bool deflated) {
    /* A fixed date keeps the bytes the same. */
    const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 2000}};
    bool added =
        !content->failed && self->writer &&
        zipOpenNewFileInZip(self->writer, name, &info, NULL, 0, NULL, 0, NULL,
                            deflated ? Z_DEFLATED : 0, deflated ? Z_BEST_SPEED : 0) == ZIP_OK;
    for (body_block *block = content->blocks; added && block < content->blocks + content->count;
         block++) {
        added = zipWriteInFileInZip(self->writer, block->data, (unsigned)block->size) == ZIP_OK;
        free(block->data);
        block->data = NULL;
    }
    self->into.content->failed |= !added || zipCloseFileInZip(self->writer) != ZIP_OK;
    body_free(content);
}

void zip_add_text(zip_archive *self, const char *name, text *content) {
    body whole = {0};
    body_adopt_text(&whole, content);
    zip_add(self, name, &whole, true);
}

planet_status zip_finish(zip_archive *self) {
    self->into.content->failed |= self->writer && zipClose(self->writer, NULL) != ZIP_OK;
    return body_status(self->into.content);
}
