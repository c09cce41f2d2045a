/* What a field holds besides its traits. Only this folder sees it. */
#ifndef CORE_FIELD_PARTS_H
#define CORE_FIELD_PARTS_H

#include "core/field/field.h"
#include "core/field/workspaces.h"
#include "core/field/world.h"
#include "core/stages/clouds/clouds.h"
#include "core/stages/stamps/strokes.h"

typedef struct field_parts {
    const strokes *strokes;  /* NULL if it has none */
    planet_edits *own_edits; /* which hold them, unless they are borrowed */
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

/* A field without the recipe's strokes. */
planet_status field_create_bare(const planet_world *world, const planet_recipe *recipe,
                                planet_scratch *scratch, planet_field **out);

/* Adds to `omitted` the most that strokes lose at a spacing in metres. */
double field_strokes_omit(const planet_field *field, double spacing, double omitted);

/* Completes out->sculpted, from the finished heights. */
void field_stroke_slopes(const planet_field *field, const direction_batch *points, double spacing,
                         field_values *out);

/* The land with its rivers and lakes, before strokes and the sea. */
void field_natural_ground(const planet_field *field, const direction_batch *points, double spacing,
                          field_values *out);

#endif
