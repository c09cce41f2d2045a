/* Writes the field's values into whichever streams a mesh has, but for positions and normals. */
#ifndef CORE_OUTPUTS_MESH_STORE_H
#define CORE_OUTPUTS_MESH_STORE_H

#include "core/field/field.h"
#include "core/outputs/mesh/blend.h"

typedef struct mesh_store {
    const planet_field *field;
    planet_mesh *mesh;
    blend_rule blend;
    uint16_t linear[256];
} mesh_store;

void mesh_store_init(mesh_store *self, const planet_field *field, const planet_blend_spec *blend,
                     planet_mesh *mesh);
void mesh_store_values(const mesh_store *self, size_t first, size_t count,
                       const field_values *values);

/* Once for each vertex, after its values, if the mesh has a blend stream. */
void mesh_store_blend(const mesh_store *self, size_t vertex, double slope_cosine);

void mesh_copy_vertex(planet_mesh *mesh, size_t from, size_t to);

#endif
