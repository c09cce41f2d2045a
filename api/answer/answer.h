/* The steps from a parsed request to its bytes: worlds, render, encode. They need no socket, cache
 * or thread, so a server can put those between them. */
#ifndef API_ANSWER_ANSWER_H
#define API_ANSWER_ANSWER_H

#include "api/compress/encoding.h"
#include "api/request/route.h"

typedef struct answer_needs {
    double samples; /* as of a plain preset's field */
    size_t bytes;   /* at the peak */
} answer_needs;

/* built[i] says that field i's world exists already. NULL when none does. */
answer_needs answer_estimate(const request *asked, const bool *built);

/* Equal for two recipes exactly when they can share a world. */
void answer_world_key(const planet_recipe *recipe, text *out);

/* planet_world_create, for a recipe that may have been saved. */
planet_status answer_build_world(const planet_recipe *recipe, planet_isa isa,
                                 const planet_runner *runner, planet_world **out);

/* worlds[i] is that of request_recipe(asked, i), for each of the request's fields. `scratch` may be
 * NULL. *heights is set only if the reply has heights that are whole numbers. */
planet_status answer_render(const request *asked, const planet_world *const *worlds,
                            planet_scratch *scratch, const planet_runner *runner, body *out,
                            height_span *heights);

/* Makes a rendered body ready to send. */
planet_status answer_encode(encoding coding, const planet_runner *runner, body *content);

/* Every step, with worlds made for this request alone. Free `out` whatever this returns. */
planet_status answer_request(const request *asked, encoding coding, planet_isa isa,
                             const planet_runner *runner, body *out);

#endif
