/* What a route is. The parser is given a table of them; the service's own is in api/routes/. */
#ifndef API_REQUEST_ROUTE_H
#define API_REQUEST_ROUTE_H

#include "api/base/memo.h"
#include "api/request/request.h"

typedef enum file_format {
    FORMAT_GLB,
    FORMAT_GLTF,
    FORMAT_BIN,
    FORMAT_OBJ,
    FORMAT_STL,
    FORMAT_JSON,
    FORMAT_GEOJSON,
    FORMAT_PNG,
    FORMAT_RAW,
    FORMAT_TIFF,
    FORMAT_ZIP
} file_format;

/* What a route works from. */
typedef struct render_context {
    const request *request;
    const planet_field *field;         /* the recipe's; NULL if the route is fieldless */
    const planet_field *const *others; /* one for each request_add_id */
    const planet_runner *runner;
    height_span *heights; /* for a reply whose heights are whole numbers to set */
    const memo *shared;   /* may be NULL */
} render_context;

struct route {
    const char *pattern; /* in lower case; {name} stands for that option */
    file_format format;
    const param_id *options; /* ends with PARAM_COUNT */
    /* Checks the options against each other, works out defaults, and resets those without effect,
     * so that requests which mean the same share a key. May be NULL. */
    bool (*resolve)(request *self, problem *why);
    request_cost (*cost)(const request *self);
    planet_status (*render)(const render_context *context, body *out);
    const char *summary;
    const char *schema; /* the reply's, in OpenAPI; NULL unless it is JSON */
    int since;          /* the first edition that has it; left out for 1 */
    bool links_relatively;
    bool
        links_absolutely; /* so it depends on the request's site, and only its client may keep it */
    /* Set for a route that samples no planet: the only recipe parameters that it takes, ending with
     * PARAM_COUNT. It builds no world, and has no form under an id. */
    const param_id *fieldless;
    /* It lists what this version of the service has, so no cache may keep it unchecked. Like the
     * pages, it passes over names that it does not take. */
    bool is_catalogue;
    bool worldless; /* it takes a whole recipe, or an id, and samples nothing */
    /* The recipe must be in the store before this is answered. It is only for POST, and strokes
     * beside an id go after the id's own. */
    bool saves;
};

/* Room for a table's rows, and for the row without a pattern that ends it. */
enum { ROUTES_MAX = 64 };

/* `id` may be a recipe parameter or an option. */
bool route_takes(const route *self, param_id id);

/* PARAM_COUNT if it takes none by that name. */
param_id route_param_named(const route *self, const char *name);

bool route_has_in_path(const route *self, param_id option);
const char *route_media_type(const route *self);

/* Whether the format is compressed already, so that a content encoding would gain nothing. */
bool route_is_compressed(const route *self);

#define BLEND_OPTIONS PARAM_SAND_HEIGHT, PARAM_SNOW_HEIGHT, PARAM_ROCK_SLOPE

/* For `resolve`: puts an option back to its default. */
void option_reset(request *self, param_id option);
bool option_is_default(const request *self, param_id option);
void option_resolve_blend(request *self, bool used);

/* The share of a lone point's effort that a sample takes at the request's spacing, `gap` radians
 * from the last. */
double option_loneliness(const request *self, double gap);

/* Its sum over samples that are spread evenly on a share of the planet. */
double option_lone_points(const request *self, double count, double share);

/* A resolved request's. A patch's defaults to that of its edges, which its neighbours share, and a
 * web tile's is that of its middle. */
double option_spacing(const request *self);

#endif
