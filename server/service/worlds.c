#include "server/service/worlds.h"

#include <stdlib.h>

#include "api/answer/answer.h"

typedef struct built_world {
    model head;
    planet_status status;
    planet_world *world;
} built_world;

static void free_model(void *value) {
    ((model *)value)->free(value);
}

static void free_built(model *value) {
    built_world *built = (built_world *)value;
    planet_world_free(built->world);
    free(built);
}

cache *worlds_create(size_t capacity) {
    return cache_create(
        &(cache_spec){.capacity = capacity, .largest_kept = capacity, .free_value = free_model});
}

bool worlds_have(cache *worlds, const planet_recipe *recipe) {
    text key = {0};
    answer_world_key(recipe, &key);
    cache_entry *entry = key.failed ? NULL : cache_find(worlds, &key);
    bool found = entry;
    cache_release(entry);
    text_free(&key);
    return found;
}

cache_outcome worlds_join(cache *worlds, const planet_recipe *recipe, cache_waiter *waiter,
                          cache_entry **entry) {
    text key = {0};
    answer_world_key(recipe, &key);
    cache_outcome outcome = key.failed ? CACHE_NO_MEMORY : cache_join(worlds, &key, waiter, entry);
    text_free(&key);
    return outcome;
}

typedef struct build {
    cache_entry *entry;
    const planet_runner *builder;
} build;

static void parallel_for(void *context, size_t count, void (*body_of)(void *, size_t), void *data) {
    const planet_runner *builder = ((const build *)context)->builder;
    builder->parallel_for(builder->context, count, body_of, data);
}

/* The entry closes under the same lock that finds its waiters gone, so none joins a lost build. */
static bool is_unwanted(void *context) {
    const build *self = context;
    return self->builder->cancelled(self->builder->context) && cache_abandon(self->entry);
}

planet_status worlds_build(cache_entry *entry, const planet_recipe *recipe, planet_isa isa,
                           const planet_runner *builder) {
    const planet_runner runner = {parallel_for, is_unwanted, &(build){entry, builder}};
    built_world *built = calloc(1, sizeof *built);
    planet_status status = PLANET_NO_MEMORY;
    if (built) {
        built->head.free = free_built;
        status = built->status = answer_build_world(recipe, isa, &runner, &built->world);
    }
    bool made = status == PLANET_OK;
    cache_finish(entry, built, made ? planet_world_bytes(built->world) : 0, made);
    return status;
}

planet_status worlds_open(const cache_entry *entry, const planet_world **out) {
    const built_world *built = entry ? cache_value(entry) : NULL;
    *out = built ? built->world : NULL;
    return built ? built->status : PLANET_NO_MEMORY;
}
