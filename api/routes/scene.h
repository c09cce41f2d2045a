/* Building blocks of the glTF scenes for whole planets and for pieces. */
#ifndef API_ROUTES_SCENE_H
#define API_ROUTES_SCENE_H

#include "api/formats/gltf_mesh.h"
#include "api/routes/table.h"

typedef struct scene {
    const render_context *context;
    const request_options *options;
    planet_info info;
    const planet_piece *piece;         /* may be NULL */
    const planet_placement *placement; /* NULL for a whole planet */
    uint32_t tag; /* sets its names apart from other planets'; 0 leaves them plain */
    text extras;  /* members for the next node */
    gltf document;
    text children; /* the nodes made so far that have no parent */
} scene;

scene scene_begin(const render_context *context);

typedef struct scene_name {
    char text[32];
} scene_name;

/* Engines save a material in a file of its name, which other planets in that folder would share. */
scene_name scene_own_name(const scene *self, const char *name);

/* Writes the document if `status` allows, and releases the scene. */
planet_status scene_finish(scene *self, planet_status status, body *out);

/* The same, with its nodes under one named "planet". */
planet_status scene_finish_planet(scene *self, planet_status status, body *out);

/* Opens a material, and its pbrMetallicRoughness; the caller closes both. */
text *scene_open_material(scene *self, const char *name, bool translucent, double roughness,
                          size_t *index);
size_t scene_add_tint(scene *self, const char *name, const uint8_t srgb[3], double alpha,
                      double roughness, bool glows);
void scene_write_texture(text *out, const char *slot, size_t texture);
void scene_write_linear(text *out, const char *key, const uint8_t srgb[3], const double *alpha);

/* Each of these takes over the mesh's arrays, and lists its node in `siblings` or `children`. */
planet_status scene_add_part(scene *self, planet_mesh *mesh, const gltf_mesh_style *style,
                             text *siblings);
planet_status scene_add_split(scene *self, planet_mesh *mesh, const gltf_mesh_style *style);
planet_status scene_add_terrain(scene *self, planet_mesh *terrain);
planet_status scene_add_sea(scene *self, planet_mesh *surface);

/* Puts the outer texels' middles on the mesh's edges, so that neighbours share them. */
void scene_inset_uvs(planet_mesh *mesh, int width);

size_t scene_add_group(scene *self, const char *name, const text *children);

/* Writes the terrain, which it takes apart, and the shells round it. */
planet_status scene_write(const render_context *context, planet_mesh *terrain, body *out);

planet_status scene_write_piece(const render_context *context, const planet_piece_spec *spec,
                                planet_mesh *terrain, const planet_placement *placement, body *out);

#endif
