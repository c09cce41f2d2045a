#include "server/cache/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "server/base/file.h"

enum { NAME_DIGITS = 32, DISK_BLOCK = 4096 };

struct disk_cache {
    int folder;
    uint64_t build; /* a hash of the program, so that no upgrade serves an older one's replies */
    uint64_t capacity;
    _Atomic uint64_t bytes, parts_begun;
    pthread_mutex_t sweeping;
};

/* A file is this, the key, then the content. */
typedef struct file_head {
    uint64_t build, key_size, content_size, checksum;
    reply_label label;
} file_head;

/* So that the checksum covers the label too. */
static uint64_t seed_of(const reply_label *label) {
    return XXH3_64bits(label, sizeof *label);
}

typedef struct file_name {
    char text[80];
} file_name;

static file_name name_for(const disk_cache *self, const text *key) {
    XXH128_hash_t hash = XXH3_128bits_withSeed(key->data, key->size, self->build);
    file_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64 "%016" PRIx64 ".reply", hash.high64,
             hash.low64);
    return name;
}

static uint64_t on_disk(uint64_t size) {
    return (size + DISK_BLOCK - 1) / DISK_BLOCK * DISK_BLOCK;
}

typedef struct stored_file {
    struct timespec used;
    uint64_t bytes;
    file_name name;
} stored_file;

static int oldest_first(const void *first, const void *second) {
    const struct timespec *a = first, *b = second;
    return a->tv_sec != b->tv_sec ? (a->tv_sec > b->tv_sec) - (a->tv_sec < b->tv_sec)
                                  : (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

/* Lists the cache's own files: nothing else in the folder is ever touched. */
static void list_files(const disk_cache *self, bool remove_parts, text *out) {
    int handle = openat(self->folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = handle < 0 ? NULL : fdopendir(handle);
    if (!listing && handle >= 0)
        close(handle);
    out->failed |= !listing;
    for (const struct dirent *each; listing && (each = readdir(listing));) {
        const char *ending = each->d_name + strspn(each->d_name, "0123456789abcdef");
        struct stat facts;
        if (ending != each->d_name + NAME_DIGITS || strncmp(ending, ".reply", 6) != 0 ||
            (ending[6] && ending[6] != '-') ||
            fstatat(self->folder, each->d_name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (ending[6] && remove_parts && unlinkat(self->folder, each->d_name, 0) == 0)
            continue;
        stored_file file = {facts.st_mtim, on_disk((uint64_t)facts.st_size), {""}};
        snprintf(file.name.text, sizeof file.name.text, "%.79s", each->d_name);
        text_add_bytes(out, &file, sizeof file);
    }
    if (listing)
        closedir(listing);
}

/* Recounts the folder, and removes the least recently used files until `goal` bytes are left. */
static void sweep(disk_cache *self, uint64_t goal, bool remove_parts) {
    text list = {0};
    list_files(self, remove_parts, &list);
    stored_file *files = (stored_file *)(void *)list.data;
    size_t count = list.failed ? 0 : list.size / sizeof *files;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += files[i].bytes;
    if (count)
        qsort(files, count, sizeof *files, oldest_first);
    for (size_t i = 0; i < count && total > goal; i++)
        total -= unlinkat(self->folder, files[i].name.text, 0) == 0 ? files[i].bytes : 0;
    if (!list.failed)
        self->bytes = total;
    text_free(&list);
}

static bool make_room(disk_cache *self, uint64_t bytes) {
    pthread_mutex_lock(&self->sweeping);
    if (self->bytes + bytes > self->capacity)
        sweep(self, self->capacity / 4 * 3, false);
    bool fits = self->bytes + bytes <= self->capacity;
    self->bytes += fits ? bytes : 0;
    pthread_mutex_unlock(&self->sweeping);
    return fits;
}

/* A sweep may have counted afresh since make_room. */
static void give_back(disk_cache *self, uint64_t bytes) {
    pthread_mutex_lock(&self->sweeping);
    self->bytes -= bytes < self->bytes ? bytes : self->bytes;
    pthread_mutex_unlock(&self->sweeping);
}

disk_cache *disk_cache_open(const char *folder, uint64_t capacity, problem *why) {
    text program = {0};
    int handle = folder_make(folder) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    disk_cache *self = handle >= 0 && file_read("/proc/self/exe", SIZE_MAX, &program)
                           ? calloc(1, sizeof *self)
                           : NULL;
    if (self) {
        self->folder = handle;
        self->build = XXH3_64bits(program.data, program.size);
        self->capacity = capacity;
        pthread_mutex_init(&self->sweeping, NULL);
        sweep(self, capacity, true);
        if (faccessat(handle, ".", W_OK, 0) != 0)
            fprintf(stderr, "planetd: --cache-dir: nothing can be added to %s: %s.\n", folder,
                    strerror(errno));
    } else {
        refuse(why, STATUS_BAD_REQUEST, NULL, "--cache-dir: cannot use %s: %s.", folder,
               strerror(errno));
        if (handle >= 0)
            close(handle);
    }
    text_free(&program);
    return self;
}

void disk_cache_close(disk_cache *self) {
    if (self)
        close(self->folder);
    free(self);
}

uint64_t disk_cache_bytes(const disk_cache *self) {
    return self->bytes;
}

/* NULL unless all of it could be read. */
static uint8_t *read_exactly(int file, uint64_t size) {
    uint8_t *bytes = planet_alloc(size + 1);
    for (uint64_t done = 0; bytes && done < size;) {
        ssize_t got = read(file, bytes + done, size - done);
        done += (uint64_t)got;
        if (got <= 0) {
            free(bytes);
            return NULL;
        }
    }
    return bytes;
}

bool disk_cache_read(disk_cache *self, const text *key, body *out, reply_label *label) {
    int file = openat(self->folder, name_for(self, key).text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    file_head head;
    struct stat facts;
    bool sound = fstat(file, &facts) == 0 && read(file, &head, sizeof head) == sizeof head &&
                 head.build == self->build && head.key_size == key->size &&
                 head.content_size == (uint64_t)facts.st_size - sizeof head - key->size;
    uint8_t *stored_key = sound ? read_exactly(file, key->size) : NULL;
    uint8_t *content = stored_key && memcmp(stored_key, key->data, key->size) == 0
                           ? read_exactly(file, head.content_size)
                           : NULL;
    sound = content &&
            XXH3_64bits_withSeed(content, head.content_size, seed_of(&head.label)) == head.checksum;
    if (sound) {
        futimens(file, NULL);
        *label = head.label;
        body_adopt(out, content, head.content_size);
    } else {
        free(content);
    }
    free(stored_key);
    close(file);
    return sound;
}

bool disk_cache_write(disk_cache *self, const text *key, const body *content,
                      const reply_label *label) {
    uint64_t bytes = on_disk(sizeof(file_head) + key->size + content->size);
    if (bytes > self->capacity / 8)
        return true;
    XXH3_state_t *hasher = XXH3_createState();
    if (!hasher)
        return false;
    XXH3_64bits_reset_withSeed(hasher, seed_of(label));
    for (size_t i = 0; i < content->count; i++)
        XXH3_64bits_update(hasher, content->blocks[i].data, content->blocks[i].size);
    const file_head head = {self->build, key->size, content->size, XXH3_64bits_digest(hasher),
                            *label};
    XXH3_freeState(hasher);

    /* No fsync: a file that a crash leaves unfinished fails its checksum. */
    file_name name = name_for(self, key), part;
    snprintf(part.text, sizeof part.text, "%.38s-%d-%" PRIu64, name.text, (int)getpid(),
             (uint64_t)self->parts_begun++);
    if (!make_room(self, bytes))
        return false;
    int file = openat(self->folder, part.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    bool begun = file >= 0 && write(file, &head, sizeof head) == sizeof head &&
                 write(file, key->data, key->size) == (ssize_t)key->size;
    bool kept = file_write_all(file, begun ? content : &(body){0}) && begun &&
                renameat(self->folder, part.text, self->folder, name.text) == 0;
    if (!kept) {
        unlinkat(self->folder, part.text, 0);
        give_back(self, bytes);
    }
    return kept;
}
