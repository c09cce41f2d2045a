/* What reading a recipe's lists needs, from JSON or from an id. */
#ifndef API_RECIPE_READER_H
#define API_RECIPE_READER_H

#include "api/base/room.h"
#include "api/params/value.h"

/* All of a recipe's images together. */
enum { RECIPE_PIXELS_MAX = 8192 * 4096 };

/* Of one JSON object. Only arrays are sized by it: ids have room for any number. */
enum { MEMBERS_MAX = 96 };

typedef struct recipe_reader {
    problem *why;
    int edition;       /* the recipe's */
    bool too_new;      /* is why it refused */
    bool quick;        /* refuses with STATUS_DEFERRED where it would have to decode an image */
    bool of_sketch;    /* the image that is being read */
    parsing_room room; /* for decoding */
    size_t pixels;     /* decoded so far */
    /* For a saved recipe: an image's file, or NULL. */
    const text *(*find_file)(const void *files, const uint8_t *digest);
    const void *files;
} recipe_reader;

/* A place in the JSON, such as layers[2].mask.from. */
typedef struct json_path {
    char text[96];
} json_path;

json_path path_member(const char *parent, const char *name);
json_path path_element(const char *parent, size_t index);

/* Refuses a member of `parent`, or its keyword, that is newer than the recipe's edition. `parent`
 * is NULL for a parameter. */
bool reader_admits(recipe_reader *self, const char *parent, const value_spec *spec, double value);

/* Refuses with a 400 that starts with the path. */
bool refuse_at_path(problem *why, const char *path, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Matches an object's members to `names`, which ends with NULL and skips empty names. Refuses
 * unknown and repeated ones. found[i] is NULL where a member is absent or blank. */
bool read_members(const cJSON *object, const char *path, const char *const *names,
                  const cJSON **found, problem *why);

/* The elements of a list that has at most `limit`. A lone object counts as a list of one. */
bool read_list(const cJSON *list, const char *path, size_t limit, const cJSON **first,
               size_t *count, problem *why);

#endif
