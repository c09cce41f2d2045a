/* The rivers as lines. */
#include "core/field/field.h"

size_t planet_river_count(const planet_field *field) {
    return field->river_count;
}

size_t planet_river_room(const planet_field *field, size_t number) {
    return field_river_room(field, number);
}

planet_river planet_river_trace(const planet_field *field, size_t number, planet_river_point *out) {
    return field_river_trace(field, number, out);
}
