/* The route table: every resource, and the functions that its rows name. */
#ifndef API_ROUTES_TABLE_H
#define API_ROUTES_TABLE_H

#include "api/request/route.h"

/* Ends with a row that has no pattern. */
extern const route routes[];

/* A `resolve` for points, whose spacing defaults to full detail. It never refuses. */
bool points_resolve(request *self, problem *why);

bool mesh_resolve(request *self, problem *why);
request_cost mesh_cost(const request *self);
planet_status mesh_render(const render_context *context, body *out);

request_cost describe_cost(const request *self);
planet_status describe_render(const render_context *context, body *out);

request_cost recipe_cost(const request *self);
planet_status recipe_render(const render_context *context, body *out);

bool changes_resolve(request *self, problem *why);
request_cost changes_cost(const request *self);
planet_status changes_render(const render_context *context, body *out);

request_cost receipt_cost(const request *self);
planet_status receipt_render(const render_context *context, body *out);

bool map_resolve(request *self, problem *why);
request_cost map_cost(const request *self);
planet_status map_render(const render_context *context, body *out);

bool terrain_resolve(request *self, problem *why);
request_cost terrain_cost(const request *self);
planet_status terrain_render(const render_context *context, body *out);

bool terrain_zip_resolve(request *self, problem *why);
request_cost terrain_zip_cost(const request *self);
planet_status terrain_zip_render(const render_context *context, body *out);

bool xyz_resolve(request *self, problem *why);
request_cost xyz_cost(const request *self);
planet_status xyz_render(const render_context *context, body *out);

bool web_map_resolve(request *self, problem *why);
request_cost web_map_cost(const request *self);
planet_status tilejson_render(const render_context *context, body *out);
planet_status style_render(const render_context *context, body *out);

bool preview_resolve(request *self, problem *why);
request_cost preview_cost(const request *self);
planet_status preview_render(const render_context *context, body *out);

bool view_resolve(request *self, problem *why);
request_cost view_cost(const request *self);
planet_status view_render(const render_context *context, body *out);

bool rivers_resolve(request *self, problem *why);
request_cost rivers_cost(const request *self);
planet_status rivers_render(const render_context *context, body *out);

bool cells_resolve(request *self, problem *why);
request_cost cells_cost(const request *self);
planet_status cells_render(const render_context *context, body *out);

request_cost starts_cost(const request *self);
planet_status starts_render(const render_context *context, body *out);

bool atlas_resolve(request *self, problem *why);
request_cost atlas_cost(const request *self);
planet_status atlas_render(const render_context *context, body *out);

bool sites_resolve(request *self, problem *why);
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

bool sample_bin_resolve(request *self, problem *why);
request_cost sample_bin_cost(const request *self);
planet_status sample_bin_render(const render_context *context, body *out);

bool raycast_resolve(request *self, problem *why);
request_cost raycast_cost(const request *self);
planet_status raycast_render(const render_context *context, body *out);

bool climate_resolve(request *self, problem *why);
request_cost climate_cost(const request *self);
planet_status climate_render(const render_context *context, body *out);

request_cost rings_cost(const request *self);
planet_status rings_render(const render_context *context, body *out);

request_cost system_cost(const request *self);
planet_status system_render(const render_context *context, body *out);

request_cost presets_cost(const request *self);
planet_status presets_render(const render_context *context, body *out);

#endif
