#include "api/formats/gltf.h"

#include <xxhash.h>

#include "api/base/base64.h"
#include "api/base/json.h"

text *gltf_open(gltf *self, gltf_list list, size_t *index) {
    *index = self->counts[list]++;
    json_open(&self->lists[list], NULL, '{');
    return &self->lists[list];
}

static size_t padding(size_t size) {
    return -size % 4;
}

static void write_range(text *out, size_t buffer, size_t offset, size_t size) {
    json_whole(out, "buffer", buffer);
    json_whole(out, "byteOffset", offset);
    json_whole(out, "byteLength", size);
}

/* Takes over `bytes`. */
static size_t add_view(gltf *self, const gltf_view *view, body *bytes) {
    size_t index;
    text *out = gltf_open(self, GLTF_VIEWS, &index);
    if (view->meshopt) {
        size_t size = view->count * view->stride;
        write_range(out, 1, self->decoded_size, size);
        self->decoded_size += size + padding(size);
        json_open(out, "extensions", '{');
        json_open(out, "EXT_meshopt_compression", '{');
    }
    write_range(out, 0, self->binary.size, bytes->size);
    if (view->meshopt) {
        json_whole(out, "byteStride", view->stride);
        json_whole(out, "count", view->count);
        json_string(out, "mode", view->target == GLTF_INDICES ? "TRIANGLES" : "ATTRIBUTES");
        if (view->octahedral)
            json_string(out, "filter", "OCTAHEDRAL");
        text_add(out, "}}");
    }
    if (view->target == GLTF_VERTICES)
        json_whole(out, "byteStride", view->stride);
    if (view->target != GLTF_NO_TARGET)
        json_number(out, "target", view->target);
    json_close(out, '}');
    body_adopt_body(&self->binary, bytes);
    body_add_bytes(&self->binary, "\0\0\0", padding(self->binary.size));
    return index;
}

size_t gltf_add_accessor(gltf *self, const gltf_accessor *accessor, const gltf_view *view,
                         body *bytes) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t index;
    text *out = gltf_open(self, GLTF_ACCESSORS, &index);
    json_whole(out, "bufferView", add_view(self, view, bytes));
    json_number(out, "componentType", accessor->component);
    json_string(out, "type", types[accessor->width]);
    json_whole(out, "count", view->count);
    if (accessor->normalized)
        json_raw(out, "normalized", "true");
    if (accessor->min) {
        json_numbers(out, "min", accessor->min, (size_t)accessor->width, JSON_EXACT);
        json_numbers(out, "max", accessor->max, (size_t)accessor->width, JSON_EXACT);
    }
    json_close(out, '}');
    return index;
}

size_t gltf_add_texture(gltf *self, const char *name, body *png) {
    size_t index;
    /* An equirectangular one repeats round the equator and clamps at the poles. It has no mipmaps:
     * without anisotropic filtering, which glTF cannot ask for, they smear the poles into
     * a star. */
    if (self->counts[GLTF_SAMPLERS] == 0)
        text_add(gltf_open(self, GLTF_SAMPLERS, &index),
                 self->flat_textures
                     ? "\"magFilter\":9729,\"minFilter\":9987,\"wrapS\":33071,\"wrapT\":33071}"
                     : "\"magFilter\":9729,\"minFilter\":9729,\"wrapS\":10497,\"wrapT\":33071}");
    for (const body_block *each = png->blocks; each < png->blocks + png->count; each++)
        self->images_hash = XXH3_64bits_withSeed(each->data, each->size, self->images_hash);
    text *out = gltf_open(self, GLTF_IMAGES, &index);
    json_string(out, "name", name);
    json_string(out, "mimeType", "image/png");
    json_whole(out, "bufferView", add_view(self, &(gltf_view){0}, png));
    json_close(out, '}');
    out = gltf_open(self, GLTF_TEXTURES, &index);
    text_printf(out, "\"sampler\":0,\"source\":%zu}", index);
    return index;
}

/* Everything up to the members of buffer 0, which is left open for a URI. */
static void write_head(const gltf *self, text *out) {
    static const char *const names[GLTF_LIST_COUNT] = {"nodes",      "meshes",    "materials",
                                                       "textures",   "images",    "samplers",
                                                       "animations", "accessors", "bufferViews"};
    text_add(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"planetd\"}");
    if (self->decoded_size) {
        const char *extensions = "[\"KHR_mesh_quantization\",\"EXT_meshopt_compression\"]";
        json_raw(out, "extensionsUsed", extensions);
        json_raw(out, "extensionsRequired", extensions);
    }
    text_printf(out, ",\"scene\":0,\"scenes\":[{\"nodes\":[%s]}]", self->roots->data);
    for (gltf_list list = 0; list < GLTF_LIST_COUNT; list++)
        if (self->counts[list]) {
            json_open(out, names[list], '[');
            text_add_text(out, &self->lists[list]);
            json_close(out, ']');
        }
    text_printf(out, ",\"buffers\":[{\"byteLength\":%zu", self->binary.size);
}

static void write_tail(const gltf *self, text *out) {
    if (self->decoded_size)
        text_printf(out,
                    "},{\"byteLength\":%zu,\"extensions\":{\"EXT_meshopt_compression\":{"
                    "\"fallback\":true}}",
                    self->decoded_size);
    text_add(out, "}]}");
}

static planet_status write_glb(gltf *self, body *out) {
    enum { MAGIC = 0x46546C67, JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942 };
    text json = {0};
    write_head(self, &json);
    write_tail(self, &json);
    text_add_bytes(&json, "   ", padding(json.size));
    size_t total = 28 + json.size + self->binary.size;
    const uint32_t header[] = {MAGIC, 2, (uint32_t)total, (uint32_t)json.size, JSON_CHUNK};
    const uint32_t binary_header[] = {(uint32_t)self->binary.size, BINARY_CHUNK};
    text_add_bytes(&json, binary_header, sizeof binary_header);
    body_add_bytes(out, header, sizeof header);
    body_adopt_text(out, &json);
    body_adopt_body(out, &self->binary);
    return total > UINT32_MAX ? PLANET_INVALID : PLANET_OK;
}

enum { BASE64_SLICE = 3 << 18 };

static planet_status base64_slice(void *data, size_t index, text *out) {
    const body *binary = data;
    slice_span span = slice_at(index, binary->size, BASE64_SLICE);
    text scratch = {0};
    const uint8_t *bytes = body_read(binary, span.first, span.count, &scratch);
    if (bytes)
        base64_encode(out, bytes, span.count, BASE64_STANDARD);
    body_discard(binary, span.first, span.count);
    text_free(&scratch);
    return bytes ? PLANET_OK : PLANET_NO_MEMORY;
}

static planet_status write_embedded(gltf *self, const planet_runner *runner, body *out) {
    text json = {0};
    write_head(self, &json);
    text_add(&json, ",\"uri\":\"data:application/octet-stream;base64,");
    body_adopt_text(out, &json);
    planet_status status = body_add_slices(
        out, runner, slice_count(self->binary.size, BASE64_SLICE), base64_slice, &self->binary);
    text_add_byte(&json, '"');
    write_tail(self, &json);
    body_adopt_text(out, &json);
    return status;
}

planet_status gltf_finish(gltf *self, const text *roots, bool binary, const planet_runner *runner,
                          body *out) {
    self->roots = roots;
    if (self->binary.failed || roots->failed)
        return PLANET_NO_MEMORY;
    planet_status status = binary ? write_glb(self, out) : write_embedded(self, runner, out);
    return status == PLANET_OK ? body_status(out) : status;
}

void gltf_free(gltf *self) {
    for (gltf_list list = 0; list < GLTF_LIST_COUNT; list++)
        text_free(&self->lists[list]);
    body_free(&self->binary);
}
