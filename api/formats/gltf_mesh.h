/* Puts meshes into a glTF document, plain or quantised and compressed as meshopt. */
#ifndef API_FORMATS_GLTF_MESH_H
#define API_FORMATS_GLTF_MESH_H

#include "api/base/memo.h"
#include "api/formats/gltf.h"

/* Selects the version of index streams that EXT_meshopt_compression allows. Call before starting
 * threads. */
void gltf_mesh_setup(void);

typedef struct gltf_mesh_style {
    const char *name;
    size_t material;
    double step; /* metres in a unit of quantised position; 0 is plain */
} gltf_mesh_style;

/* The finest step at which 16 bits hold every position. */
double gltf_mesh_step(const planet_mesh *mesh);

/* Takes over the mesh's arrays. Its node must have *scale: the step, unless the positions stay
 * floats because they are plain or would not fit 16 bits. `indices` keeps their encoded form, and
 * may be NULL. */
planet_status gltf_add_mesh(gltf *document, planet_mesh *mesh, const gltf_mesh_style *style,
                            const memo *indices, const planet_runner *runner, size_t *index,
                            double *scale);

#endif
