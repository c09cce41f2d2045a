#ifndef API_FORMATS_STL_H
#define API_FORMATS_STL_H

#include "api/base/body.h"

/* Binary STL. */
planet_status stl_write(const planet_mesh *mesh, const planet_runner *runner, body *out);

#endif
