/* The stored form of a recipe, as docs/saving.md gives it: objects that are named by their hashes.
 * Each image is one, so that recipes share it, and the rest of the recipe is another. */
#ifndef API_RECIPE_SAVED_H
#define API_RECIPE_SAVED_H

#include "api/base/problem.h"
#include "core/planet.h"

/* In lower case. A recipe's is its saved id. */
typedef struct object_name {
    char text[48];
} object_name;

/* Whether an id is meant as a saved one, well formed or not. */
bool id_is_saved(const char *id, size_t size);

/* False unless that is a saved id, or an image's name. */
bool object_name_read(const char *name, size_t size, object_name *out);

typedef struct stored_object {
    object_name name;
    text content;
} stored_object;

bool object_is_intact(const stored_object *self);

/* Starts zeroed. Images are in the order of their names. */
typedef struct stored_recipe {
    stored_object recipe, *images;
    size_t image_count;
    bool borrows_images;
} stored_recipe;

/* Borrows the recipe's image files. False without memory. */
bool stored_recipe_write(stored_recipe *self, const planet_recipe *recipe);

/* Once `recipe` has been read: names the images, whose content is left to be filled in. */
bool stored_recipe_list_images(stored_recipe *self, problem *why);
void stored_recipe_release(stored_recipe *self);

bool refuse_damaged(const object_name *id, const char *cause, problem *why);

/* A recipe that has been read back. Its images have no samples. Starts zeroed. */
typedef struct saved_recipe {
    object_name id;
    planet_recipe recipe;
    text edits_key; /* as recipe_edits_key, which is slow for many strokes */
    size_t bytes;   /* about the memory that it takes */
} saved_recipe;

/* The objects must be intact. Call saved_recipe_release whatever this returns. */
bool saved_recipe_open(saved_recipe *self, const stored_recipe *stored, problem *why);
void saved_recipe_release(saved_recipe *self);

#endif
