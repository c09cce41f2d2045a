#include "core/foundations/base/ramps.h"

const float unseen_limits[2] = {0, 1};
