#include "server/http/access_log.h"

#include <netdb.h>
#include <string.h>
#include <time.h>

enum { LOGGED_TARGET_MAX = 2000 };

/* Percent-encodes all but plain ASCII, so that nothing can end the line or steer a terminal. */
static void add_escaped(text *out, const char *typed, size_t limit) {
    text_add(out, "");
    for (const unsigned char *at = (const unsigned char *)typed; *at && limit-- > 0; at++)
        if (*at > ' ' && *at < 0x7F && *at != '"' && *at != '\\')
            text_add_byte(out, *at);
        else
            text_printf(out, "%%%02X", *at);
}

bool access_log_write(spool *log, const responder *answered, const char *method, const char *target,
                      double seconds) {
    char client[NI_MAXHOST] = "-", when[32];
    const struct sockaddr *address =
        MHD_get_connection_info(answered->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    getnameinfo(address,
                address->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6)
                                               : sizeof(struct sockaddr_in),
                client, sizeof client, NULL, 0, NI_NUMERICHOST);
    struct tm utc;
    strftime(when, sizeof when, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &utc));

    bool json = answered->settings->log == LOG_JSON;
    text line = {0};
    text_printf(&line,
                json ? "{\"time\":\"%s\",\"id\":\"%s\",\"client\":\"%s\",\"method\":\""
                     : "%s %s %s ",
                when, answered->request_id, client);
    add_escaped(&line, method, 16);
    text_add(&line, json ? "\",\"target\":\"" : " \"");
    add_escaped(&line, target, LOGGED_TARGET_MAX);
    text_printf(&line,
                json ? "\",\"status\":%d,\"bytes\":%zu,\"ms\":%.2f,\"cache\":\"%s\"}\n"
                     : "\" %d %zu %.2fms %s\n",
                answered->status, answered->bytes, 1e3 * seconds,
                answered->cache ? answered->cache : "-");
    bool kept = !line.failed && spool_add(log, line.data, line.size);
    text_free(&line);
    return kept;
}
