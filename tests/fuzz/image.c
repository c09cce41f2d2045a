/* The input is an image's file, which is sent as a sketch, a height map or a brush, by its size. A
 * PNG's checksums are mended, so that the fuzzer gets past those. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "api/base/base64.h"
#include "api/recipe/image.h"
#include "core/stages/tectonics/sketch.h"
#include "tests/fuzz/check.h"

static void mend_png(uint8_t *file, size_t size) {
    enum { SIGNATURE = 8, FRAME = 12 };
    for (size_t at = SIGNATURE, length; at + FRAME <= size; at += FRAME + length) {
        length = 0;
        for (size_t i = 0; i < 4; i++)
            length = length << 8 | file[at + i];
        if (length > size - at - FRAME)
            return;
        uint32_t check = __builtin_bswap32((uint32_t)crc32_z(0, file + at + 4, 4 + length));
        memcpy(file + at + 8 + length, &check, sizeof check);
    }
}

/* Large images would take all the time. */
static bool has_room(void *context, size_t bytes) {
    (void)context;
    return bytes <= 20000;
}

/* A sketched world is too slow to build, so this runs only the step that reads the pixels. */
static void check_sketch(const planet_image *image) {
    static sketch drawn;
    require(sketch_read(&drawn, image) == PLANET_OK, "a sketch is read");
    for (int cell = 0; cell < GRATICULE_CELLS; cell++)
        require(isfinite(drawn.inland.cells[cell]), "a distance from the coast");
}

/* False if it is too large to go on with. */
static bool check_decoding(const char *encoded, bool as_sketch) {
    cJSON *json = cJSON_CreateString(encoded);
    problem why = {0};
    const planet_image *image = NULL;
    recipe_reader reader = {.why = &why, .of_sketch = as_sketch, .room.take = has_room};
    if (image_read(json, "image", &reader, &image) && as_sketch && is_drawn(image_file(image), 64))
        check_sketch(image);
    image_free(image);
    cJSON_Delete(json);
    return why.status != STATUS_DEFERRED;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const uses[] = {"\"sketch\":\"%s\"",
                                       "\"layers\":[{\"type\":\"heightmap\",\"image\":\"%s\"}]",
                                       "\"strokes\":[{\"lat\":1,\"lon\":2,\"image\":\"%s\"}]"};
    text file = {0}, encoded = {0}, json = {0};
    text_add_bytes(&file, data, size);
    if (size > 0 && data[0] == 0x89)
        mend_png((uint8_t *)file.data, size);
    text_add(&encoded, "");
    base64_encode(&encoded, file.data, size, BASE64_STANDARD);
    const char *use = uses[size % COUNT_OF(uses)], *gap = strchr(use, '%');
    text_printf(&json, "{\"preset\":\"blank\",%.*s%s%s}", (int)(gap - use), use, encoded.data,
                gap + 2);
    if (check_decoding(encoded.data, use == uses[0]))
        check_request(&(request_source){
            .target = "/v2/recipe.json", .body = json.data, .body_size = json.size});
    text_free(&file);
    text_free(&encoded);
    text_free(&json);
    return 0;
}
