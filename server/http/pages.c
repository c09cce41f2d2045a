#include "server/http/pages.h"

#include <string.h>

#include "api/base/words.h"

#define PLAIN_TEXT "text/plain; charset=utf-8"

static enum MHD_Result health(const http_front *front, responder *to) {
    (void)front;
    text content = {0};
    text_add(&content, "ok\n");
    return respond_text(to, STATUS_OK, PLAIN_TEXT, &content);
}

static enum MHD_Result readiness(const http_front *front, responder *to) {
    problem why;
    if (!front->stopping)
        return health(front, to);
    refuse_failure(FAILURE_STOPPING, &why);
    return respond_problem(to, &why);
}

static enum MHD_Result counters(const http_front *front, responder *to) {
    text content = {0};
    service_write_metrics(front->service, &content);
    metrics_write_gauge("planetd_connections", "Open connections.", (double)front->connections,
                        &content);
    return respond_text(to, STATUS_OK, "text/plain; version=0.0.4; charset=utf-8", &content);
}

static enum MHD_Result home(const http_front *front, responder *to) {
    return respond_asset(to, &front->assets[ASSET_HOME]);
}

static enum MHD_Result script(const http_front *front, responder *to) {
    return respond_asset(to, &front->assets[ASSET_SCRIPT]);
}

static enum MHD_Result style(const http_front *front, responder *to) {
    return respond_asset(to, &front->assets[ASSET_STYLE]);
}

static enum MHD_Result openapi(const http_front *front, responder *to) {
    return respond_asset(to, &front->assets[ASSET_OPENAPI]);
}

page_handler page_for(const char *target) {
    static const struct {
        const char *name;
        page_handler handler;
    } pages[] = {{"", home},
                 {"index.html", home},
                 {"studio.js", script},
                 {"studio.css", style},
                 {"healthz", health},
                 {"readyz", readiness},
                 {"metrics", counters},
                 {"openapi.json", openapi}};
    const char *name = target + strspn(target, "/");
    size_t size = strcspn(name, "?");
    size -= size > 0 && name[size - 1] == '/';
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        if (strlen(pages[i].name) == size && word_matches(name, size, pages[i].name))
            return pages[i].handler;
    return NULL;
}
