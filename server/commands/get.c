/* Answers one request into a file, through the same service as the daemon. */
#include <errno.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "api/documents/openapi.h"
#include "api/request/path.h"
#include "server/base/clock.h"
#include "server/base/file.h"
#include "server/commands/commands.h"
#include "server/service/service.h"

typedef struct errand {
    ticket ticket;
    sem_t finished;
} errand;

static void wake(ticket *finished) {
    sem_post(&OWNER_OF(finished, errand, ticket)->finished);
}

/* On a terminal, shows the time so far and how far the current step has got. */
static void wait_for(errand *self) {
    bool shown = false;
    for (double start = clock_now();;) {
        struct timespec wake_at;
        clock_gettime(CLOCK_REALTIME, &wake_at);
        wake_at.tv_sec += (wake_at.tv_nsec + 100000000) / 1000000000;
        wake_at.tv_nsec = (wake_at.tv_nsec + 100000000) % 1000000000;
        if (sem_timedwait(&self->finished, &wake_at) == 0)
            break;
        double progress = pool_measure(self->ticket.service->workers).progress;
        if (!isatty(STDERR_FILENO))
            continue;
        int filled = progress < 0 ? 20 : (int)(20 * progress);
        fprintf(stderr, "\rGenerating [%-20.*s] %.1f s", filled, "####################",
                clock_now() - start);
        shown = true;
    }
    if (shown)
        fputs("\r\033[K", stderr);
}

static bool save(const body *content, const char *media_type, const char *output, problem *why) {
    if (!output && isatty(STDOUT_FILENO) && !strstr(media_type, "json"))
        return refuse(why, STATUS_BAD_REQUEST, NULL, "This is not for a terminal: give -o FILE.");
    return file_write(output ? output : "-", content) ||
           refuse(why, STATUS_SERVER_ERROR, NULL, "Cannot write %s: %s.",
                  output ? output : "the output", strerror(errno));
}

static bool fetch(service *planets, const request_source *source, const char *output,
                  problem *why) {
    errand self = {.ticket = {.service = planets, .source = *source, .done = wake}};
    sem_init(&self.finished, 0, 0);
    if (!ticket_try(&self.ticket)) {
        ticket_submit(&self.ticket);
        wait_for(&self);
    }
    *why = self.ticket.why;
    const reply *made = self.ticket.answer ? cache_value(self.ticket.answer) : NULL;
    bool saved = made && save(&made->content, made->media_type, output, why);
    /* A window's heights mean nothing without it. */
    if (saved && self.ticket.request.options.projection == PLANET_PROJECTION_LOCAL &&
        *reply_height_range(made).text)
        fprintf(stderr, "Planet-Height-Range: %s\n", reply_height_range(made).text);
    ticket_release(&self.ticket);
    return saved;
}

/* Takes a whole URL, or a resource without its prefix, which is then /v1/. */
static void write_target(const char *typed, text *out) {
    const char *scheme = strstr(typed, "://");
    if (scheme && scheme < typed + strcspn(typed, "?"))
        typed = scheme + 3 + strcspn(scheme + 3, "/");
    typed += strspn(typed, "/");
    text_printf(out, "%s%s", path_edition(typed) ? "/" : "/v1/", typed);
}

static const char *body_name(const command_line *line) {
    return strcmp(line->body, "-") == 0 ? "Standard input" : line->body;
}

static bool read_body(const command_line *line, text *out, problem *why) {
    int limit = line->settings.limits.max_body_mb;
    if (!file_read(line->body, (size_t)limit << 20, out))
        return refuse(why, STATUS_BAD_REQUEST, NULL, "Cannot read %s: %s.", line->body,
                      strerror(errno));
    return out->size <= (size_t)limit << 20 ||
           refuse(why, STATUS_TOO_LARGE, NULL, "%s is over the limit of %d MB (--max-body-mb).",
                  body_name(line), limit);
}

/* The daemon serves this as a page. False if the target is something else. */
static bool write_document(const char *target, body *out) {
    text document = {0};
    if (strcasecmp(strchr(target + 1, '/'), "/openapi.json") == 0)
        openapi_write(&document);
    body_adopt_text(out, &document);
    return out->size > 0;
}

bool command_get(const command_line *line, problem *why) {
    if (!line->target)
        return refuse(
            why, STATUS_BAD_REQUEST, NULL,
            "get needs a resource, as in: planetd get '/v2/planet.glb?seed=42' -o planet.glb");
    text target = {0}, posted = {0};
    write_target(line->target, &target);
    bool saved = !line->body || read_body(line, &posted, why);
    body document = {0};
    if (saved && !target.failed && write_document(target.data, &document)) {
        saved = save(&document, "application/json", line->output, why);
    } else if (saved) {
        service planets;
        const request_source source = {
            .target = target.data,
            .body = posted.data,
            .body_size = posted.size,
            .body_file = line->body ? body_name(line) : NULL,
            .site = {line->settings.public_url, line->settings.listen, NULL}};
        saved =
            service_start(&planets, &line->settings, why) &&
            (target.failed ? refuse_no_memory(why) : fetch(&planets, &source, line->output, why));
        service_stop(&planets);
    }
    body_free(&document);
    text_free(&target);
    text_free(&posted);
    return saved;
}
