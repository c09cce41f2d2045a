/* A recipe's canonical bytes, and the id that spells them. */
#ifndef API_RECIPE_ID_H
#define API_RECIPE_ID_H

#include "api/recipe/parts.h"

enum { ID_MAX = 4000 };

/* Sets a parameter; setting ocean or sea_level clears the other. */
void recipe_set(planet_recipe *recipe, param_id id, double value);

/* Once all are set: an amplitude that equals what its default comes to becomes that default. */
void recipe_canonicalise(planet_recipe *recipe);

/* Packs the parameters of the stages up to `last`. */
void recipe_pack(const planet_recipe *recipe, param_stage last, image_form form, text *out);

/* Call recipe_release whatever this returns; `recipe` starts zeroed. */
bool recipe_unpack(unpacker *from, recipe_reader *reader, planet_recipe *recipe);

/* Equal for two recipes exactly when they can share fitted strokes. A recipe with more strokes has
 * a longer key that starts with this one. */
void recipe_edits_key(const planet_recipe *recipe, text *out);

/* How many strokes lie wholly in the first `bytes` of that key. */
size_t recipe_strokes_within(const planet_recipe *recipe, size_t bytes);

/* May be longer than ID_MAX, and then cannot be used. */
void id_write(const planet_recipe *recipe, text *out);

/* As for recipe_unpack. */
bool id_read(const char *id, size_t size, planet_recipe *recipe, recipe_reader *reader);

#endif
