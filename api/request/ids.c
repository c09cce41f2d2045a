#include "api/request/ids.h"

bool request_read_id(request *self, size_t field, const char *id, size_t size,
                     recipe_reader *reader) {
    planet_recipe *recipe = field ? &self->others[field - 1] : &self->recipe;
    if (!id_is_saved(id, size))
        return id_read(id, size, recipe, reader);
    object_name name;
    if (!object_name_read(id, size, &name))
        return refuse(reader->why, STATUS_BAD_REQUEST, "id",
                      "The id is cut short or mistyped. A saved one is an s and 46 hexadecimal "
                      "digits, and this has %zu characters.",
                      size);
    if (!self->shelf.find)
        return refuse(reader->why, STATUS_NOT_FOUND, "id",
                      "%s is a saved id, and this planetd has no store. Give --store the folder or "
                      "the database that it was saved in.",
                      name.text);
    self->saved[field] = self->shelf.find(self->shelf.context, &name, reader->why);
    if (self->saved[field])
        *recipe = self->saved[field]->recipe;
    return self->saved[field];
}

void request_write_id(const request *self, text *out) {
    if (self->saved[0])
        text_add(out, self->saved[0]->id.text);
    else
        id_write(&self->recipe, out);
}

bool request_check_id(const request *self, problem *why) {
    text id = {0};
    request_write_id(self, &id);
    size_t size = id.size;
    bool failed = id.failed;
    text_free(&id);
    if (failed)
        return refuse_no_memory(why);
    return size <= ID_MAX ||
           refuse(why, STATUS_OVER_LIMIT, NULL,
                  "Tiles are named by the planet's id, and this recipe is too long to have one: it "
                  "would have %zu characters, and the limit is %d. POST the recipe to /v2/recipes "
                  "for a short id, or POST for each tile.",
                  size, ID_MAX);
}
