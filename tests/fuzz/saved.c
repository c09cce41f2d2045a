/* The input is a stored recipe. Its hashes are taken on trust, and every image that it lists is one
 * small PNG. What opens is then asked for by its saved id. */
#include <string.h>

#include "api/base/base64.h"
#include "api/recipe/images.h"
#include "tests/fuzz/check.h"

static const char png[] =
    "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAEEAAAAADcCh3hAAAAL0lEQVR4nAEkANv/"
    "ABxKGku5eULjANXI9uWWFoERAGHq3OLNol2/ANxPOkj5B9ZhK+gRUd99oVwAAAAASUVORK5CYII=";

static const saved_recipe *find(void *opened, const object_name *id, problem *why) {
    const saved_recipe *only = opened;
    if (strcmp(id->text, only->id.text) == 0)
        return only;
    refuse(why, STATUS_NOT_FOUND, "id", "It is not saved.");
    return NULL;
}

/* A true record has its images' sizes right. */
static void mend_sizes(const planet_recipe *recipe) {
    for (param_stage stage = STAGE_WORLD; stage <= STAGE_FIELD; stage++) {
        size_t place = 0;
        for (const planet_image *each; (each = recipe_next_image(recipe, stage, &place));)
            *(planet_image *)each = (planet_image){4, 4, 1, NULL};
    }
}

static void check_asking(saved_recipe *opened) {
    mend_sizes(&opened->recipe);
    text targets[2] = {0};
    text_printf(&targets[0], "/v2/p/%s/changes.json?since=%s", opened->id.text, opened->id.text);
    text_printf(&targets[1], "/v2/p/%s/recipes?strokes=[{\"lat\":1,\"lon\":2}]", opened->id.text);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        check_request(&(request_source){.target = targets[i].data, .shelf = {find, opened}});
        text_free(&targets[i]);
    }
}

/* The first attempt fails for want of a name, and works the name out. */
static void check_opening(stored_recipe *stored) {
    saved_recipe unnamed = {0}, named = {0};
    problem why;
    require(!saved_recipe_open(&unnamed, stored, &why) && why.detail[0], "a reason");
    stored->recipe.name = unnamed.id;
    if (unnamed.id.text[0]) {
        require(saved_recipe_open(&named, stored, &why), why.detail);
        check_asking(&named);
    }
    saved_recipe_release(&unnamed);
    saved_recipe_release(&named);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    stored_recipe stored = {0};
    problem why;
    text_add_bytes(&stored.recipe.content, data, size);
    if (stored_recipe_list_images(&stored, &why)) {
        for (size_t i = 0; i < stored.image_count; i++)
            base64_decode(&stored.images[i].content, png, strlen(png));
        check_opening(&stored);
    }
    stored_recipe_release(&stored);
    return 0;
}
