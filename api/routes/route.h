/* The route table: every resource under /v1/. */
#ifndef API_ROUTES_ROUTE_H
#define API_ROUTES_ROUTE_H

#include "api/base/body.h"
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
    FORMAT_R16
} file_format;

/* What a route works from. */
typedef struct render_context {
    const request *request;
    const planet_field *field;
    const planet_runner *runner;
} render_context;

struct route {
    const char *pattern; /* {name} stands for that option */
    file_format format;
    const param_id *options; /* ends with PARAM_COUNT */
    /* Checks the options against each other, works out defaults, and resets those without effect,
     * so that requests which mean the same share a key. May be NULL. */
    bool (*resolve)(request *self, problem *why);
    request_cost (*cost)(const request *self);
    planet_status (*render)(const render_context *context, body *out);
    const char *summary;
    bool links_relatively;
    const char *schema; /* the reply's, in OpenAPI; NULL unless it is JSON */
};

enum { ROUTES_MAX = 32 };
extern const route routes[];
extern const size_t route_count;

bool route_takes(const route *self, param_id option);
bool route_has_in_path(const route *self, param_id option);
const char *route_media_type(const route *self);

/* Whether the format is compressed already, so that a content encoding would gain nothing. */
bool route_is_compressed(const route *self);

/* For `resolve`: puts an option back to its default. */
void option_reset(request *self, param_id option);
bool option_is_default(const request *self, param_id option);
void option_reset_blend(request *self);

/* A resolved request's. A patch's defaults to that of its edges, which its neighbours share. */
double option_spacing(const request *self);

/* A `resolve` for points, whose spacing defaults to full detail. It never refuses. */
bool points_resolve(request *self, problem *why);

/* For `render`: JSON members. */
void write_vector(text *out, const char *key, planet_vec3 vector, int digits);
void write_lat_lon(text *out, planet_vec3 direction);

bool mesh_resolve(request *self, problem *why);
request_cost mesh_cost(const request *self);
planet_status mesh_render(const render_context *context, body *out);

request_cost describe_cost(const request *self);
planet_status describe_render(const render_context *context, body *out);

bool map_resolve(request *self, problem *why);
request_cost map_cost(const request *self);
planet_status map_render(const render_context *context, body *out);

bool preview_resolve(request *self, problem *why);
request_cost preview_cost(const request *self);
planet_status preview_render(const render_context *context, body *out);

request_cost rivers_cost(const request *self);
planet_status rivers_render(const render_context *context, body *out);

bool cells_resolve(request *self, problem *why);
request_cost cells_cost(const request *self);
planet_status cells_render(const render_context *context, body *out);

request_cost sites_cost(const request *self);
planet_status sites_render(const render_context *context, body *out);

bool piece_resolve(request *self, problem *why);
request_cost piece_cost(const request *self);
planet_status piece_render(const render_context *context, body *out);

bool tileset_resolve(request *self, problem *why);
request_cost tileset_cost(const request *self);
planet_status tileset_render(const render_context *context, body *out);

request_cost patches_cost(const request *self);
planet_status patches_render(const render_context *context, body *out);

bool props_resolve(request *self, problem *why);
request_cost props_cost(const request *self);
planet_status props_render(const render_context *context, body *out);

bool sample_resolve(request *self, problem *why);
request_cost sample_cost(const request *self);
planet_status sample_render(const render_context *context, body *out);

#endif
