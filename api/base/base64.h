#ifndef API_BASE_BASE64_H
#define API_BASE_BASE64_H

#include "api/base/text.h"

typedef enum base64_style { BASE64_STANDARD, BASE64_URL /* unpadded */ } base64_style;

void base64_encode(text *out, const void *bytes, size_t size, base64_style style);

/* Takes either alphabet, and passes over padding and white space. False at any other character. */
bool base64_decode(text *out, const char *encoded, size_t size);

#endif
