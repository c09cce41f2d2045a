#include "api/recipe/saved.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "api/recipe/id.h"
#include "api/recipe/images.h"

#define FIRST_LINE "planetd recipe 1\n"

/* An id starts with a few digits that all edits of a planet share, by which a proxy can send them
 * to the replica that has its world. No packed id starts with an s. */
enum { WORLD_BYTES = 3, DIGEST_DIGITS = 2 * DIGEST_SIZE, IMAGE_NAME_SIZE = 1 + DIGEST_DIGITS };
enum { SAVED_ID_SIZE = 1 + 2 * WORLD_BYTES + DIGEST_DIGITS };

_Static_assert(SAVED_ID_SIZE < sizeof(object_name), "a name holds an id");

static void add_hex(object_name *name, const uint8_t *bytes, size_t size) {
    char *end = name->text + strlen(name->text);
    for (size_t i = 0; i < 2 * size; i++)
        end[i] = "0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
}

static object_name image_name(const uint8_t *digest) {
    object_name name = {"i"};
    add_hex(&name, digest, DIGEST_SIZE);
    return name;
}

bool id_is_saved(const char *id, size_t size) {
    return size > 0 && tolower((unsigned char)*id) == 's';
}

bool object_name_read(const char *name, size_t size, object_name *out) {
    *out = (object_name){""};
    bool valid =
        id_is_saved(name, size) ? size == SAVED_ID_SIZE : size == IMAGE_NAME_SIZE && *name == 'i';
    for (size_t i = 0; valid && i < size; i++) {
        out->text[i] = (char)tolower((unsigned char)name[i]);
        valid = i == 0 || isxdigit((unsigned char)name[i]);
    }
    return valid;
}

bool object_is_intact(const stored_object *self) {
    uint8_t digest[DIGEST_SIZE];
    return digest_of(self->content.data, self->content.size, digest) &&
           strcmp(image_name(digest).text + 1,
                  self->name.text + strlen(self->name.text) - DIGEST_DIGITS) == 0;
}

static int by_name(const void *first, const void *second) {
    return strcmp(((const stored_object *)first)->name.text,
                  ((const stored_object *)second)->name.text);
}

static bool gather_images(stored_recipe *self, const planet_recipe *recipe) {
    text list = {0};
    for (param_stage stage = STAGE_WORLD; stage <= STAGE_FIELD; stage++) {
        size_t place = 0;
        for (const planet_image *image; (image = recipe_next_image(recipe, stage, &place));) {
            const stored_object found = {image_name(image_digest(image)), *image_file(image)};
            text_add_bytes(&list, &found, sizeof found);
        }
    }
    self->borrows_images = true;
    self->images = (stored_object *)(void *)list.data;
    size_t count = list.failed ? 0 : list.size / sizeof *self->images;
    if (count > 0)
        qsort(self->images, count, sizeof *self->images, by_name);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || by_name(&self->images[self->image_count - 1], &self->images[i]) != 0)
            self->images[self->image_count++] = self->images[i];
    return !list.failed;
}

static bool add_digest(object_name *name, const text *of, size_t size) {
    uint8_t digest[DIGEST_SIZE];
    if (of->failed || !digest_of(of->data, of->size, digest))
        return false;
    add_hex(name, digest, size);
    return true;
}

static bool write_id(const planet_recipe *recipe, const text *content, object_name *out) {
    text world = {0};
    recipe_pack(recipe, STAGE_WORLD, IMAGE_DIGEST, &world);
    *out = (object_name){"s"};
    bool written = add_digest(out, &world, WORLD_BYTES) && add_digest(out, content, DIGEST_SIZE);
    text_free(&world);
    return written;
}

bool stored_recipe_write(stored_recipe *self, const planet_recipe *recipe) {
    if (!gather_images(self, recipe))
        return false;
    text *out = &self->recipe.content;
    text_add(out, FIRST_LINE);
    for (size_t i = 0; i < self->image_count; i++)
        text_printf(out, "%s\n", self->images[i].name.text);
    text_add_byte(out, '\n');
    recipe_pack(recipe, STAGE_FIELD, IMAGE_DIGEST, out);
    return write_id(recipe, out, &self->recipe.name);
}

bool refuse_damaged(const object_name *id, const char *cause, problem *why) {
    return refuse(why, STATUS_SERVER_ERROR, "id",
                  "The saved recipe %s is damaged: %s. Save the same recipe again, or restore it "
                  "from a backup.",
                  id->text, cause);
}

/* Its hash holds, so it is as it was written. */
static bool refuse_unreadable(const stored_recipe *self, problem *why) {
    return refuse(why, STATUS_SERVER_ERROR, "id",
                  "The recipe %s was saved by a later version of planetd than this one.",
                  self->recipe.name.text);
}

bool stored_recipe_list_images(stored_recipe *self, problem *why) {
    const text *content = &self->recipe.content;
    const char *end = content->size ? memmem(content->data, content->size, "\n\n", 2) : NULL;
    if (!end || strncmp(content->data, FIRST_LINE, strlen(FIRST_LINE)) != 0)
        return refuse_unreadable(self, why);
    const char *line = content->data + strlen(FIRST_LINE);
    size_t count = (size_t)(end + 1 - line) / (IMAGE_NAME_SIZE + 1);
    if (!(self->images = calloc(count + 1, sizeof *self->images)))
        return refuse_no_memory(why);
    for (; self->image_count < count; line += IMAGE_NAME_SIZE + 1)
        if (!object_name_read(line, IMAGE_NAME_SIZE, &self->images[self->image_count++].name))
            return refuse_unreadable(self, why);
    return true;
}

void stored_recipe_release(stored_recipe *self) {
    for (size_t i = 0; i < self->image_count && !self->borrows_images; i++)
        text_free(&self->images[i].content);
    free(self->images);
    text_free(&self->recipe.content);
}

static const text *find_file(const void *stored, const uint8_t *digest) {
    const stored_recipe *self = stored;
    const stored_object *found = bsearch(&(stored_object){.name = image_name(digest)}, self->images,
                                         self->image_count, sizeof *found, by_name);
    return found ? &found->content : NULL;
}

bool saved_recipe_open(saved_recipe *self, const stored_recipe *stored, problem *why) {
    const text *content = &stored->recipe.content;
    const uint8_t *start = (const uint8_t *)content->data;
    unpacker from = {start + strlen(FIRST_LINE) + stored->image_count * (IMAGE_NAME_SIZE + 1) + 1,
                     start + content->size, false};
    why->status = 0;
    if (!recipe_unpack(&from, &(recipe_reader){.why = why, .find_file = find_file, .files = stored},
                       &self->recipe))
        return why->status != STATUS_UNAVAILABLE && refuse_unreadable(stored, why);
    recipe_edits_key(&self->recipe, &self->edits_key);
    if (self->edits_key.failed || !write_id(&self->recipe, content, &self->id))
        return refuse_no_memory(why);
    self->bytes = sizeof *self + self->edits_key.capacity + recipe_bytes(&self->recipe);
    return strcmp(self->id.text, stored->recipe.name.text) == 0 ||
           refuse_damaged(&stored->recipe.name, "it is kept under another's name", why);
}

void saved_recipe_release(saved_recipe *self) {
    recipe_release(&self->recipe);
    text_free(&self->edits_key);
}
