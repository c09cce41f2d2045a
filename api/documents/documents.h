/* JSON documents that describe the service and not any one planet. */
#ifndef API_DOCUMENTS_DOCUMENTS_H
#define API_DOCUMENTS_DOCUMENTS_H

#include "api/base/text.h"

/* /v1/presets */
void presets_write(text *out);

/* /openapi.json */
void openapi_write(text *out);

#endif
