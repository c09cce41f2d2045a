#include "server/http/assets.h"

#include <string.h>
#include <xxhash.h>

#include "api/base/embed.h"
#include "api/documents/openapi.h"

EMBED(studio_page, "server/web/index.html");
EMBED(plain_page, "server/web/plain.html");
EMBED(studio_style, "server/web/studio.css");
EMBED(studio_script, STUDIO_SCRIPT);

static bool prepare(asset *self, const char *media_type, const char *bytes, size_t size) {
    self->media_type = media_type;
    self->hash = XXH3_64bits(bytes, size);
    for (int which = 0; which < ENCODING_COUNT; which++) {
        body *form = &self->forms[which];
        body_add_bytes(form, bytes, size);
        if (form->failed || encoding_apply((encoding)which, form, NULL) != PLANET_OK)
            return false;
        body_flatten(form);
        if (form->failed)
            return false;
    }
    return true;
}

bool assets_prepare(asset all[ASSET_COUNT]) {
    const char *page = *studio_script ? studio_page : plain_page;
    text openapi = {0};
    openapi_write(&openapi);
    bool ready = !openapi.failed &&
                 prepare(&all[ASSET_OPENAPI], "application/json", openapi.data, openapi.size) &&
                 prepare(&all[ASSET_HOME], "text/html; charset=utf-8", page, strlen(page)) &&
                 prepare(&all[ASSET_SCRIPT], "text/javascript; charset=utf-8", studio_script,
                         EMBEDDED_SIZE(studio_script)) &&
                 prepare(&all[ASSET_STYLE], "text/css; charset=utf-8", studio_style,
                         EMBEDDED_SIZE(studio_style));
    text_free(&openapi);
    return ready;
}

void assets_release(asset all[ASSET_COUNT]) {
    for (asset *each = all; each < all + ASSET_COUNT; each++)
        for (int which = 0; which < ENCODING_COUNT; which++)
            body_free(&each->forms[which]);
}
