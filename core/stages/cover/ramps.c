#include "core/stages/cover/ramps.h"

const float unseen_limits[2] = {0, 1};
