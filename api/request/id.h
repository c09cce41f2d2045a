/* A recipe's canonical bytes, and the id that spells them. */
#ifndef API_REQUEST_ID_H
#define API_REQUEST_ID_H

#include "api/params/params.h"

enum { ID_MAX = 4000 };

/* Sets a parameter; setting ocean or sea_level clears the other. */
void recipe_set(planet_recipe *recipe, param_id id, double value);

/* Packs the parameters of the stages up to `last`. */
void recipe_pack(const planet_recipe *recipe, param_stage last, text *out);

void id_write(const planet_recipe *recipe, text *out);
bool id_read(const char *id, size_t size, planet_recipe *recipe, problem *why);

#endif
