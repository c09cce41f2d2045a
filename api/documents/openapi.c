/* OpenAPI 3.1, from the route and parameter tables. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "api/base/json.h"
#include "api/base/version.h"
#include "api/documents/openapi.h"
#include "api/documents/schema.h"
#include "api/routes/table.h"

/* The studio builds its controls from x-group. */
static void write_parameter(param_id id, const char *key, bool in_path, text *out) {
    const value_spec *spec = &params[id].spec;
    bool is_json = !value_is_scalar(spec) && id != PARAM_SEED && id != PARAM_FIELDS &&
                   id != PARAM_SKETCH && id != PARAM_SINCE && id != PARAM_CAMERA;
    json_open(out, key, '{');
    json_string(out, "name", spec->name);
    json_string(out, "in", in_path ? "path" : "query");
    json_raw(out, "required", in_path ? "true" : "false");
    schema_write_description("description", spec->help, spec->since, spec->newer_words, out);
    json_string(out, "x-group", params[id].group);
    if (id == PARAM_FIELDS || id == PARAM_CAMERA)
        json_raw(out, "explode", "false");
    text_add(out, is_json ? ",\"content\":{\"application/json\":{" : "");
    schema_write_param(id, "schema", out);
    text_add(out, is_json ? "}}}" : "}");
}

static void write_parameter_reference(const char *name, text *out) {
    json_key(out, NULL);
    text_printf(out, "{\"$ref\":\"#/components/parameters/%s\"}", name);
}

static const struct reply_header {
    const char *name, *meaning;
    param_id option; /* that the routes which have it take; PARAM_COUNT for all */
} reply_headers[] = {
    {"ETag", "For If-None-Match.", PARAM_COUNT},
    {"Cache-Status", "hit, fwd=uri-miss, or collapsed when another request did the work.",
     PARAM_COUNT},
    {"Server-Timing", "Milliseconds in queue, world, render and compress.", PARAM_COUNT},
    {"Planet-Spacing", "Metres between samples: give it to sample to get the same heights.",
     PARAM_SPACING},
    {"Planet-Height-Range", "LOW, HIGH: the metres that 16-bit heights of 0 and 65535 stand for.",
     PARAM_LOW}};

/* `resource` is NULL for a page. */
static void write_responses(const route *resource, const char *media_type, const char *schema,
                            text *out) {
    text_printf(out,
                ",\"responses\":{\"200\":{\"description\":\"The resource.\",\"content\":{\"%s\":{",
                media_type);
    if (schema)
        schema_write_reference("schema", schema, out);
    text_add(out, "}}");
    if (resource) {
        json_open(out, "headers", '{');
        for (size_t i = 0; i < COUNT_OF(reply_headers); i++) {
            if (reply_headers[i].option != PARAM_COUNT &&
                !route_takes(resource, reply_headers[i].option))
                continue;
            json_key(out, reply_headers[i].name);
            text_printf(out, "{\"$ref\":\"#/components/headers/%s\"}", reply_headers[i].name);
        }
        text_add(out, "}},\"206\":{\"description\":\"The bytes that a GET's Range asked "
                      "for.\"},\"304\":{\"description\":\"If-None-Match holds the ETag.\"");
    }
    if (resource && resource->saves)
        text_add(out, "},\"501\":{\"$ref\":\"#/components/responses/NotSaved\"},"
                      "\"507\":{\"$ref\":\"#/components/responses/NotSaved\"");
    text_add(out, "},\"4XX\":{\"$ref\":\"#/components/responses/Refused\"},\"503\":{\"$ref\":\"#/"
                  "components/responses/Overloaded\"}}");
}

/* "getTilesTilesetJsonByIdV2" for GET /v2/p/{id}/tiles/{face}/{level}/{x}/{y}/tileset.json. Those
 * under /v1/ have no number. */
static void write_operation_id(const char *method, const char *pattern, bool by_id, int prefix,
                               text *out) {
    text_printf(out, "\"operationId\":\"%s", method);
    for (const char *at = pattern; *at; at += *at == '{' ? strcspn(at, "}") : 1)
        if (isalnum((unsigned char)*at))
            text_add_byte(
                out,
                (uint8_t)(at == pattern || !isalnum((unsigned char)at[-1]) ? toupper(*at) : *at));
    text_add(out, by_id ? "ById" : "");
    if (prefix > 1)
        text_printf(out, "V%d", prefix);
    text_add(out, "\"");
}

static void write_request_body(const route *resource, text *out) {
    text_add(out, ",\"requestBody\":{\"content\":{\"application/json\":{\"schema\":{\"allOf\":[");
    schema_write_reference(NULL, "Recipe", out);
    /* Generators take an object with no properties to forbid them all, so it is opened late. */
    bool opened = false;
    for (const param_id *id = resource->options; *id != PARAM_COUNT; id++)
        if (!route_has_in_path(resource, *id)) {
            text_add(out, opened ? "" : ",{\"type\":\"object\",\"properties\":{");
            opened = true;
            schema_write_param(*id, params[*id].spec.name, out);
        }
    text_add(out, opened ? "}}]}}}}" : "]}}}}");
}

static void write_operation(const route *resource, bool post, bool by_id, int prefix, text *out) {
    json_open(out, post ? "post" : "get", '{');
    write_operation_id(post ? "post" : "get", resource->pattern, by_id, prefix, out);
    schema_write_description("summary", resource->summary, resource->since, NULL, out);
    json_open(out, "parameters", '[');
    if (by_id)
        write_parameter_reference("id", out);
    for (const param_id *id = resource->options; *id != PARAM_COUNT; id++)
        if (!post || route_has_in_path(resource, *id))
            write_parameter(*id, NULL, route_has_in_path(resource, *id), out);
    for (param_id id = 0; id < PARAM_RECIPE_END && !post && !by_id; id++)
        if (route_takes(resource, id))
            write_parameter_reference(params[id].spec.name, out);
    json_close(out, ']');
    if (post)
        write_request_body(resource, out);
    write_responses(resource, route_media_type(resource), resource->schema, out);
    json_close(out, '}');
}

static void write_path(const route *resource, bool by_id, int prefix, text *out) {
    char path[128];
    snprintf(path, sizeof path, "/v%d/%s%s", prefix, by_id ? "p/{id}/" : "", resource->pattern);
    json_open(out, path, '{');
    if (!resource->saves)
        write_operation(resource, false, by_id, prefix, out);
    if (!resource->fieldless)
        write_operation(resource, true, by_id, prefix, out);
    json_close(out, '}');
}

static void write_paths(text *out) {
    static const char *const pages[][3] = {
        {"/healthz", "health", "Answers while the process lives."},
        {"/readyz", "readiness", "Answers until the daemon starts to stop."},
        {"/metrics", "metrics", "Counters for Prometheus."}};
    json_open(out, "paths", '{');
    for (int prefix = PLANET_EDITION_LATEST; prefix >= 1; prefix--)
        for (const route *each = routes; each->pattern; each++) {
            write_path(each, false, prefix, out);
            if (!each->fieldless)
                write_path(each, true, prefix, out);
        }
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        json_open(out, pages[i][0], '{');
        json_open(out, "get", '{');
        write_operation_id("get", pages[i][1], false, 0, out);
        json_string(out, "summary", pages[i][2]);
        write_responses(NULL, "text/plain", NULL, out);
        text_add(out, "}}");
    }
    json_close(out, '}');
}

static void write_problem(const char *name, const char *description, text *out) {
    json_open(out, name, '{');
    json_string(out, "description", description);
    text_add(out, ",\"content\":{\"application/problem+json\":{");
    schema_write_reference("schema", "Problem", out);
    text_add(out, "}}}");
}

void openapi_write(text *out) {
    text_add(out,
             "{\"openapi\":\"3.1.0\",\"info\":{\"title\":\"planetd\",\"version\":\"" PLANETD_VERSION
             "\",\"description\":\"Planets from seeds: meshes, maps, tiles and point "
             "queries. The number in a path is the default edition. What has an x-edition needs a "
             "recipe of that edition or a later one.\"},\"security\":[],\"servers\":[{");
    /* Relative to the document, so that it holds under any path prefix. */
    json_string(out, "url", ".");
    text_add(out, "}]");
    write_paths(out);
    text_add(out, ",\"components\":{\"parameters\":{\"id\":{\"name\":\"id\",\"in\":\"path\","
                  "\"required\":true,\"description\":\"A recipe's id, from "
                  "planet.json or recipes.\",\"schema\":{\"type\":\"string\"}}");
    for (param_id id = 0; id < PARAM_RECIPE_END; id++)
        write_parameter(id, params[id].spec.name, false, out);
    text_add(out, "},\"headers\":{");
    for (size_t i = 0; i < COUNT_OF(reply_headers); i++) {
        json_open(out, reply_headers[i].name, '{');
        json_string(out, "description", reply_headers[i].meaning);
        text_add(out, ",\"schema\":{\"type\":\"string\"}}");
    }
    text_add(out, "},\"responses\":{");
    write_problem("Refused", "The request is wrong or over a limit, and detail says how.", out);
    write_problem("NotSaved", "Saving is off (501), or the store is full (507).", out);
    write_problem("Overloaded",
                  "The daemon is overloaded, stopping or cut off from its store: see Retry-After.",
                  out);
    json_close(out, '}');
    schema_write_components(out);
    text_add(out, "}}\n");
}
