/* Adds one store's recipes to another: for backups, and for moving to PostgreSQL. */
#include <stdio.h>

#include "server/commands/commands.h"
#include "server/store/store.h"

/* A recipe that is damaged is reported, and the rest are still copied. */
static bool copy_all(store *from, store *to, problem *why) {
    text list = {0};
    bool going = store_list(from, &list, why);
    const object_name *ids = (const void *)list.data;
    size_t count = list.size / sizeof *ids, damaged = 0;
    for (size_t i = 0; going && i < count; i++) {
        stored_recipe recipe = {0};
        going = store_load(from, &ids[i], &recipe, why) && store_save(to, &recipe, why);
        stored_recipe_release(&recipe);
        if (!going && why->status == STATUS_SERVER_ERROR) {
            fprintf(stderr, "planetd: %s\n", why->detail);
            damaged++;
            going = true;
        }
    }
    text_free(&list);
    if (going)
        printf("Copied %zu of %zu recipes.\n", count - damaged, count);
    return going && (damaged == 0 ||
                     refuse(why, STATUS_SERVER_ERROR, NULL, "%zu could not be read.", damaged));
}

bool command_copy(const command_line *line, problem *why) {
    const settings *chosen = &line->settings;
    if (!line->target || !settings_has_store(chosen))
        return refuse(why, STATUS_BAD_REQUEST, NULL,
                      "copy needs two stores, as in: planetd copy /var/lib/planetd --store "
                      "postgresql://planetd@db/planetd");
    if (!store_check_address(line->target, why))
        return false;
    store *from = store_create(line->target, 0),
          *to = store_create(chosen->store, (uint64_t)chosen->store_mb << 20);
    bool copied = from && to ? copy_all(from, to, why) : refuse_no_memory(why);
    store_free(from);
    store_free(to);
    return copied;
}
