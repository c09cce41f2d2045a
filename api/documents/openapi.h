#ifndef API_DOCUMENTS_OPENAPI_H
#define API_DOCUMENTS_OPENAPI_H

#include "api/base/text.h"

/* /openapi.json */
void openapi_write(text *out);

#endif
