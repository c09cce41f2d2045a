#include "server/store/store.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/file.h"
#include "server/store/backend.h"

/* An object is charged for whole blocks, wherever it is kept. */
enum { BLOCK_BYTES = 4096 };

/* After a failure that took this long, calls fail at once for as long, so that a queue of them
 * does not wait for each in turn. */
#define SLOW_FAILURE_SECONDS 1.0

#define LOG_SECONDS 5.0

struct store {
    const store_backend *backend;
    const char *address;
    uint64_t capacity;
    atomic_bool counted; /* by this process: objects may have been restored while it was down */
    _Atomic double shunned_until, quiet_until;
};

static bool is_database(const char *address) {
    return strncmp(address, "postgresql://", 13) == 0 || strncmp(address, "postgres://", 11) == 0;
}

bool store_check_address(const char *address, problem *why) {
    if (is_database(address))
        return postgres_check_url(address, why);
    const char *colon = strchr(address, ':');
    bool may_be_secret =
        strstr(address, ":/") || strcasestr(address, "password=") || (colon && strchr(colon, '@'));
    return !may_be_secret ||
           refuse(why, STATUS_BAD_REQUEST, NULL,
                  "--store: give a folder, or a URL that starts with postgresql://.");
}

store *store_create(const char *address, uint64_t capacity) {
    store *self = calloc(1, sizeof *self);
    if (self) {
        self->backend = is_database(address) ? &postgres_backend : &folder_backend;
        self->address = address;
        self->capacity = capacity;
    }
    return self;
}

void store_free(store *self) {
    free(self);
}

bool store_prepare(store *self, problem *why) {
    return is_database(self->address) || folder_make(self->address) ||
           refuse(why, STATUS_BAD_REQUEST, NULL, "--store: cannot use %s: %s.", self->address,
                  strerror(errno));
}

/* One call's use of the backend. */
typedef struct visit {
    store *owner;
    const store_backend *backend;
    void *session;
    double start;
    problem fault; /* the backend's */
} visit;

static bool arrive(store *self, visit *out) {
    *out = (visit){self, self->backend, .start = clock_now()};
    if (out->start < self->shunned_until)
        out->fault.status = STATUS_UNAVAILABLE;
    else
        out->session = self->backend->open(self->address, &out->fault);
    return out->session;
}

/* Puts a fault of the backend into words for a client. Returns `succeeded`. */
static bool leave(visit *self, bool succeeded, problem *why) {
    if (self->session)
        self->backend->close(self->session);
    if (!self->fault.status)
        return succeeded;
    double now = clock_now();
    if (now - self->start > SLOW_FAILURE_SECONDS)
        self->owner->shunned_until = now + SLOW_FAILURE_SECONDS;
    if (*self->fault.detail && now > self->owner->quiet_until) {
        self->owner->quiet_until = now + LOG_SECONDS;
        fprintf(stderr, "planetd: --store: %s\n", self->fault.detail);
    }
    return refuse(why, self->fault.status, NULL,
                  self->fault.status == STATUS_STORAGE_FULL
                      ? "The store's disk is full, so this was not saved. What has been saved is "
                        "still served."
                      : "The store of saved recipes cannot be used just now, and the server's log "
                        "says why. Try again shortly.");
}

static bool load(visit *self, stored_recipe *out, problem *why) {
    const object_name *id = &out->recipe.name;
    if (!self->backend->get(self->session, &out->recipe, &self->fault))
        return false;
    if (!out->recipe.content.data)
        return refuse(why, STATUS_NOT_FOUND, "id",
                      "No recipe has been saved as %s in this server's store.", id->text);
    if (!object_is_intact(&out->recipe))
        return refuse_damaged(id, "it does not match its hash", why);
    if (!stored_recipe_list_images(out, why))
        return false;
    for (stored_object *image = out->images; image < out->images + out->image_count; image++) {
        if (!self->backend->get(self->session, image, &self->fault))
            return false;
        if (!image->content.data)
            return refuse_damaged(id, "one of its images is missing", why);
        if (!object_is_intact(image))
            return refuse_damaged(id, "one of its images does not match its hash", why);
    }
    return true;
}

bool store_load(store *self, const object_name *id, stored_recipe *out, problem *why) {
    visit call;
    out->recipe.name = *id;
    return leave(&call, arrive(self, &call) && load(&call, out, why), why);
}

static uint64_t charge_for(uint64_t size) {
    return (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
}

static void add_charge(void *usage, const object_name *name, uint64_t size) {
    (void)name;
    *(uint64_t *)usage += charge_for(size);
}

/* The recipe comes last, so that it is never there without its images. */
static const stored_object *object_numbered(const stored_recipe *recipe, size_t number) {
    return number < recipe->image_count ? &recipe->images[number] : &recipe->recipe;
}

/* Marks the objects that must be written, and adds up the room that they need. */
static bool survey(visit *self, const stored_recipe *recipe, bool *lacking, uint64_t *needed) {
    bool read = true;
    for (size_t i = 0; read && i <= recipe->image_count; i++) {
        const text *wanted = &object_numbered(recipe, i)->content;
        stored_object kept = {object_numbered(recipe, i)->name, {0}};
        read = self->backend->get(self->session, &kept, &self->fault);
        lacking[i] = !kept.content.data || kept.content.size != wanted->size ||
                     memcmp(kept.content.data, wanted->data, wanted->size) != 0;
        if (kept.content.size < wanted->size)
            *needed += charge_for(wanted->size) - charge_for(kept.content.size);
        text_free(&kept.content);
    }
    return read;
}

static bool save(visit *self, const stored_recipe *recipe, bool *lacking, problem *why) {
    const store_backend *backend = self->backend;
    uint64_t capacity = self->owner->capacity, usage, needed = 0;
    if (!backend->lock(self->session, &usage, &self->fault) ||
        !survey(self, recipe, lacking, &needed))
        return false;
    /* Counting again before a refusal finds the room that an operator has made. */
    if (!self->owner->counted || usage == USAGE_UNKNOWN || usage + needed > capacity) {
        usage = 0;
        if (!backend->list(self->session, add_charge, &usage, &self->fault))
            return false;
    }
    if (needed > 0 && usage + needed > capacity)
        return refuse(why, STATUS_STORAGE_FULL, NULL,
                      "The store is full: this needs %.0f KB, and %.0f KB of its %.0f MB are free "
                      "(--store-mb). What has been saved is still served.",
                      (double)needed / 0x1p10,
                      usage < capacity ? (double)(capacity - usage) / 0x1p10 : 0,
                      (double)capacity / 0x1p20);
    for (size_t i = 0; i <= recipe->image_count; i++)
        if (lacking[i] && !backend->put(self->session, object_numbered(recipe, i), &self->fault))
            return false;
    if (!backend->commit(self->session, usage + needed, &self->fault))
        return false;
    self->owner->counted = true;
    return true;
}

bool store_save(store *self, const stored_recipe *recipe, problem *why) {
    bool *lacking = calloc(recipe->image_count + 1, sizeof *lacking);
    if (!lacking)
        return refuse_no_memory(why);
    visit call;
    bool saved = leave(&call, arrive(self, &call) && save(&call, recipe, lacking, why), why);
    free(lacking);
    return saved;
}

static void add_id(void *ids, const object_name *name, uint64_t size) {
    (void)size;
    if (id_is_saved(name->text, 1))
        text_add_bytes(ids, name, sizeof *name);
}

bool store_list(store *self, text *ids, problem *why) {
    visit call;
    return leave(&call,
                 arrive(self, &call) && self->backend->list(call.session, add_id, ids, &call.fault),
                 why) &&
           (!ids->failed || refuse_no_memory(why));
}
