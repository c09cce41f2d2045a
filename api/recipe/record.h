/* Structs described by a table of members: reading, writing and packing them. */
#ifndef API_RECIPE_RECORD_H
#define API_RECIPE_RECORD_H

#include "api/params/value.h"
#include "api/recipe/pack.h"
#include "api/recipe/reader.h"

enum { MEMBERS_MAX = 48 };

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

/* Sets the members that are given; found[i] is as for read_members. */
bool record_read(const record_type *type, unsigned kind, const cJSON *object, const char *path,
                 void *out, const cJSON *found[MEMBERS_MAX], problem *why);

/* As members of an open JSON object. */
void record_write(const record_type *type, unsigned kind, const void *record, text *out);

/* A bit for each member that differs from `defaults`, then those values. */
void record_pack(const record_type *type, unsigned kind, const void *record, const void *defaults,
                 text *out);

/* `out` starts as the defaults. */
bool record_unpack(const record_type *type, unsigned kind, unpacker *from, void *out);

#endif
