/* libplanet: a recipe gives a world, a world gives a field, and everything else samples the field.
 *
 * Right-handed; north is +Y, latitude 0 longitude 0 is +X, longitude 90 E is -Z. Lengths are
 * metres, angles degrees, temperatures Celsius. Results are bit-identical on every machine.
 * Worlds and fields never change once created, so any number of threads may share them. */
#ifndef PLANET_H
#define PLANET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// clang-format off
#include "planet/run.h"
#include "planet/biome.h"
#include "planet/layer.h"
#include "planet/recipe.h"
#include "planet/field.h"
#include "planet/columns.h"
#include "planet/climate.h"
#include "planet/mesh.h"
#include "planet/piece.h"
#include "planet/image.h"
#include "planet/terrain.h"
#include "planet/view.h"
#include "planet/features.h"
#include "planet/atlas.h"
#include "planet/board.h"
#include "planet/system.h"
#include "planet/rays.h"
// clang-format on

#ifdef __cplusplus
}
#endif

#endif
