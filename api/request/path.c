#include "api/request/path.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "api/base/words.h"
#include "api/request/ids.h"
#include "api/request/input.h"
#include "api/request/route.h"

enum { PATH_SIZE_MAX = ID_MAX + 256 };

/* The table's ranges are those of the deepest level, so these are given their own. */
static bool read_address(const char *name, raw_value raw, arguments *into) {
    if (arguments_add(into, name, raw))
        return true;
    param_id id = route_param_named(into->request->route, name);
    int level = (int)into->values[PARAM_LEVEL];
    char advice[96] = "It must be below 8 x 4^depth: from 0 to 127 at the default depth.";
    if (id == PARAM_X || id == PARAM_Y)
        snprintf(advice, sizeof advice, "At level %d it must be from 0 to %d.", level,
                 (1 << level) - 1);
    if (id == PARAM_X || id == PARAM_Y || id == PARAM_INDEX)
        value_refuse(&params[id].spec, name, raw, advice, into->why);
    into->why->status = STATUS_NOT_FOUND;
    return false;
}

/* Walks a path along a pattern such as maps/{layer}.png. With `into`, also reads the values. */
static bool match(const char *pattern, const char *path, arguments *into) {
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != tolower((unsigned char)*path++))
                return false;
            continue;
        }
        size_t name_size = strcspn(++pattern, "}"), size = strcspn(path, "/.");
        char name[32], value[64];
        if (size == 0 || size >= sizeof value)
            return false;
        if (into) {
            snprintf(name, sizeof name, "%.*s", (int)name_size, pattern);
            snprintf(value, sizeof value, "%.*s", (int)size, path);
            if (raw_is_blank((raw_value){.text = value}))
                value[0] = '?';
            if (!read_address(name, (raw_value){.text = value}, into))
                return false;
        }
        pattern += name_size + 1;
        path += size;
    }
    return *path == 0 || strcmp(path, "/") == 0;
}

int path_edition(const char *path) {
    bool named = (path[0] == 'v' || path[0] == 'V') && path[1] >= '1' &&
                 path[1] <= '0' + PLANET_EDITION_LATEST && path[2] == '/';
    return named ? path[1] - '0' : 0;
}

/* `resource` is what follows the path's prefix and id, or NULL if it has no prefix. */
static bool refuse_path(const char *path, const char *resource, const route *table,
                        const arguments *into) {
    int edition = into->path_edition ? into->path_edition : PLANET_EDITION_LATEST;
    const char *patterns[ROUTES_MAX] = {0}, *last_slash = strrchr(path, '/');
    for (size_t i = 0; table[i].pattern; i++)
        patterns[i] = table[i].pattern;
    const char *name = last_slash ? last_slash + 1 : path;
    bool exact = word_find(name, strlen(name), patterns) >= 0;
    char list[800], shown[128];
    word_list(patterns, list, sizeof list);
    hint advice = exact || !*name ? (hint){""} : word_hint(name, patterns);
    if (!resource && (exact || !*name))
        snprintf(advice.text, sizeof advice.text, " It may lack its /v%d/.", edition);
    else if (resource && *resource && !*name)
        advice = (hint){" It must not end in a slash."};
    else if (resource == name && exact)
        advice = (hint){" That is not a planet's, and takes no id."};
    /* An id would leave no room for what is wrong. */
    if (resource && resource > path + strlen("/v2/"))
        snprintf(shown, sizeof shown, "/v%d/p/ID/%s", edition, excerpt_of(resource).text);
    else
        snprintf(shown, sizeof shown, "%s", excerpt_of(path).text);
    return refuse(
        into->why, STATUS_NOT_FOUND, NULL,
        "There is nothing at \"%s\".%s Under /v%d/, or for a planet /v%d/p/ID/, ask for %s.", shown,
        advice.text, edition, edition, list);
}

/* A base URL that ends in a slash, joined to a path that starts with one, leaves two. */
static void squeeze_slashes(char *path) {
    char *to = path;
    for (const char *from = path; *from; from++)
        if (*from != '/' || from[1] != '/')
            *to++ = *from;
    *to = 0;
}

bool path_read(const char *encoded, size_t size, const route *table, arguments *into,
               bool *has_id) {
    char path[PATH_SIZE_MAX + 1];
    if (size > PATH_SIZE_MAX)
        return refuse(
            into->why, STATUS_URI_TOO_LONG, NULL,
            "The path has %zu characters; an id has at most %d. POST a recipe that is longer.",
            size, ID_MAX);
    size = percent_decode(encoded, size, false, path);
    if (strlen(path) != size)
        return refuse(into->why, STATUS_BAD_REQUEST, NULL,
                      "NUL characters (%%00) are not allowed in the path.");
    squeeze_slashes(path);
    into->path_edition = *path == '/' ? path_edition(path + 1) : 0;
    if (!into->path_edition)
        return refuse_path(path, NULL, table, into);
    *has_id = strncasecmp(path + 4, "p/", 2) == 0;
    const char *id = path + 6, *resource = path + 4;
    size_t id_size = *has_id ? strcspn(id, "/") : 0;
    if (*has_id)
        resource = id + id_size + (id[id_size] == '/');
    for (size_t i = 0; table[i].pattern; i++) {
        /* A last slash would misdirect relative links. */
        if (!match(table[i].pattern, resource, NULL) || (table[i].fieldless && *has_id) ||
            (table[i].links_relatively && path[strlen(path) - 1] == '/'))
            continue;
        into->request->route = &table[i];
        if (!match(table[i].pattern, resource, into))
            return false;
        if (table[i].saves && !into->posted)
            return refuse(into->why, STATUS_METHOD_NOT_ALLOWED, NULL,
                          "POST a recipe here to save it. To get one back, ask for "
                          "/v2/p/ID/recipe.json.");
        return !*has_id || request_read_id(into->request, 0, id, id_size, &into->reader);
    }
    return refuse_path(path, resource, table, into);
}
