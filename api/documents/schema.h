/* JSON Schemas for the parameter and record tables. */
#ifndef API_DOCUMENTS_SCHEMA_H
#define API_DOCUMENTS_SCHEMA_H

#include "api/params/params.h"

void schema_write_reference(const char *key, const char *name, text *out);

/* The help, and for what came after edition 1, a sentence and an x-edition
 * or x-keyword-editions. */
void schema_write_description(const char *key, const char *help, int since,
                              const newer_word *newer_words, text *out);

/* Under `key`. A parameter that is not a scalar refers to its shape. */
void schema_write_param(param_id id, const char *key, text *out);

/* The whole of components.schemas. */
void schema_write_components(text *out);

#endif
