#include "server/http/headers.h"

#include <string.h>
#include <strings.h>

static enum MHD_Result add_encodings(void *list, enum MHD_ValueKind kind, const char *name,
                                     const char *value) {
    (void)kind;
    if (strcasecmp(name, "Accept-Encoding") == 0) {
        text_add(list, value);
        text_add_byte(list, ',');
    }
    return MHD_YES;
}

encoding headers_choose_encoding(struct MHD_Connection *connection) {
    text list = {0};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, add_encodings, &list);
    encoding chosen = encoding_choose(list.failed ? NULL : list.data);
    text_free(&list);
    return chosen;
}

static bool lists_tag(const char *list, const char *etag, bool strongly) {
    const char *quoted = strchr(etag, '"'), *found = strstr(list, quoted);
    while (strongly && found && found > list && found[-1] == '/')
        found = strstr(found + 1, quoted);
    return list[strspn(list, " \t")] == '*' || (found && (!strongly || quoted == etag));
}

typedef struct tag_search {
    const char *etag;
    bool must_match, matches, is_known;
} tag_search;

static enum MHD_Result find_tag(void *search, enum MHD_ValueKind kind, const char *name,
                                const char *value) {
    (void)kind;
    tag_search *self = search;
    if (strcasecmp(name, "If-Match") == 0) {
        self->must_match = true;
        self->matches |= lists_tag(value, self->etag, true);
    } else if (strcasecmp(name, "If-None-Match") == 0) {
        self->is_known |= lists_tag(value, self->etag, false);
    }
    return MHD_YES;
}

precondition headers_check_tag(struct MHD_Connection *connection, const char *etag) {
    tag_search search = {.etag = etag};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, find_tag, &search);
    return search.must_match && !search.matches ? PRECONDITION_FAILS
           : search.is_known                    ? PRECONDITION_UNCHANGED
                                                : PRECONDITION_HOLDS;
}
