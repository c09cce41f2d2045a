#include "api/compress/encoding.h"

#include <isa-l/crc.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "api/base/words.h"
#include "api/compress/deflate.h"

/* Fixed, so that the bytes do not depend on the number of threads. */
enum { SLICE = 256 << 10 };

/* Below this, even zlib's thorough search takes under half a millisecond. */
enum { SMALL = 16 << 10 };

static const char *const names[] = {"identity", "gzip", "zstd", "*", "x-gzip", NULL};

const char *encoding_name(encoding which) {
    return names[which];
}

encoding encoding_choose(const char *accepted) {
    enum { ANY = ENCODING_ZSTD + 1, OLD_GZIP };
    double quality[] = {-1, -1, -1, 0};
    while (accepted && *accepted) {
        size_t size = strcspn(accepted, ",");
        int name = word_find(accepted, strcspn(accepted, ",;"), names);
        const char *equals = memchr(accepted, '=', size);
        if (name >= 0)
            quality[name == OLD_GZIP ? ENCODING_GZIP : name] =
                equals ? strtod(equals + 1, NULL) : 1;
        accepted += size + (accepted[size] == ',');
    }
    /* "*" stands for gzip only: a client that can read zstd says so. */
    if (quality[ENCODING_GZIP] < 0)
        quality[ENCODING_GZIP] = quality[ANY];
    encoding best = ENCODING_IDENTITY;
    for (encoding other = ENCODING_GZIP; other <= ENCODING_ZSTD; other++)
        if (quality[other] > 0 && quality[other] >= quality[best])
            best = other;
    return best;
}

typedef struct gzip_job {
    const body *plain;
    uint32_t *checks;
} gzip_job;

static planet_status gzip_slice(void *data, size_t index, text *out) {
    const gzip_job *job = data;
    slice_span span = slice_at(index, job->plain->size, SLICE);
    text scratch = {0};
    const uint8_t *bytes = body_read(job->plain, span.first, span.count, &scratch);
    if (bytes) {
        job->checks[index] = crc32_gzip_refl(0, bytes, span.count);
        if (job->plain->size < SMALL)
            deflate_whole(out, bytes, span.count, 6, NULL);
        else
            deflate_slice(out, bytes, span.count, span.first + span.count == job->plain->size);
        body_discard(job->plain, span.first, span.count);
    }
    text_free(&scratch);
    return bytes ? PLANET_OK : PLANET_NO_MEMORY;
}

/* One member: curl stops reading after the first. */
static planet_status gzip(const body *plain, const planet_runner *runner, body *out) {
    static const uint8_t header[] = {0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 255};
    size_t slices = plain->size ? slice_count(plain->size, SLICE) : 1;
    gzip_job job = {plain, calloc(slices, sizeof(uint32_t))};
    if (!job.checks)
        return PLANET_NO_MEMORY;
    body_add_bytes(out, header, sizeof header);
    planet_status status = body_add_slices(out, runner, slices, gzip_slice, &job);
    uint32_t trailer[2] = {0, (uint32_t)plain->size};
    for (size_t i = 0; i < slices; i++)
        trailer[0] = (uint32_t)crc32_combine(trailer[0], job.checks[i],
                                             (z_off_t)slice_at(i, plain->size, SLICE).count);
    body_add_bytes(out, trailer, sizeof trailer);
    free(job.checks);
    return status;
}

typedef struct zstd_job {
    const body *plain;
    ZSTD_CCtx *context;
    body *out;
} zstd_job;

static planet_status zstd_slice(void *data, size_t index) {
    const zstd_job *job = data;
    slice_span span = slice_at(index, job->plain->size, SLICE);
    text scratch = {0}, packed = {0};
    size_t room = ZSTD_compressBound(span.count) + 64;
    ZSTD_inBuffer in = {body_read(job->plain, span.first, span.count, &scratch), span.count, 0};
    ZSTD_outBuffer out = {text_extend(&packed, room), room, 0};
    ZSTD_EndDirective then =
        span.first + span.count == job->plain->size ? ZSTD_e_end : ZSTD_e_flush;
    packed.failed = !in.src || !out.dst || ZSTD_compressStream2(job->context, &out, &in, then) != 0;
    packed.size = out.pos;
    body_adopt_text(job->out, &packed);
    body_discard(job->plain, span.first, span.count);
    text_free(&scratch);
    return body_status(job->out);
}

/* One frame, and so one thread: some clients stop reading after the first frame. */
static planet_status zstd(const body *plain, const planet_runner *runner, body *out) {
    zstd_job job = {plain, ZSTD_createCCtx(), out};
    if (!job.context)
        return PLANET_NO_MEMORY;
    ZSTD_CCtx_setParameter(job.context, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setPledgedSrcSize(job.context, plain->size);
    planet_runner in_order = runner ? *runner : (planet_runner){0};
    in_order.parallel_for = NULL;
    planet_status status =
        planet_run(&in_order, plain->size ? slice_count(plain->size, SLICE) : 1, zstd_slice, &job);
    ZSTD_freeCCtx(job.context);
    return status;
}

planet_status encoding_apply(encoding which, body *content, const planet_runner *runner) {
    if (which == ENCODING_IDENTITY)
        return PLANET_OK;
    body encoded = {0};
    planet_status status = (which == ENCODING_GZIP ? gzip : zstd)(content, runner, &encoded);
    body_free(content);
    *content = encoded;
    return status == PLANET_OK ? body_status(content) : status;
}
