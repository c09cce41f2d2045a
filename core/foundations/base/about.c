/* What the library says in words. */
#include "core/planet.h"

const char *planet_status_text(planet_status status) {
    switch (status) {
    case PLANET_OK:
        return "success";
    case PLANET_INVALID:
        return "an argument is invalid";
    case PLANET_NO_MEMORY:
        return "out of memory";
    case PLANET_CANCELLED:
        return "cancelled";
    }
    return "unknown status";
}

const char *planet_version(void) {
    return PLANET_VERSION;
}
