/* Assembles a glTF 2.0 document. */
#ifndef API_FORMATS_GLTF_H
#define API_FORMATS_GLTF_H

#include "api/base/body.h"

typedef enum gltf_list {
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_MATERIALS,
    GLTF_TEXTURES,
    GLTF_IMAGES,
    GLTF_SAMPLERS,
    GLTF_ANIMATIONS,
    GLTF_ACCESSORS,
    GLTF_VIEWS,
    GLTF_LIST_COUNT
} gltf_list;

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};
enum { GLTF_NO_TARGET, GLTF_VERTICES = 34962, GLTF_INDICES };

/* Starts zeroed. A failed allocation sticks until gltf_finish. */
typedef struct gltf {
    text lists[GLTF_LIST_COUNT];
    size_t counts[GLTF_LIST_COUNT];
    body binary;
    bool flat_textures; /* they are squares, and not equirectangular */
    const text *roots;  /* while finishing */
    uint64_t images_hash;
    size_t decoded_size; /* of all the meshopt views */
} gltf;

/* Opens an object at the end of a list. The caller writes its members and closes it. */
text *gltf_open(gltf *self, gltf_list list, size_t *index);

typedef struct gltf_view {
    size_t count, stride; /* a stride only matters for vertices and for meshopt */
    int target;
    bool meshopt; /* the bytes are compressed */
    bool octahedral;
} gltf_view;

typedef struct gltf_accessor {
    int component;
    int width; /* 1 to 4 */
    bool normalized;
    const double *min, *max; /* may be NULL */
} gltf_accessor;

/* An accessor with a view of its own. Takes over `bytes`. */
size_t gltf_add_accessor(gltf *self, const gltf_accessor *accessor, const gltf_view *view,
                         body *bytes);

/* Takes over `png`. */
size_t gltf_add_texture(gltf *self, const char *name, body *png);

/* `roots` lists the scene's nodes. Writes GLB, or JSON with the buffer as a data URI. */
planet_status gltf_finish(gltf *self, const text *roots, bool binary, const planet_runner *runner,
                          body *out);
void gltf_free(gltf *self);

#endif
