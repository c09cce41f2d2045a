/* Chooses what a view's spec leaves open. */
#ifndef CORE_OUTPUTS_VIEW_COMPOSE_H
#define CORE_OUTPUTS_VIEW_COMPOSE_H

#include "core/field/field.h"

/* The same spec with no NaN. */
planet_view_spec view_compose(const planet_field *field, planet_view_spec spec);

#endif
