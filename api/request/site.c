#include "api/request/site.h"

#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" DIGITS "-._"

enum { HOST_SIZE_MAX = 255, PORT_DIGITS_MAX = 5 };

/* What follows a name or an address and any port; NULL if the text does not start with one. */
static const char *after_host(const char *at) {
    bool bracketed = *at == '[';
    size_t size = strspn(at + bracketed, bracketed ? DIGITS "abcdefABCDEF:." : NAME_CHARACTERS);
    at += bracketed + size;
    if (size == 0 || size > HOST_SIZE_MAX || (bracketed && *at++ != ']'))
        return NULL;
    if (*at != ':')
        return at;
    size = strspn(++at, DIGITS);
    return size > 0 && size <= PORT_DIGITS_MAX ? at + size : NULL;
}

bool site_url_is_valid(const char *url) {
    const char *path = strncasecmp(url, "http://", 7) == 0    ? after_host(url + 7)
                       : strncasecmp(url, "https://", 8) == 0 ? after_host(url + 8)
                                                              : NULL;
    return path && (!*path || (*path == '/' && !path[strspn(path, NAME_CHARACTERS "/~%+@,=")]));
}

bool site_check(const site_address *self, problem *why) {
    const char *rest = self->host ? after_host(self->host) : NULL;
    if (self->url || (rest && !*rest))
        return true;
    return refuse(why, STATUS_BAD_REQUEST, NULL,
                  "This reply holds absolute URLs, and Host: \"%s\" is not a host and a port. Send "
                  "one that is, or set --public-url.",
                  excerpt_of(self->host ? self->host : "").text);
}

static void add_unslashed(text *out, const char *string) {
    size_t size = strlen(string);
    while (size > 0 && string[size - 1] == '/')
        size--;
    text_add_bytes(out, string, size);
}

void site_write(const site_address *self, text *out) {
    if (self->url) {
        add_unslashed(out, self->url);
        return;
    }
    const char *prefix = self->prefix ? self->prefix + strspn(self->prefix, "/") : "";
    text_printf(out, "http://%s%s", self->host ? self->host : "", *prefix ? "/" : "");
    add_unslashed(out, prefix);
}
