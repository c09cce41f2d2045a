#include "server/service/worlds.h"

#include <stdlib.h>

#include "api/recipe/id.h"

typedef struct built_world {
    model head;
    planet_status status;
    answer_ground made; /* one of the two */
} built_world;

static void free_model(void *value) {
    ((model *)value)->free(value);
}

static void free_built(model *value) {
    built_world *built = (built_world *)value;
    planet_world_free(built->made.world);
    planet_edits_free(built->made.edits);
    free(built);
}

cache *worlds_create(size_t capacity) {
    return cache_create(
        &(cache_spec){.capacity = capacity, .largest_kept = capacity, .free_value = free_model});
}

bool worlds_have(cache *worlds, const text *key) {
    cache_entry *entry = key->failed ? NULL : cache_find(worlds, key);
    bool found = entry;
    cache_release(entry);
    return found;
}

typedef struct build {
    cache_entry *entry;
    const planet_runner *builder;
    const pool_worker *worker;
} build;

static void parallel_for(void *context, size_t count, void (*body_of)(void *, size_t), void *data) {
    const planet_runner *builder = ((const build *)context)->builder;
    builder->parallel_for(builder->context, count, body_of, data);
}

/* The entry closes under the same lock that finds its waiters gone, so none joins a lost build. */
static bool is_unwanted(void *context) {
    const build *self = context;
    if (pool_has_evicted(self->worker)) {
        cache_close(self->entry);
        return true;
    }
    return self->builder->cancelled(self->builder->context) && cache_abandon(self->entry);
}

/* An edit adds a few strokes to many that have been fitted already. */
static planet_status build_edits(cache *worlds, const world_order *order,
                                 const planet_runner *runner, planet_edits **out) {
    size_t common;
    cache_entry *nearest = cache_find_nearest(worlds, order->key, &common);
    size_t shared = recipe_strokes_within(order->recipe, common);
    answer_ground earlier = {0};
    if (shared > 0)
        worlds_open(nearest, &earlier);
    planet_status status = answer_build_edits(order->world, order->recipe, earlier.edits, shared,
                                              order->scratch, runner, out);
    cache_release(nearest);
    return status;
}

planet_status worlds_build(cache *worlds, cache_entry *entry, const world_order *order,
                           const planet_runner *builder) {
    const planet_runner runner = {parallel_for, is_unwanted,
                                  &(build){entry, builder, order->worker}};
    built_world *built = calloc(1, sizeof *built);
    if (!built) {
        cache_finish(entry, NULL, 0, false);
        return PLANET_NO_MEMORY;
    }
    answer_ground *made = &built->made;
    built->head.free = free_built;
    planet_status status = built->status =
        order->world ? build_edits(worlds, order, &runner, &made->edits)
                     : answer_build_world(order->recipe, order->isa, &runner, &made->world);
    cache_finish(entry, built,
                 made->world   ? planet_world_bytes(made->world)
                 : made->edits ? planet_edits_bytes(made->edits)
                               : 0,
                 status == PLANET_OK);
    return status;
}

planet_status worlds_open(const cache_entry *entry, answer_ground *out) {
    const built_world *built = entry ? cache_value(entry) : NULL;
    if (built && built->made.world)
        out->world = built->made.world;
    if (built && built->made.edits)
        out->edits = built->made.edits;
    return built ? built->status : PLANET_NO_MEMORY;
}
