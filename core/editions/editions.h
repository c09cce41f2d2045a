#ifndef CORE_EDITIONS_EDITIONS_H
#define CORE_EDITIONS_EDITIONS_H

#include "core/editions/table/edition.h"

const edition *edition_numbered(int number);
const preset *recipe_preset(const planet_recipe *recipe);

/* The preset's layers and then the recipe's own; NULL past the last. */
const planet_layer *recipe_layer(const planet_recipe *recipe, size_t index);

/* The index of the first that shows. */
size_t recipe_lowest_layer(const planet_recipe *recipe);

#endif
