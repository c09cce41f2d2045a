/* What a request means, once every way of spelling it has been reduced to one. */
#ifndef API_REQUEST_REQUEST_H
#define API_REQUEST_REQUEST_H

#include "api/base/room.h"
#include "api/params/params.h"
#include "api/recipe/saved.h"
#include "api/request/site.h"

typedef struct route route;

/* Where saved ids are looked up. */
typedef struct recipe_shelf {
    /* What it gives must outlive the request. It may refuse with STATUS_DEFERRED. NULL where
     * there is no store. */
    const saved_recipe *(*find)(void *context, const object_name *id, problem *why);
    void *context;
} recipe_shelf;

/* A request as it arrived. */
typedef struct request_source {
    const char *target; /* path and query, still percent-encoded */
    const char *body;
    size_t body_size;
    const char *content_type, *content_encoding; /* may be NULL */
    const char *body_file; /* its name, if the body was asked for and so must say something */
    bool quick;            /* refuse with STATUS_DEFERRED rather than decode an image */
    site_address site;
    recipe_shelf shelf;
    parsing_room room;
} request_source;

/* Each is a setting of the server, and refusals name its flag. */
typedef struct request_limits {
    int max_vertices, max_pixels, max_points;
    int max_body_mb; /* after inflating */
} request_limits;

/* The most planets that one request samples. */
enum { FIELDS_MAX = 4 };

typedef struct request {
    const route *route;
    planet_recipe recipe;
    request_options options;
    bool given[PARAM_COUNT];
    bool has_id;           /* in its path */
    bool worldless;        /* `resolve` has found that it need sample nothing */
    bool quick;            /* as its source was */
    site_address site;     /* likewise */
    recipe_shelf shelf;    /* likewise */
    parsing_room room;     /* likewise */
    planet_recipe *others; /* owned */
    size_t other_count, image_pixels;
    const saved_recipe *saved[FIELDS_MAX]; /* for each recipe: whose copy it is, or NULL */
    /* Strokes to save after an id's. If there are any, the id's own recipe is others[0], and
     * `recipe` owns only the list that joins the two. */
    planet_recipe added;
} request;

/* What answering will take, known before any of it is done. */
typedef struct request_cost {
    double vertices, pixels;
    param_id vertices_from, pixels_from; /* what to lower, where there are too many */
    double samples;                      /* evaluations of each field, or work of that size */
    double lone_points; /* far apart and finely spaced, which is slow on some planets */
    double bytes;       /* at the peak */
} request_cost;

/* `table` holds the routes to choose from. Call request_release whatever this returns. */
bool request_parse(request *self, const request_source *source, const route *table,
                   const request_limits *limits, problem *why);
void request_release(request *self);

/* For a route's `resolve`: one more planet for it to sample, after the request's own. */
bool request_add_id(request *self, const char *id, size_t size, problem *why);

/* The id that names its planet in links: a saved one, if it came by that. A packed one may be
 * longer than ID_MAX. */
void request_write_id(const request *self, text *out);

/* For a route whose links need the id. */
bool request_check_id(const request *self, problem *why);

/* The planets that it samples: none, or its recipe's and then the others. */
size_t request_field_count(const request *self);
const planet_recipe *request_recipe(const request *self, size_t field);

/* The memory that its images and lists take. */
size_t request_bytes(const request *self);

/* Equal for two requests exactly when they ask for the same thing. */
void request_key(const request *self, text *out);

#endif
