/* Why a request failed, and its RFC 9457 document. */
#ifndef API_BASE_PROBLEM_H
#define API_BASE_PROBLEM_H

#include "api/base/text.h"

enum {
    STATUS_DEFERRED = 1, /* never sent: the request is too heavy to be read on this thread */
    STATUS_OK = 200,
    STATUS_BAD_REQUEST = 400,
    STATUS_NOT_FOUND = 404,
    STATUS_METHOD_NOT_ALLOWED = 405,
    STATUS_PRECONDITION_FAILED = 412,
    STATUS_TOO_LARGE = 413,
    STATUS_URI_TOO_LONG = 414,
    STATUS_UNSUPPORTED_MEDIA = 415,
    STATUS_BAD_RANGE = 416,
    STATUS_OVER_LIMIT = 422,
    STATUS_CLIENT_LEFT = 499, /* only in logs and metrics, as in nginx */
    STATUS_SERVER_ERROR = 500,
    STATUS_NOT_IMPLEMENTED = 501,
    STATUS_UNAVAILABLE = 503,
    STATUS_STORAGE_FULL = 507
};

typedef struct problem {
    int status;
    char parameter[96]; /* empty when no one parameter is to blame */
    char detail[1024];
} problem;

/* Returns false, so that a check can end with `return refuse(...)`. `parameter` may be NULL. */
bool refuse(problem *out, int status, const char *parameter, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool refuse_no_memory(problem *out);

/* The start of a user's text, on one line, for quoting in a message. */
typedef struct excerpt {
    char text[72];
} excerpt;

excerpt excerpt_of(const char *users_text);

void problem_write(const problem *self, text *out);

#endif
