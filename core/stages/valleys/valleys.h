/* Land raised from one tree of streams, from the great rivers down to the brooks.
 *
 * country/ says what kind of land a place is, and how it erodes. trunks/ drains the whole planet
 * once, on nodes 78 km apart. mesh/ splits their triangles wherever a sample needs it, and grows
 * smaller streams at each level. This folder reads the mesh, lays small forms and water over it,
 * and traces its rivers. Heights and lengths are metres on a planet of Earth's size. */
#ifndef CORE_STAGES_VALLEYS_VALLEYS_H
#define CORE_STAGES_VALLEYS_VALLEYS_H

#include "core/stages/contracts/water.h"

extern const water_stage eroded_valleys;

#endif
