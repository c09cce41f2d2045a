/* Answers one request into a file, through the same service as the daemon. */
#include <errno.h>
#include <semaphore.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "server/base/file.h"
#include "server/commands/commands.h"
#include "server/service/service.h"

typedef struct errand {
    ticket ticket;
    sem_t settled;
} errand;

static void wake(ticket *settled) {
    sem_post(&OWNER_OF(settled, errand, ticket)->settled);
}

static bool fetch(service *planets, const request_source *source, const char *output,
                  problem *why) {
    errand self = {.ticket = {.service = planets, .source = *source, .done = wake}};
    sem_init(&self.settled, 0, 0);
    if (!ticket_try(&self.ticket)) {
        ticket_submit(&self.ticket);
        while (sem_wait(&self.settled) != 0) {
        }
    }
    *why = self.ticket.why;
    const reply *made = self.ticket.answer ? cache_value(self.ticket.answer) : NULL;
    bool saved = false;
    if (made && !output && isatty(STDOUT_FILENO) && !strstr(made->media_type, "json"))
        refuse(why, STATUS_BAD_REQUEST, NULL, "This is not for a terminal: give -o FILE.");
    else if (made)
        saved = file_write(output ? output : "-", &made->content) ||
                refuse(why, STATUS_SERVER_ERROR, NULL, "Cannot write %s: %s.",
                       output ? output : "the output", strerror(errno));
    ticket_release(&self.ticket);
    return saved;
}

/* Takes a whole URL, or a resource without its /v1/. */
static void write_target(const char *typed, text *out) {
    const char *scheme = strstr(typed, "://");
    if (scheme && scheme < typed + strcspn(typed, "?"))
        typed = scheme + 3 + strcspn(scheme + 3, "/");
    typed += strspn(typed, "/");
    text_printf(out, "%s%s", strncasecmp(typed, "v1/", 3) == 0 ? "/" : "/v1/", typed);
}

static bool read_body(const command_line *line, text *out, problem *why) {
    int limit = line->settings.limits.max_body_mb;
    if (!file_read(line->body, (size_t)limit << 20, out))
        return refuse(why, STATUS_BAD_REQUEST, NULL, "Cannot read %s: %s.", line->body,
                      strerror(errno));
    return out->size <= (size_t)limit << 20 ||
           refuse(why, STATUS_TOO_LARGE, NULL, "%s is over the limit of %d MB (--max-body-mb).",
                  line->body, limit);
}

bool command_get(const command_line *line, problem *why) {
    if (!line->target)
        return refuse(
            why, STATUS_BAD_REQUEST, NULL,
            "get needs a resource, as in: planetd get '/v1/planet.glb?seed=42' -o planet.glb");
    text target = {0}, posted = {0};
    write_target(line->target, &target);
    bool saved = !line->body || read_body(line, &posted, why);
    if (saved) {
        service planets;
        const request_source source = {
            .target = target.data, .body = posted.data, .body_size = posted.size};
        saved = service_start(&planets, &line->settings) && !target.failed
                    ? fetch(&planets, &source, line->output, why)
                    : refuse_no_memory(why);
        service_stop(&planets);
    }
    text_free(&target);
    text_free(&posted);
    return saved;
}
