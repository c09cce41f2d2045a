#include "server/http/pages.h"

#include <string.h>

#include "api/base/version.h"
#include "api/base/words.h"
#include "api/documents/documents.h"
#include "api/routes/route.h"
#include "server/http/respond.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

static enum MHD_Result health(const http_front *front, struct MHD_Connection *connection) {
    (void)front;
    text content = {0};
    text_add(&content, "ok\n");
    return respond_text(connection, STATUS_OK, PLAIN_TEXT, &content);
}

static enum MHD_Result readiness(const http_front *front, struct MHD_Connection *connection) {
    problem why;
    if (!front->stopping)
        return health(front, connection);
    refuse_failure(FAILURE_STOPPING, &why);
    return respond_problem(connection, &why);
}

static enum MHD_Result home(const http_front *front, struct MHD_Connection *connection) {
    (void)front;
    text content = {0};
    text_add(&content, "planetd " PLANETD_VERSION "\n\nTry /v1/preview.png?seed=42\n\n");
    for (size_t i = 0; i < route_count; i++)
        text_printf(&content, "/v1/%-20s %s\n", routes[i].pattern, routes[i].summary);
    return respond_text(connection, STATUS_OK, PLAIN_TEXT, &content);
}

static enum MHD_Result presets(const http_front *front, struct MHD_Connection *connection) {
    (void)front;
    text content = {0};
    presets_write(&content);
    return respond_text(connection, STATUS_OK, "application/json", &content);
}

page_handler page_for(const char *target) {
    static const struct {
        const char *name;
        page_handler handler;
    } pages[] = {{"", home}, {"healthz", health}, {"readyz", readiness}, {"v1/presets", presets}};
    const char *name = target + strspn(target, "/");
    size_t size = strcspn(name, "?");
    size -= size > 0 && name[size - 1] == '/';
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        if (word_matches(name, size, pages[i].name))
            return pages[i].handler;
    return NULL;
}
