/* From the field's values to each layer's pixels. */
#ifndef CORE_OUTPUTS_IMAGE_LAYERS_H
#define CORE_OUTPUTS_IMAGE_LAYERS_H

#include "core/outputs/mesh/blend.h"

/* A list of pixels in each layer that is being made. */
typedef struct layer_set {
    const planet_field *field;
    const planet_map_spec *spec;
    blend_rule blend;
    uint8_t *pixels[PLANET_MAP_COUNT]; /* NULL for the others */
    field_stage stage;                 /* how much of the field they need */
    bool needs_slopes;
} layer_set;

/* Room for the layers that `wanted` points to, and for those that they are made from. Call
 * layer_set_free whatever this returns. */
planet_status layer_set_init(layer_set *self, const planet_field *field,
                             const planet_map_spec *spec, void *const wanted[PLANET_MAP_COUNT],
                             size_t room);
void layer_set_free(layer_set *self);

/* Samples the field for the pixels from `first` on, and leaves its values. */
void layer_set_sample(const layer_set *self, const field_query *query,
                      const direction_batch *points, size_t first, field_values *values);

/* How many times steeper than life a relief map shows slopes that are measured over this share of
 * the radius. */
float layer_set_steepening(const layer_set *self, double step);

/* Finishes pixels, if needs_slopes. Normals are in the map's axes: rightward, upward and out. */
void layer_set_slopes(const layer_set *self, size_t first, const direction_batch *normals,
                      float steepening);

#endif
