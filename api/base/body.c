#include "api/base/body.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void body_free(body *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->blocks[i].data);
    free(self->blocks);
    *self = (body){0};
}

void body_adopt(body *self, void *data, size_t size) {
    self->failed |= !data;
    if (!self->failed && self->count == self->capacity) {
        body_block *grown = realloc(self->blocks, (2 * self->capacity + 8) * sizeof *grown);
        self->failed = !grown;
        if (grown) {
            self->blocks = grown;
            self->capacity = 2 * self->capacity + 8;
        }
    }
    if (self->failed || size == 0) {
        free(data);
        return;
    }
    self->blocks[self->count++] = (body_block){data, self->size, size};
    self->size += size;
}

void body_adopt_text(body *self, text *from) {
    self->failed |= from->failed;
    text_trim(from);
    if (from->data)
        body_adopt(self, from->data, from->size);
    *from = (text){0};
}

void body_adopt_body(body *self, body *from) {
    self->failed |= from->failed;
    for (size_t i = 0; i < from->count; i++)
        body_adopt(self, from->blocks[i].data, from->blocks[i].size);
    from->count = 0;
    body_free(from);
}

void body_add_bytes(body *self, const void *bytes, size_t size) {
    if (size == 0)
        return;
    void *copy = malloc(size);
    body_adopt(self, copy ? memcpy(copy, bytes, size) : NULL, size);
}

body_block body_run(const body *self, size_t offset, size_t size) {
    size_t low = 0, high = self->count - 1;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (self->blocks[middle].offset <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    const body_block *block = &self->blocks[low];
    size_t skip = offset - block->offset;
    return (body_block){block->data + skip, offset,
                        size < block->size - skip ? size : block->size - skip};
}

const uint8_t *body_read(const body *self, size_t offset, size_t size, text *scratch) {
    scratch->size = 0;
    for (size_t done = 0; done < size;) {
        body_block run = body_run(self, offset + done, size - done);
        if (run.size == size)
            return run.data;
        text_add_bytes(scratch, run.data, run.size);
        done += run.size;
    }
    return text_extend(scratch, 0) ? (const uint8_t *)scratch->data : NULL;
}

void body_discard(const body *self, size_t offset, size_t size) {
    /* Below this the memory saved is not worth the page faults of using it again. */
    const size_t worthwhile = (size_t)48 << 20;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    for (size_t done = 0; done < size && self->size >= worthwhile;) {
        body_block run = body_run(self, offset + done, size - done);
        size_t lead = -(uintptr_t)run.data % page;
        if (run.size >= lead + page)
            madvise(run.data + lead, (run.size - lead) / page * page, MADV_DONTNEED);
        done += run.size;
    }
}

void body_flatten(body *self) {
    if (self->count < 2 || self->failed)
        return;
    size_t size = self->size;
    uint8_t *joined = malloc(size);
    for (size_t i = 0; joined && i < self->count; i++)
        memcpy(joined + self->blocks[i].offset, self->blocks[i].data, self->blocks[i].size);
    body_free(self);
    body_adopt(self, joined, size);
}

typedef struct slice_job {
    slice_writer write;
    void *data;
    text *slices;
} slice_job;

static planet_status write_slice(void *data, size_t index) {
    const slice_job *job = data;
    text slice = {0};
    planet_status status = job->write(job->data, index, &slice);
    text_trim(&slice);
    job->slices[index] = slice;
    return slice.failed ? PLANET_NO_MEMORY : status;
}

planet_status body_add_slices(body *self, const planet_runner *runner, size_t count,
                              slice_writer write, void *data) {
    slice_job job = {write, data, calloc(count + 1, sizeof(text))};
    if (!job.slices)
        return PLANET_NO_MEMORY;
    planet_status status = planet_run(runner, count, write_slice, &job);
    for (size_t i = 0; i < count; i++)
        body_adopt_text(self, &job.slices[i]);
    free(job.slices);
    return status == PLANET_OK ? body_status(self) : status;
}

typedef struct list_job {
    slice_writer write;
    void *data;
} list_job;

static planet_status write_elements(void *data, size_t index, text *out) {
    const list_job *job = data;
    if (index > 0)
        text_add_byte(out, ',');
    return job->write(job->data, index, out);
}

planet_status body_add_list(body *self, const char *head, const planet_runner *runner, size_t count,
                            slice_writer write, void *data) {
    body_add_bytes(self, head, strlen(head));
    planet_status status =
        body_add_slices(self, runner, count, write_elements, &(list_job){write, data});
    body_add_bytes(self, "]}\n", 3);
    return status;
}
