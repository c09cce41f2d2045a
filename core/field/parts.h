/* What a field holds besides its traits. Only this folder sees it. */
#ifndef CORE_FIELD_PARTS_H
#define CORE_FIELD_PARTS_H

#include "core/field/field.h"
#include "core/field/workspaces.h"
#include "core/field/world.h"
#include "core/stages/clouds/clouds.h"
#include "core/stages/stamps/strokes.h"

typedef struct field_parts {
    strokes strokes;
    paintbox box;
    void *surface; /* the surface stage's state */
    clouds clouds;
    planet_scratch *scratch; /* the caller's, or else the next */
    planet_scratch own_scratch;
} field_parts;

static inline water_use use_water(const planet_field *field, const struct workspace_slot *slot) {
    return (water_use){
        field->world->water, slot ? slot->memory : NULL, {field->radius, field->relief}};
}

/* Gives flattened sites the ground's height where they have none of their own, and widens the
 * range of heights to what the strokes reach. */
void field_fit_strokes(planet_field *self);

/* Sets out->sculpted, from the finished heights. */
void field_stroke_slopes(const planet_field *field, const direction_batch *points, double spacing,
                         field_values *out);

/* Each takes the heights from before the strokes. The first dries ground that they have raised out
 * of the water. The second also thins a river away, and banks a lake up, where they have dug. */
void field_bury_water(const float *natural, size_t count, field_values *out);
void field_contain_water(const float *natural, size_t count, field_values *out);

/* The land with its rivers and lakes, before strokes and the sea. */
void field_natural_ground(const planet_field *field, const direction_batch *points, double spacing,
                          field_values *out);

#endif
