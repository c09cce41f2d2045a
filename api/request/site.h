/* Where clients reach the service, for the few formats whose links must be absolute. */
#ifndef API_REQUEST_SITE_H
#define API_REQUEST_SITE_H

#include "api/base/problem.h"

/* All are borrowed, and any may be NULL. */
typedef struct site_address {
    const char *url;    /* the operator's, which wins */
    const char *host;   /* the client's Host header */
    const char *prefix; /* the path that the request had before its /vN/ */
} site_address;

/* Whether it is http or https, a host, and perhaps a path. */
bool site_url_is_valid(const char *url);

/* Refuses a site whose address cannot be written. */
bool site_check(const site_address *self, problem *why);

/* With no slash at the end. */
void site_write(const site_address *self, text *out);

#endif
