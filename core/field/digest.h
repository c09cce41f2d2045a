#ifndef CORE_FIELD_DIGEST_H
#define CORE_FIELD_DIGEST_H

#include "core/planet.h"

/* Of the members that decide the world. It is there to catch a caller's mix-up, and reads only a
 * sprinkling of each image's samples, or none, since every field repeats it. */
uint64_t world_digest(const planet_recipe *recipe, bool with_samples);

#endif
