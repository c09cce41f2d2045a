/* Vertices go in blocks. In a block, each byte of the vertex has a plane of its differences from
 * the vertex before. A plane is cut into groups of 16, each packed in 0, 2, 4 or 8 bits a value;
 * one that does not fit is written as all ones, and follows its group whole.
 *
 * meshoptimizer's own encoder takes a byte at a time, and cannot be shared out or stopped. */
#include "api/compress/vertices.h"

#include <string.h>

enum { GROUP = 16, BLOCK = 256, SLICE = 64 * BLOCK, VERSION_0 = 0xA0, TAIL_BYTES = 32 };

typedef enum packing { ALL_ZERO, TWO_BITS, FOUR_BITS, WHOLE_BYTES } packing;

typedef uint8_t group __attribute__((vector_size(GROUP)));
typedef uint16_t group_pairs __attribute__((vector_size(GROUP)));
typedef uint32_t group_fours __attribute__((vector_size(GROUP)));
typedef uint64_t group_halves __attribute__((vector_size(GROUP)));
typedef uint8_t eight_bytes __attribute__((vector_size(8)));
typedef uint8_t four_bytes __attribute__((vector_size(4)));

static inline unsigned count_over(group values, uint8_t most) {
    group_halves ones = (group_halves)((group)(values > most) & 1);
    return (unsigned)((ones[0] + ones[1]) * 0x0101010101010101U >> 56);
}

static inline group held_to(group values, uint8_t most) {
    return (values | (group)(values > most)) & most;
}

static inline uint8_t *write_misfits(uint8_t *out, const uint8_t *values, uint8_t escape) {
    for (size_t i = 0; i < GROUP; i++) {
        *out = values[i];
        out += values[i] >= escape;
    }
    return out;
}

/* The first value takes the highest bits. In a tie, whole bytes win, then two bits. */
static inline packing write_group(uint8_t **next, const uint8_t *bytes) {
    group values;
    memcpy(&values, bytes, GROUP);
    if ((((group_halves)values)[0] | ((group_halves)values)[1]) == 0)
        return ALL_ZERO;
    unsigned with_two = 4 + count_over(values, 2), with_four = 8 + count_over(values, 14);
    uint8_t *out = *next;
    if (with_two <= with_four && with_two < GROUP) {
        group_fours fours = (group_fours)held_to(values, 3);
        four_bytes packed = __builtin_convertvector(
            fours << 6 | fours >> 4 | fours >> 14 | fours >> 24, four_bytes);
        memcpy(out, &packed, 4);
        *next = with_two > 4 ? write_misfits(out + 4, bytes, 3) : out + 4;
        return TWO_BITS;
    }
    if (with_four < GROUP) {
        group_pairs pairs = (group_pairs)held_to(values, 15);
        eight_bytes packed = __builtin_convertvector(pairs << 4 | pairs >> 8, eight_bytes);
        memcpy(out, &packed, 8);
        *next = with_four > 8 ? write_misfits(out + 8, bytes, 15) : out + 8;
        return FOUR_BITS;
    }
    memcpy(out, bytes, GROUP);
    *next = out + GROUP;
    return WHOLE_BYTES;
}

/* Two bits of packing for each group, then the groups. */
static uint8_t *write_plane(uint8_t *out, const uint8_t *plane, size_t count) {
    size_t groups = slice_count(count, GROUP), header_bytes = slice_count(groups, 4);
    uint8_t *next = out + header_bytes;
    uint32_t header = 0;
    for (size_t i = 0; i < groups; i++)
        header |= (uint32_t)write_group(&next, plane + i * GROUP) << 2 * i;
    memcpy(out, &header, header_bytes);
    return next;
}

/* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
static inline uint8_t zigzag(int difference) {
    return (uint8_t)((uint8_t)(2 * difference) ^ ((int8_t)difference < 0 ? 255 : 0));
}

static uint8_t *write_block(uint8_t *out, const uint8_t *vertices, const uint8_t *before,
                            size_t count, size_t stride) {
    for (size_t first = 0; first < stride; first += 4) {
        uint32_t words[1 + BLOCK];
        memcpy(&words[0], before + first, 4);
        for (size_t i = 0; i < count; i++)
            memcpy(&words[1 + i], vertices + i * stride + first, 4);
        for (size_t i = count; i < BLOCK; i++)
            words[1 + i] = words[count];
        const uint8_t *bytes = (const uint8_t *)words;
        uint8_t planes[4][BLOCK];
        for (size_t i = 0; i < BLOCK; i++)
            for (size_t byte = 0; byte < 4; byte++)
                planes[byte][i] = zigzag(bytes[4 * i + 4 + byte] - bytes[4 * i + byte]);
        for (size_t byte = 0; byte < 4; byte++)
            out = write_plane(out, planes[byte], count);
    }
    return out;
}

typedef struct vertex_job {
    const uint8_t *vertices;
    size_t count, stride;
} vertex_job;

static planet_status write_slice(void *data, size_t index, text *out) {
    const vertex_job *job = data;
    const slice_span span = slice_at(index, job->count, SLICE);
    size_t blocks = slice_count(span.count, BLOCK);
    /* write_misfits stores one byte past its end. */
    uint8_t *start = (uint8_t *)text_extend(out, blocks * job->stride * (4 + BLOCK) + 1),
            *next = start;
    if (!start)
        return PLANET_NO_MEMORY;
    for (size_t i = 0; i < blocks; i++) {
        const slice_span block = slice_at(span.first / BLOCK + i, job->count, BLOCK);
        const uint8_t *first = job->vertices + block.first * job->stride;
        next = write_block(next, first, block.first ? first - job->stride : first, block.count,
                           job->stride);
    }
    out->size = (size_t)(next - start);
    return PLANET_OK;
}

planet_status vertices_encode(const void *vertices, size_t count, size_t stride,
                              const planet_runner *runner, body *out) {
    body_add_bytes(out, &(uint8_t){VERSION_0}, 1);
    planet_status status = body_add_slices(out, runner, slice_count(count, SLICE), write_slice,
                                           &(vertex_job){vertices, count, stride});
    /* The stream ends with the vertex that the first differences are from. */
    uint8_t tail[TAIL_BYTES] = {0};
    memcpy(tail + TAIL_BYTES - stride, vertices, stride);
    body_add_bytes(out, tail, sizeof tail);
    return status == PLANET_OK ? body_status(out) : status;
}
