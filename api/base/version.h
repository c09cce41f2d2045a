#ifndef API_BASE_VERSION_H
#define API_BASE_VERSION_H

#include "core/planet.h"

#define PLANETD_VERSION PLANET_VERSION

#endif
