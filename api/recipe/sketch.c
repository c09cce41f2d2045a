/* The recipe's `sketch`. */
#include "api/recipe/image.h"
#include "api/recipe/parts.h"

static bool has_sketch(const planet_recipe *recipe) {
    return recipe->sketch;
}

static bool read_sketch(const cJSON *json, recipe_reader *reader, planet_recipe *out) {
    reader->of_sketch = true;
    bool read = image_read(json, "sketch", reader, &out->sketch);
    reader->of_sketch = false;
    return read;
}

static void write_sketch(const planet_recipe *recipe, text *out) {
    image_write(recipe->sketch, "sketch", out);
}

static void pack_sketch(const planet_recipe *recipe, image_form form, text *out) {
    image_pack(recipe->sketch, form, out);
}

static bool unpack_sketch(unpacker *from, recipe_reader *reader, planet_recipe *out) {
    reader->of_sketch = true;
    bool read = image_unpack(from, reader, &out->sketch) && out->sketch;
    reader->of_sketch = false;
    return read;
}

static void release_sketch(planet_recipe *recipe) {
    image_free(recipe->sketch);
    recipe->sketch = NULL;
}

const recipe_part sketch_part = {has_sketch,  read_sketch,   write_sketch,
                                 pack_sketch, unpack_sketch, release_sketch};
