/* A store in PostgreSQL: a row for each object. Recipes are read once and then cached, so each
 * session has a connection of its own, and none outlives a restart of the database. */
#include <inttypes.h>
#include <libpq-fe.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/backend.h"

#define UNDEFINED_TABLE "42P01"
#define DISK_FULL "53100"

/* The lock's number is "planetd" in ASCII. A writer that hangs loses it. The tables are made only
 * if they are missing, since that needs a privilege. */
static const char begin_writing[] =
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    "SET LOCAL idle_in_transaction_session_timeout = '15s';"
    "SELECT set_config('synchronous_commit', 'on', true)"
    "  WHERE current_setting('synchronous_commit') = 'off';"
    "SELECT pg_advisory_xact_lock(x'706c616e657464'::bigint);"
    "DO $$ BEGIN"
    "  IF to_regclass('planetd_objects') IS NULL THEN"
    "    CREATE TABLE IF NOT EXISTS planetd_objects (name text PRIMARY KEY, content bytea NOT "
    "NULL);"
    "  END IF;"
    "  IF to_regclass('planetd_usage') IS NULL THEN"
    "    CREATE TABLE IF NOT EXISTS planetd_usage (bytes bigint NOT NULL);"
    "  END IF;"
    "END $$;"
    "SELECT bytes FROM planetd_usage";

bool postgres_check_url(const char *url, problem *why) {
    /* libpq would take part of such a password for the host, and then quote it in its errors. */
    const char *authority = strstr(url, "://") + 3, *at = strrchr(authority, '@');
    bool is_clear = !at || at == authority + strcspn(authority, "@/");
    PQconninfoOption *options = is_clear ? PQconninfoParse(url, NULL) : NULL;
    bool valid = options;
    for (const PQconninfoOption *each = options; each && each->keyword; each++)
        if (each->val && strcmp(each->keyword, "port") == 0)
            valid = !each->val[strspn(each->val, "0123456789,")];
    PQconninfoFree(options);
    return valid || refuse(why, STATUS_BAD_REQUEST, NULL,
                           "--store: the URL is not of the form "
                           "postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE. In a "
                           "password, write @ as %%40, / as %%2F and %% as %%25.");
}

static bool has_state(const PGresult *result, const char *state) {
    const char *found = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    return found && strcmp(found, state) == 0;
}

/* `result` may be NULL. */
static bool fail(const PGconn *link, const PGresult *result, problem *why) {
    const char *cause = result ? PQresultErrorMessage(result) : PQerrorMessage(link);
    cause = *cause ? cause : "it does not answer";
    return refuse(why, has_state(result, DISK_FULL) ? STATUS_STORAGE_FULL : STATUS_UNAVAILABLE,
                  NULL, "PostgreSQL: %.*s", (int)strcspn(cause, "\n"), cause);
}

static void ignore_notice(void *context, const char *message) {
    (void)context;
    (void)message;
}

static void *open_link(const char *url, problem *why) {
    /* The URL comes last, so that it may set the others. */
    static const char *const names[] = {"connect_timeout", "application_name", "dbname", NULL};
    PGconn *link = PQconnectdbParams(names, (const char *[]){"3", "planetd", url}, true);
    if (PQstatus(link) == CONNECTION_OK && PQsetnonblocking(link, true) == 0) {
        PQsetNoticeProcessor(link, ignore_notice, NULL);
        return link;
    }
    fail(link, NULL, why);
    PQfinish(link);
    return NULL;
}

static void close_link(void *link) {
    PQfinish(link);
}

/* libpq's blocking calls would wait for ever on a server that has hung. */
static bool wait_for_result(PGconn *link, int seconds) {
    for (;;) {
        int unsent = PQflush(link);
        if (unsent < 0)
            return false;
        if (!PQisBusy(link))
            return true;
        struct pollfd socket = {PQsocket(link), (short)(POLLIN | (unsent ? POLLOUT : 0)), 0};
        if (poll(&socket, 1, 1000 * seconds) == 0 || !PQconsumeInput(link))
            return false;
    }
}

/* The last result of what has been sent, which is the error if there was one. NULL if the
 * connection failed. */
static PGresult *collect(PGconn *link, bool sent, int seconds) {
    PGresult *last = NULL;
    while (sent && wait_for_result(link, seconds)) {
        PGresult *next = PQgetResult(link);
        if (!next)
            return last;
        PQclear(last);
        last = next;
    }
    PQclear(last);
    return NULL;
}

/* Takes over the result. */
static bool conclude(const PGconn *link, PGresult *result, problem *why) {
    bool succeeded = PQresultStatus(result) == PGRES_COMMAND_OK ||
                     PQresultStatus(result) == PGRES_TUPLES_OK || fail(link, result, why);
    PQclear(result);
    return succeeded;
}

static bool get(void *link, stored_object *out, problem *why) {
    PGresult *result =
        collect(link,
                PQsendQueryParams(link, "SELECT content FROM planetd_objects WHERE name = $1", 1,
                                  NULL, (const char *[]){out->name.text}, NULL, NULL, true),
                STORE_READ_SECONDS);
    if (has_state(result, UNDEFINED_TABLE)) {
        PQclear(result);
        return true;
    }
    if (PQntuples(result) > 0)
        text_add_bytes(&out->content, PQgetvalue(result, 0, 0), (size_t)PQgetlength(result, 0, 0));
    return conclude(link, result, why) && (!out->content.failed || refuse_no_memory(why));
}

static bool list(void *link, void (*found)(void *data, const object_name *name, uint64_t size),
                 void *data, problem *why) {
    PGresult *result =
        collect(link, PQsendQuery(link, "SELECT name, octet_length(content) FROM planetd_objects"),
                STORE_WRITE_SECONDS);
    for (int row = 0; row < PQntuples(result); row++) {
        object_name name;
        if (object_name_read(PQgetvalue(result, row, 0), (size_t)PQgetlength(result, row, 0),
                             &name))
            found(data, &name, strtoull(PQgetvalue(result, row, 1), NULL, 10));
    }
    return conclude(link, result, why);
}

static bool lock(void *link, uint64_t *usage, problem *why) {
    PGresult *result = collect(link, PQsendQuery(link, begin_writing), STORE_WRITE_SECONDS);
    *usage = PQntuples(result) == 1 ? strtoull(PQgetvalue(result, 0, 0), NULL, 10) : USAGE_UNKNOWN;
    return conclude(link, result, why);
}

static bool put(void *link, const stored_object *object, problem *why) {
    bool sent =
        PQsendQueryParams(link,
                          "INSERT INTO planetd_objects VALUES ($1, $2)"
                          "  ON CONFLICT (name) DO UPDATE SET content = excluded.content",
                          2, NULL, (const char *[]){object->name.text, object->content.data},
                          (int[]){0, (int)object->content.size}, (int[]){false, true}, false);
    return conclude(link, collect(link, sent, STORE_WRITE_SECONDS), why);
}

static bool commit(void *link, uint64_t usage, problem *why) {
    char script[128];
    snprintf(script, sizeof script,
             "DELETE FROM planetd_usage; INSERT INTO planetd_usage VALUES (%" PRIu64 "); COMMIT",
             usage);
    return conclude(link, collect(link, PQsendQuery(link, script), STORE_WRITE_SECONDS), why);
}

const store_backend postgres_backend = {open_link, close_link, get, list, lock, put, commit};
