/* Lays the fine layers' heights on the ground. */
#ifndef CORE_FIELD_FINE_H
#define CORE_FIELD_FINE_H

#include "core/field/field.h"

/* The most that they move it, as a normalised height. */
float fine_reach(const planet_field *field);

void fine_lay(const planet_field *field, size_t count, field_values *values);

/* The most that heights at this spacing differ from full detail, given that of the ground below. */
double fine_omitted(const planet_field *field, double spacing, double below_omitted);

#endif
