/* What lies on the ground, and the colours and biomes that go with it.
 *
 * A lifelike planet starts from the cover: the climate and the landform make a habitat, each kind
 * of cover takes its share of that in patches, and the colour is their sum. Any other starts from
 * its palette's colours, and is given the cover that they show. Roads are laid over both. */
#ifndef CORE_STAGES_COVER_COVER_H
#define CORE_STAGES_COVER_COVER_H

#include "core/stages/contracts/surface.h"

extern const surface_stage covered_surface;

#endif
