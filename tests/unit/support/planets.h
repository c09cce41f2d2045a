/* Planets and meshes for tests. What they allocate lasts until the test's process ends. */
#ifndef TESTS_UNIT_SUPPORT_PLANETS_H
#define TESTS_UNIT_SUPPORT_PLANETS_H

#include "core/foundations/base/random.h"
#include "core/outputs/mesh/mesh.h"
#include "tests/unit/support/test.h"

#define SHAPE_STREAMS (PLANET_STREAM_BIT(POSITION) | PLANET_STREAM_BIT(NORMAL))

planet_recipe seeded_recipe(planet_preset preset, int seed);
const planet_field *field_of(const planet_recipe *recipe);
const planet_field *seeded_field(planet_preset preset, int seed);

/* Zeroed. */
void *scratch(size_t count, size_t size);

planet_sample sample_at(const planet_field *field, vec3 direction, double spacing);

/* At `count` random directions, the same on every call. */
planet_sample *sample_everywhere(const planet_field *field, size_t count, double spacing);

/* At the grid's own spacing. The caller frees it. */
planet_mesh mesh_of(const planet_field *field, planet_grid grid, planet_water water,
                    unsigned streams);

#endif
