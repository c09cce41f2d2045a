/* The C decoder, with the file's checksum mended. */
#define PLANET_BIN_IMPLEMENTATION
#include "api/clients/c/planet_bin.h"
#include "tests/fuzz/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4)
        return 0;
    uint8_t *file = memcpy(malloc(size), data, size);
    memcpy(file + size - 4, &(uint32_t){(uint32_t)crc32_z(0, file, size - 4)}, 4);
    planet_bin_mesh mesh;
    planet_bin_decode(file, size, &mesh);
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++)
        if (mesh.indices[i] >= mesh.vertex_count)
            abort();
    planet_bin_free(&mesh);
    free(file);
    return 0;
}
