/* Defaults, for the documents that state them. */
#ifndef API_DOCUMENTS_DEFAULTS_H
#define API_DOCUMENTS_DEFAULTS_H

#include "api/recipe/parts.h"

/* Of a layer's, a mask's, a stroke's or a palette's member. NaN where it has none. */
double member_default(const record_type *type, const member *each, unsigned kind, int edition);

#endif
