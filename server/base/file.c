#include "server/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Closes the file, keeping the first failure in errno. */
static bool close_after(int file, bool succeeded) {
    int cause = errno;
    bool closed = close(file) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

bool file_read(const char *path, size_t limit, text *out) {
    return file_read_all(
        strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC), limit, out);
}

bool file_read_all(int file, size_t limit, text *out) {
    if (file < 0)
        return false;
    char chunk[65536];
    ssize_t size;
    while ((size = read(file, chunk, sizeof chunk)) > 0 && out->size <= limit)
        text_add_bytes(out, chunk, (size_t)size);
    return close_after(file, size >= 0 && !out->failed);
}

bool file_write_all(int file, const body *content) {
    if (file < 0)
        return false;
    ssize_t written = 0;
    for (size_t i = 0; i < content->count && written >= 0; i++)
        for (size_t done = 0; done < content->blocks[i].size && written >= 0;
             done += (size_t)written)
            written = write(file, content->blocks[i].data + done, content->blocks[i].size - done);
    return close_after(file, written >= 0);
}

/* `old` is the file being replaced, whose permissions are kept; it may be NULL. */
static bool replace(const char *path, const struct stat *old, const body *content) {
    char partial[PATH_MAX + 32];
    const char *slash = strrchr(path, '/');
    snprintf(partial, sizeof partial, "%.*s.planetd-%d.part", slash ? (int)(slash + 1 - path) : 0,
             path, gettid());
    /* Signals wait, so that none can leave the partial file behind. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    mode_t mode = old ? old->st_mode & 0777 : 0666;
    int file = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    /* Restores what the umask took. File systems without permissions refuse, which is harmless. */
    if (file >= 0 && old)
        (void)fchmod(file, mode);
    bool written = file_write_all(file, content) && rename(partial, path) == 0;
    int cause = errno;
    if (!written)
        unlink(partial);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return written;
}

bool file_write(const char *path, const body *content) {
    struct stat existing;
    char resolved[PATH_MAX];
    if (strcmp(path, "-") == 0)
        return file_write_all(dup(STDOUT_FILENO), content);
    /* Devices and pipes are written to, and links followed, rather than replaced. */
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return file_write_all(open(path, O_WRONLY | O_CLOEXEC), content);
    return replace(realpath(path, resolved) ? resolved : path, exists ? &existing : NULL, content);
}

static bool sync_parent(const char *path) {
    char parent[PATH_MAX + 4];
    snprintf(parent, sizeof parent, "%s/..", path);
    int handle = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return handle >= 0 && close_after(handle, fsync(handle) == 0);
}

bool folder_make(const char *path) {
    char part[PATH_MAX];
    for (size_t size = 1; size < sizeof part && path[size - 1]; size++)
        if (path[size] == '/' || !path[size]) {
            snprintf(part, sizeof part, "%.*s", (int)size, path);
            if (mkdir(part, 0755) == 0 ? !sync_parent(part) : errno != EEXIST)
                return false;
        }
    int handle = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return handle >= 0 && close_after(handle, true);
}
