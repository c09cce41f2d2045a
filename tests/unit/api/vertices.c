#include "api/compress/vertices.h"

#include <meshoptimizer.h>

#include "core/foundations/base/random.h"
#include "tests/unit/support/test.h"

/* Each byte of the vertex wanders. Its steps change their size, and the share of them that are
 * leaps, every few groups, so that every packing and every tie between two comes up. */
static void wander(uint8_t *vertices, size_t count, size_t stride, uint64_t *state) {
    static const uint64_t sizes[] = {1, 2, 3, 4, 15, 16, 256};
    for (size_t byte = 0; byte < stride; byte++) {
        uint64_t size = 1, leaps = 0, value = random_next(state);
        for (size_t i = 0; i < count; i++) {
            if (i % 48 == 0) {
                size = sizes[random_next(state) % COUNT_OF(sizes)];
                leaps = random_next(state) % 3 * 4;
            }
            uint64_t range = random_next(state) % 16 < leaps ? 256 : size;
            value += random_next(state) % range - range / 2;
            vertices[i * stride + byte] = (uint8_t)value;
        }
    }
}

TEST_EACH(vertex_streams_are_meshoptimizers_to_the_byte, 45) {
    static const size_t counts[] = {1, 15, 16, 17, 255, 256, 257, 16384, 40001},
                        strides[] = {4, 8, 12, 16, 32};
    size_t count = counts[index / 5], stride = strides[index % 5],
           room = meshopt_encodeVertexBufferBound(count, stride);
    uint8_t *vertices = malloc(count * stride), *theirs = malloc(room);
    wander(vertices, count, stride, &(uint64_t){(uint64_t)index});
    meshopt_encodeVertexVersion(0);
    size_t size = meshopt_encodeVertexBuffer(theirs, room, vertices, count, stride);
    body ours = {0};
    ck_assert_int_eq(vertices_encode(vertices, count, stride, NULL, &ours), PLANET_OK);
    body_flatten(&ours);
    ck_assert_uint_eq(ours.size, size);
    ck_assert_mem_eq(ours.blocks->data, theirs, size);
    body_free(&ours);
    free(vertices);
    free(theirs);
}
