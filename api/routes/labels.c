/* The labels of style.json. A style with no `glyphs` has MapLibre draw the browser's own fonts. */
#include "api/base/json.h"
#include "api/routes/atlas.h"

/* Pixels of a river's bends that its name does not follow. */
enum { RIVER_SMOOTHING = 10 };

#define NAMED_RIVERS "/rivers.geojson?count=40"

static void write_source(const char *name, const text *planet, const char *resource, int tolerance,
                         text *out) {
    text url = {0};
    text_add_text(&url, planet);
    text_add(&url, resource);
    json_open(out, name, '{');
    json_string(out, "type", "geojson");
    json_string(out, "data", url.failed ? "" : url.data);
    json_number(out, "tolerance", tolerance);
    json_close(out, '}');
    out->failed |= url.failed;
    text_free(&url);
}

void write_label_sources(const text *planet, text *out) {
    write_source("atlas", planet, "/atlas.geojson?geometry=point&kinds=landmass,sea,lake,range", 0,
                 out);
    write_source("rivers", planet, NAMED_RIVERS, RIVER_SMOOTHING, out);
    write_source("river-lines", planet, NAMED_RIVERS, 0, out);
}

/* For what its name would hide. */
#define BELOW ",\"text-anchor\":\"top\",\"text-offset\":[0,0.5]"

/* Where labels collide, those of a later row win. */
static const struct label {
    const char *id, *property, *value; /* the last two pick its features from the atlas */
    double first_zoom, size;
    const char *font, *color, *layout;
} labels[] = {
    {"river", NULL, NULL, 3.5, 12, "Italic", "#d4ecff",
     ",\"symbol-placement\":\"line\",\"text-max-angle\":35,\"text-offset\":[0,-0.7]"},
    {"lake", "kind", "lake", 4.3, 11, "Italic", "#d4ecff", BELOW},
    {"island", "class", "island", 2.5, 11, "Regular", "#ffffff", BELOW},
    {"gulf", "class", "gulf", 3, 11, "Italic", "#b4d8f8", ""},
    {"range", "kind", "range", 2.5, 12, "Italic", "#ffe6c0", ""},
    {"sea", "class", "sea", 2, 13, "Italic", "#b4d8f8", ""},
    {"ocean", "class", "ocean", 0, 15, "Italic", "#b4d8f8", ",\"text-letter-spacing\":0.15"},
    {"continent", "class", "continent", 0, 17, "Bold", "#ffffff",
     ",\"text-transform\":\"uppercase\",\"text-letter-spacing\":0.2"}};

/* From afar the tiles hide a river in its forest. The line fades as they begin to show it. */
static const char river_lines[] =
    ",{\"id\":\"river-lines\",\"type\":\"line\",\"source\":\"river-lines\",\"minzoom\":2.5,"
    "\"maxzoom\":6.5,"
    "\"paint\":{\"line-color\":\"#5b9bd5\",\"line-opacity\":"
    "[\"interpolate\",[\"linear\"],[\"zoom\"],2.5,0,3.5,0.9,5.5,0.9,6.5,0]}}";

void write_label_layers(text *out) {
    text_add(out, river_lines);
    for (const struct label *each = labels; each < labels + COUNT_OF(labels); each++) {
        json_open(out, NULL, '{');
        text_printf(out, "\"id\":\"%s-labels\",\"type\":\"symbol\"", each->id);
        json_string(out, "source", each->property ? "atlas" : "rivers");
        json_number(out, "minzoom", each->first_zoom);
        if (each->property)
            text_printf(out, ",\"filter\":[\"==\",[\"get\",\"%s\"],\"%s\"]", each->property,
                        each->value);
        text_printf(out,
                    ",\"layout\":{\"text-field\":[\"get\",\"name\"],\"text-size\":%g,"
                    "\"text-font\":[\"Georgia %s\",\"serif\"],"
                    "\"symbol-sort-key\":[\"-\",0,[\"get\",\"%s\"]]%s},"
                    "\"paint\":{\"text-color\":\"%s\",\"text-halo-color\":\"rgba(0,10,25,0.7)\","
                    "\"text-halo-width\":1.2}}",
                    each->size, each->font, each->property ? "area" : "discharge", each->layout,
                    each->color);
    }
}
