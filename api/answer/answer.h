/* The steps from a parsed request to its bytes: worlds, edits, render, encode. They need no socket,
 * cache or thread, so a server can put those between them. */
#ifndef API_ANSWER_ANSWER_H
#define API_ANSWER_ANSWER_H

#include "api/compress/encoding.h"
#include "api/request/route.h"

typedef struct answer_needs {
    double samples;       /* as of a plain preset's field */
    size_t bytes;         /* at the peak */
    double world_samples; /* besides those, to build its worlds */
} answer_needs;

/* built[i] says that field i's world exists already. NULL when none does. */
answer_needs answer_estimate(const request *asked, const bool *built);

/* What fitting its strokes adds to that. */
answer_needs answer_estimate_edits(const planet_recipe *recipe);

/* Equal for two recipes exactly when they can share a world. */
void answer_world_key(const planet_recipe *recipe, text *out);

/* planet_world_create, for a recipe that may have been saved. */
planet_status answer_build_world(const planet_recipe *recipe, planet_isa isa,
                                 const planet_runner *runner, planet_world **out);

/* planet_edits_create, likewise. */
planet_status answer_build_edits(const planet_world *world, const planet_recipe *recipe,
                                 const planet_edits *earlier, size_t shared,
                                 planet_scratch *scratch, const planet_runner *runner,
                                 planet_edits **out);

/* What a field is made from. */
typedef struct answer_ground {
    planet_world *world;
    planet_edits *edits; /* NULL if its recipe has no strokes */
} answer_ground;

/* grounds[i] is that of request_recipe(asked, i), for each of the request's fields. `scratch` and
 * `shared` may be NULL. *heights is set only if the reply has heights that are whole numbers. */
planet_status answer_render(const request *asked, const answer_ground *grounds,
                            planet_scratch *scratch, const memo *shared,
                            const planet_runner *runner, body *out, height_span *heights);

/* Makes a rendered body ready to send. */
planet_status answer_encode(encoding coding, const planet_runner *runner, body *content);

/* Every step, with worlds made for this request alone. Free `out` whatever this returns. */
planet_status answer_request(const request *asked, encoding coding, planet_isa isa,
                             const planet_runner *runner, body *out);

#endif
