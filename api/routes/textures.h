/* Maps baked for one unwrapped mesh and embedded in a glTF document. */
#ifndef API_ROUTES_TEXTURES_H
#define API_ROUTES_TEXTURES_H

#include "api/formats/gltf.h"
#include "api/routes/table.h"

/* `layers` has a bit for each planet_map_layer wanted; `indices` gets those layers' textures.
 * `piece` is NULL for a whole planet or a window. */
planet_status textures_bake(const render_context *context, const planet_piece *piece,
                            const planet_mesh *mesh, int width, unsigned layers, gltf *document,
                            size_t indices[PLANET_MAP_COUNT]);

#endif
