/* Structs described by a table of members: reading, writing and packing them. */
#ifndef API_RECIPE_RECORD_H
#define API_RECIPE_RECORD_H

#include "api/params/value.h"
#include "api/recipe/pack.h"
#include "api/recipe/reader.h"

/* Ids store a member by its place in the table: add to the end only. */
typedef struct member {
    unsigned kinds;  /* a bit for each kind of record that has it */
    int decimals;    /* rounds what is read, to keep ids short; 0 for exact */
    value_spec spec; /* VALUE_OTHER members are left to the caller */
} member;

#define EVERY_KIND (~0U)

typedef struct record_type {
    const member *members;
    size_t count;
} record_type;

/* For a table of members, with the number of kinds that its first member chooses from. */
#define RECORD_FITS(members, kinds)                                   \
    _Static_assert(COUNT_OF(members) <= MEMBERS_MAX && (kinds) <= 32, \
                   "raise MEMBERS_MAX, or widen kinds")

/* The members that JSON or an id has set. */
typedef struct record_given {
    bool has[MEMBERS_MAX];
    const cJSON *json[MEMBERS_MAX]; /* only from record_read; NULL where it has none */
} record_given;

/* Reads the first member, which decides the others' defaults. Unless that is `required`, *kind is
 * left alone when it is absent. */
bool record_read_kind(const record_type *type, const cJSON *object, const char *path, bool required,
                      recipe_reader *reader, unsigned *kind);

/* Sets the members that are given, and refuses those newer than the edition. */
bool record_read(const record_type *type, unsigned kind, const cJSON *object, const char *path,
                 recipe_reader *reader, void *out, record_given *given);
bool record_check_edition(const record_type *type, const void *record, const record_given *given,
                          const char *path, recipe_reader *reader);

/* Those that the edition has, as members of an open JSON object. */
void record_write(const record_type *type, unsigned kind, const void *record, int edition,
                  text *out);

/* A bit for each member that differs from `defaults`, then those values. */
void record_pack(const record_type *type, unsigned kind, const void *record, const void *defaults,
                 text *out);

/* `out` starts as the defaults. Call record_check_edition once `given` is complete. */
bool record_unpack(const record_type *type, unsigned kind, unpacker *from, void *out,
                   record_given *given);

/* The value that record_unpack would give the first member, or 0 if it would not set it. */
double record_peek_kind(unpacker from);

#endif
