#ifndef CORE_FIELD_VALIDATE_H
#define CORE_FIELD_VALIDATE_H

#include "core/planet.h"

bool recipe_is_valid(const planet_recipe *recipe);

#endif
