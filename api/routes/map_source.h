/* One layer of a map, as rows for an encoder to ask for. */
#ifndef API_ROUTES_MAP_SOURCE_H
#define API_ROUTES_MAP_SOURCE_H

#include "api/formats/png.h"
#include "api/routes/table.h"

/* Each band of a window works out the valleys beyond its edges too, so thin ones are slow. */
enum { MAP_BAND_ROWS = 64 };

planet_map_spec map_spec_of(const request *asked);

/* For `resolve`: checks low and high, and resets the options that the layer does not feel. */
bool map_resolve_layer(request *self, problem *why);
bool map_resolve_span(request *self, problem *why);

bool map_is_of_heights(planet_map_layer layer);

/* Whether the water option changes it. */
bool map_shows_water(planet_map_layer layer);

typedef struct map_source {
    const planet_field *field;
    planet_map_spec spec;
    planet_map_layer layer;
    int height;       /* of the image, which may be a strip of cube faces */
    height_span span; /* if it is set, 16-bit heights span this and not the planet's range */
    float *kept;      /* the first rows' heights, if they were surveyed; owned */
    int kept_rows;
    uint8_t legend[256][4];
} map_source;

map_source map_source_of(const render_context *context);
void map_source_free(map_source *self);

/* Sets the spans of maps that have one spec and different layers of heights to their own ranges. */
planet_status map_sources_survey(map_source *sources, size_t count, const planet_runner *runner);

/* The memory that a survey keeps for each map, and the samples that it and the rows then take. */
double map_survey_bytes(double pixels);
double map_survey_samples(double pixels);

/* What its 16-bit heights span. The second tells the reply, if it has any. */
height_span map_source_span(const map_source *self);
void map_source_report(const map_source *self, const render_context *context);

/* It borrows the source. */
png_image map_source_image(map_source *self);

/* Appends the rows as they are. */
planet_status map_write_raw(const png_image *image, const planet_runner *runner, body *out);

#endif
