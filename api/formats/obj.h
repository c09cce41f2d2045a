#ifndef API_FORMATS_OBJ_H
#define API_FORMATS_OBJ_H

#include "api/base/body.h"

/* Wavefront OBJ with an sRGB colour after each position. Needs normals and colours; UVs if any. */
planet_status obj_write(const planet_mesh *mesh, const planet_runner *runner, body *out);

#endif
