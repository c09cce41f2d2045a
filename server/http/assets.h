/* The files that are built into the program, ready to send in each encoding. */
#ifndef SERVER_HTTP_ASSETS_H
#define SERVER_HTTP_ASSETS_H

#include "api/compress/encoding.h"

typedef enum asset_name {
    ASSET_HOME,
    ASSET_SCRIPT,
    ASSET_STYLE,
    ASSET_OPENAPI,
    ASSET_COUNT
} asset_name;

typedef struct asset {
    const char *media_type;
    uint64_t hash;              /* of its plain bytes */
    body forms[ENCODING_COUNT]; /* each is one block, or empty */
} asset;

/* Fills zeroed assets; false if memory is short. Call assets_release whatever this returns. */
bool assets_prepare(asset all[ASSET_COUNT]);
void assets_release(asset all[ASSET_COUNT]);

#endif
