/* A store in a folder: a file for each object. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/base/file.h"
#include "server/store/backend.h"

/* Only the holder of the lock writes these, so a crash leaves at most one unfinished file. */
#define PARTIAL ".partial"
#define USAGE ".usage"

typedef struct folder {
    const char *path;
    int handle; /* -1 until the folder exists */
} folder;

static bool fail(const folder *self, const char *action, problem *why) {
    bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return refuse(why, full ? STATUS_STORAGE_FULL : STATUS_UNAVAILABLE, NULL, "Cannot %s %s: %s.",
                  action, self->path, strerror(errno));
}

static int open_handle(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static void *open_folder(const char *path, problem *why) {
    const folder found = {path, open_handle(path)};
    if (found.handle < 0 && errno != ENOENT) {
        fail(&found, "open", why);
        return NULL;
    }
    folder *self = malloc(sizeof *self);
    if (self)
        return memcpy(self, &found, sizeof found);
    if (found.handle >= 0)
        close(found.handle);
    refuse_no_memory(why);
    return NULL;
}

static void close_folder(void *session) {
    const folder *self = session;
    if (self->handle >= 0)
        close(self->handle);
    free(session);
}

static int open_file(const folder *self, const char *name) {
    return openat(self->handle, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool get(void *session, stored_object *out, problem *why) {
    const size_t largest = (size_t)1 << 30; /* as --max-body-mb */
    const folder *self = session;
    int file = self->handle < 0 ? -1 : open_file(self, out->name.text);
    if (file < 0 && (self->handle < 0 || errno == ENOENT))
        return true;
    text_add(&out->content, "");
    return file_read_all(file, largest, &out->content) ||
           (out->content.failed ? refuse_no_memory(why) : fail(self, "read", why));
}

static bool list(void *session, void (*found)(void *data, const object_name *name, uint64_t size),
                 void *data, problem *why) {
    const folder *self = session;
    DIR *listing = opendir(self->path);
    if (!listing)
        return fail(self, "list", why);
    for (const struct dirent *each; errno = 0, (each = readdir(listing));) {
        object_name name;
        struct stat facts;
        if (object_name_read(each->d_name, strlen(each->d_name), &name) &&
            fstatat(dirfd(listing), each->d_name, &facts, 0) == 0)
            found(data, &name, (uint64_t)facts.st_size);
    }
    bool listed = errno == 0 || fail(self, "list", why);
    closedir(listing);
    return listed;
}

static bool lock(void *session, uint64_t *usage, problem *why) {
    folder *self = session;
    if (self->handle < 0 &&
        (!folder_make(self->path) || (self->handle = open_handle(self->path)) < 0))
        return fail(self, "make", why);
    double deadline = clock_now() + STORE_WRITE_SECONDS;
    while (flock(self->handle, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || clock_now() > deadline)
            return fail(self, "lock", why);
        usleep(1000);
    }
    text noted = {0};
    char *end = NULL;
    if (file_read_all(open_file(self, USAGE), 32, &noted) && noted.size > 0)
        *usage = strtoull(noted.data, &end, 10);
    if (!end || *end != '\n')
        *usage = USAGE_UNKNOWN;
    text_free(&noted);
    return true;
}

static bool replace(const folder *self, const char *name, const char *bytes, size_t size,
                    bool durably) {
    body_block block = {(uint8_t *)bytes, 0, size};
    unlinkat(self->handle, PARTIAL, 0);
    int file = openat(self->handle, PARTIAL,
                      O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC | (durably ? O_DSYNC : 0), 0644);
    if (file_write_all(file, &(body){.blocks = &block, .count = 1, .size = size}) &&
        renameat(self->handle, PARTIAL, self->handle, name) == 0)
        return true;
    int cause = errno;
    unlinkat(self->handle, PARTIAL, 0);
    errno = cause;
    return false;
}

/* Until the commit the usage is unknown, so that whoever follows a crash counts afresh. */
static bool put(void *session, const stored_object *object, problem *why) {
    const folder *self = session;
    unlinkat(self->handle, USAGE, 0);
    return replace(self, object->name.text, object->content.data, object->content.size, true) ||
           fail(self, "write in", why);
}

static bool commit(void *session, uint64_t usage, problem *why) {
    const folder *self = session;
    char line[32];
    snprintf(line, sizeof line, "%" PRIu64 "\n", usage);
    /* It only spares the next writer a count. */
    (void)replace(self, USAGE, line, strlen(line), false);
    return fsync(self->handle) == 0 || fail(self, "write in", why);
}

const store_backend folder_backend = {open_folder, close_folder, get, list, lock, put, commit};
