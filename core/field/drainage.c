/* Asks the water stage for its network. */
#include "core/field/parts.h"

static const water_network *network_of(const planet_field *field) {
    return field->world->water ? field->world->edition->water->network : NULL;
}

bool planet_field_has_atlas(const planet_field *field) {
    return field->world->edition->water->network;
}

bool planet_recipe_has_atlas(const planet_recipe *recipe) {
    return edition_numbered(recipe->edition)->water->network;
}

size_t field_drain_count(const planet_field *field) {
    return network_of(field) ? network_of(field)->count(field->world->water) : 0;
}

drain field_drain(const planet_field *field, size_t number) {
    return network_of(field)->at(field->world->water, number);
}

void field_basins(const planet_field *field, const direction_batch *points, double spacing,
                  uint32_t *out) {
    if (!network_of(field)) {
        memset(out, 0xFF, points->count * sizeof *out);
        return;
    }
    struct workspace_slot *slot = workspace_borrow(field->parts->scratch, field->world);
    const water_use use = use_water(field, slot);
    network_of(field)->find_basins(&use, points, spacing, out);
    workspace_return(slot);
}

vec3 field_settle_drain(const planet_field *field, size_t number, double room) {
    struct workspace_slot *slot = workspace_borrow(field->parts->scratch, field->world);
    const water_use use = use_water(field, slot);
    vec3 place = network_of(field)->settle(&use, number, room);
    workspace_return(slot);
    return place;
}
