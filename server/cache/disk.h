/* Replies kept in a folder. A file is served only if this very build wrote it, for this very key,
 * and its checksum holds; any failure is just a miss. Safe on any number of threads. */
#ifndef SERVER_CACHE_DISK_H
#define SERVER_CACHE_DISK_H

#include "api/base/body.h"
#include "api/params/params.h"

typedef struct disk_cache disk_cache;

/* What is kept beside a reply's bytes. */
typedef struct reply_label {
    height_span heights;
    char etag[40];
} reply_label;

/* NULL, with a reason, if the folder cannot be made or read. */
disk_cache *disk_cache_open(const char *folder, uint64_t capacity, problem *why);
void disk_cache_close(disk_cache *self);

bool disk_cache_read(disk_cache *self, const text *key, body *out, reply_label *label);

/* False if it should have been kept and could not be. */
bool disk_cache_write(disk_cache *self, const text *key, const body *content,
                      const reply_label *label);
uint64_t disk_cache_bytes(const disk_cache *self);

#endif
