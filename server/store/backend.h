/* What a folder and a database each do for a store: they keep named objects. */
#ifndef SERVER_STORE_BACKEND_H
#define SERVER_STORE_BACKEND_H

#include "api/recipe/saved.h"

#define USAGE_UNKNOWN UINT64_MAX

/* Whoever fails fills in `why`. Its detail is for the operator, and never holds a password. */
typedef struct store_backend {
    /* One thread's session; NULL on failure. Closing it gives up the lock. */
    void *(*open)(const char *address, problem *why);
    void (*close)(void *session);
    /* An object that is not there leaves content.data NULL. */
    bool (*get)(void *session, stored_object *out, problem *why);
    /* Calls `found` for every object. */
    bool (*list)(void *session, void (*found)(void *data, const object_name *name, uint64_t size),
                 void *data, problem *why);
    /* Shuts out other writers, in any process. *usage is what the last of them committed. */
    bool (*lock)(void *session, uint64_t *usage, problem *why);
    /* Adds or replaces an object, whole or not at all. */
    bool (*put)(void *session, const stored_object *object, problem *why);
    /* After this, all that is in the store survives a loss of power. */
    bool (*commit)(void *session, uint64_t usage, problem *why);
} store_backend;

extern const store_backend folder_backend, postgres_backend;

/* Seconds to wait for a silent database, or for another writer. */
enum { STORE_READ_SECONDS = 4, STORE_WRITE_SECONDS = 20 };

/* Refuses a URL that libpq cannot read, or would misread. It does not connect. */
bool postgres_check_url(const char *url, problem *why);

#endif
