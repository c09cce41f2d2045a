#include "server/service/shelf.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/service/reply.h"
#include "server/service/worlds.h"

/* For reading, and as many for saving. Each may hold a connection to the database. */
enum { CLERKS = 2 };

bool shelf_start(shelf *self, const settings *chosen, cache *opened) {
    *self = (shelf){.opened = opened, .settings = chosen};
    if (!settings_has_store(chosen))
        return true;
    size_t queue = 32 * (size_t)chosen->max_queue;
    self->store = store_create(chosen->store, (uint64_t)chosen->store_mb << 20);
    self->clerks = pool_create(&(pool_limits){CLERKS, {queue, queue}, 0, 0});
    return self->store && self->clerks;
}

void shelf_stop(shelf *self) {
    if (self->clerks)
        pool_join(self->clerks);
    pool_free(self->clerks);
    store_free(self->store);
}

typedef struct opening {
    model head;
    saved_recipe saved;
    problem why; /* its status is 0 unless the recipe could not be read */
    shelf *owner;
    object_name id;
    cache_entry *entry;
    pool_task task;
} opening;

static void free_opening(model *value) {
    saved_recipe_release(&((opening *)value)->saved);
    free(value);
}

static text key_of(const object_name *id) {
    return (text){.data = (char *)id->text, .size = strlen(id->text)};
}

cache_entry *shelf_find(shelf *self, const object_name *id) {
    const text key = key_of(id);
    return cache_find(self->opened, &key);
}

/* A failure is never kept: the id may be saved, or the store come back, a moment later. */
static void conclude(opening *self) {
    cache_finish(self->entry, self, sizeof *self + self->saved.bytes, !self->why.status);
}

static void read_recipe(pool_task *task, bool admitted) {
    opening *self = OWNER_OF(task, opening, task);
    stored_recipe stored = {0};
    if (!admitted)
        refuse_failure(FAILURE_TOO_SLOW, &self->why);
    else if (store_load(self->owner->store, &self->id, &stored, &self->why))
        saved_recipe_open(&self->saved, &stored, &self->why);
    stored_recipe_release(&stored);
    conclude(self);
}

static void start_reading(shelf *self, const object_name *id, cache_entry *entry) {
    opening *made = malloc(sizeof *made);
    if (!made) {
        cache_finish(entry, NULL, 0, false);
        return;
    }
    *made = (opening){
        .head = {free_opening},
        .owner = self,
        .id = *id,
        .entry = entry,
        .task = {read_recipe, LANE_EXPRESS, .deadline = clock_now() + self->settings->job_seconds}};
    if (!pool_submit(self->clerks, &made->task)) {
        refuse_failure(FAILURE_QUEUE_FULL, &made->why);
        conclude(made);
    }
}

void shelf_fetch(shelf *self, const object_name *id, cache_waiter *waiter) {
    const text key = key_of(id);
    cache_entry *entry = NULL;
    cache_outcome outcome = cache_join(self->opened, &key, waiter, &entry);
    if (outcome == CACHE_BUILD)
        start_reading(self, id, entry);
    else if (outcome != CACHE_WAITING)
        waiter->wake(waiter, entry);
}

const saved_recipe *shelf_recipe(const cache_entry *entry, problem *why) {
    const opening *found = entry ? cache_value(entry) : NULL;
    if (!found)
        refuse_no_memory(why);
    else if (found->why.status)
        *why = found->why;
    return found && !found->why.status ? &found->saved : NULL;
}

bool shelf_takes_recipes(const shelf *self, problem *why) {
    if (!self->store)
        return refuse(why, STATUS_NOT_IMPLEMENTED, NULL,
                      "This planetd has nowhere to save. Start it with --store, or PLANETD_STORE, "
                      "set to a folder or a postgresql:// URL. In a container, mount a volume at "
                      "/var/lib/planetd and give that.");
    return self->settings->saving ||
           refuse(why, STATUS_NOT_IMPLEMENTED, NULL,
                  "Saving is turned off here (--saving). What has been saved is still served.");
}

bool shelf_submit_saving(shelf *self, pool_task *task) {
    task->lane = LANE_BULK;
    task->deadline = clock_now() + self->settings->job_seconds;
    return pool_submit(self->clerks, task);
}

bool shelf_save(shelf *self, const planet_recipe *recipe, problem *why) {
    stored_recipe stored = {0};
    bool saved = stored_recipe_write(&stored, recipe) ? store_save(self->store, &stored, why)
                                                      : refuse_no_memory(why);
    stored_recipe_release(&stored);
    return saved;
}
