/* Great rivers and lakes from one coarse lattice, carved into the layers' ground. */
#ifndef CORE_STAGES_WATERWAYS_WATERWAYS_H
#define CORE_STAGES_WATERWAYS_WATERWAYS_H

#include "core/stages/contracts/water.h"

extern const water_stage carved_waterways;

#endif
