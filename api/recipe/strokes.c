/* The recipe's `strokes`. */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/params/spec.h"
#include "api/recipe/image.h"
#include "api/recipe/parts.h"

const char *const brush_names[] = {"mountain", "ridge", "mesa", "volcano", "crater",
                                   "canyon",   "dune",  "hill", "flatten", NULL};

enum { STROKE_BRUSH, STROKE_LAT, STROKE_LON, STROKE_IMAGE = 7 };

#define AT(name) offsetof(planet_stroke, name)

/* The defaults are the edition's, for each brush. */
// clang-format off
static const member members[] = {
    [STROKE_BRUSH] = {EVERY_KIND, 0, {"brush", KEYWORD(AT(brush), brush_names), 0,
        "flatten makes a true plane; the others add their shape to the ground."}},
    [STROKE_LAT] = {EVERY_KIND, 6, {"lat", REAL(AT(lat), -90, 90), 0, "Required."}},
    [STROKE_LON] = {EVERY_KIND, 6, {"lon", REAL(AT(lon), -360, 360), 0, "Required."}},
    {EVERY_KIND, 6, {"size", REAL(AT(size), 1e-5, 120), 0, "The diameter, in degrees."}},
    {EVERY_KIND, 6, {"height", REAL(AT(height), -10, 10), 0,
        "In units of amplitude x radius. For flatten, the plane's height over the sea at its "
        "middle, by default the ground's."}},
    {EVERY_KIND, 3, {"falloff", REAL(AT(falloff), 0, 1), 0,
        "The share of the radius over which it fades."}},
    {EVERY_KIND, 2, {"rotation", REAL(AT(rotation), -360, 360), 0, "Degrees clockwise from north."}},
    [STROKE_IMAGE] = {EVERY_KIND, 0, {"image", OTHER, 0, "A PNG or JPEG in base64, in place of brush."}},
};
// clang-format on

RECORD_FITS(members, PLANET_BRUSH_COUNT);
_Static_assert(COUNT_OF(brush_names) == PLANET_BRUSH_COUNT + 1, "name each brush");

const record_type stroke_record = {members, COUNT_OF(members)};

planet_stroke stroke_default(int edition, planet_brush brush) {
    planet_stroke stroke = planet_edition_stroke(edition, brush);
    stroke.lat = stroke.lon = NAN;
    return stroke;
}

/* For JSON and ids alike. */
static bool check_given(const bool *given, const char *path, problem *why) {
    if (given[STROKE_IMAGE] && given[STROKE_BRUSH])
        return refuse_at_path(why, path_member(path, "image").text,
                              "cannot be combined with brush: give one of them.");
    return (given[STROKE_LAT] && given[STROKE_LON]) ||
           refuse_at_path(why, path_member(path, given[STROKE_LAT] ? "lon" : "lat").text,
                          "is missing: a stroke needs lat and lon.");
}

static bool read_stroke(const cJSON *object, const char *path, recipe_reader *reader,
                        planet_stroke *out) {
    record_given given;
    unsigned brush = 0;
    if (!record_read_kind(&stroke_record, object, path, false, reader, &brush))
        return false;
    *out = stroke_default(reader->edition, brush);
    return record_read(&stroke_record, brush, object, path, reader, out, &given) &&
           check_given(given.has, path, reader->why) &&
           (!given.has[STROKE_IMAGE] ||
            image_read(given.json[STROKE_IMAGE], path_member(path, "image").text, reader,
                       &out->image));
}

static planet_stroke *allocate(planet_recipe *recipe, size_t count) {
    planet_stroke *strokes = calloc(count + 1, sizeof *strokes);
    recipe->strokes = strokes;
    recipe->stroke_count = strokes ? count : 0;
    return strokes;
}

/* Each stroke is a pass over the points under it, whatever the others do. */
bool strokes_check(const planet_recipe *recipe, problem *why) {
    double coverage = 0;
    for (size_t i = 0; i < recipe->stroke_count; i++)
        coverage +=
            planet_layer_coverage(&(planet_layer){.count = 1, .size = recipe->strokes[i].size});
    return coverage <= PLANET_COVERAGE_MAX ||
           refuse(why, STATUS_OVER_LIMIT, "strokes",
                  "These strokes would cover the planet %.0f times over, and the limit is %d.",
                  coverage, PLANET_COVERAGE_MAX);
}

static bool read_strokes(const cJSON *json, recipe_reader *reader, planet_recipe *out) {
    const cJSON *item;
    size_t count;
    if (!read_list(json, "strokes", PLANET_STROKES_MAX, &item, &count, reader->why))
        return false;
    planet_stroke *strokes = allocate(out, count);
    bool read = strokes || refuse_no_memory(reader->why);
    for (size_t i = 0; strokes && read && i < count; i++, item = item->next)
        read = read_stroke(item, path_element("strokes", i).text, reader, &strokes[i]);
    return read;
}

static void write_strokes(const planet_recipe *recipe, text *out) {
    json_open(out, "strokes", '[');
    for (const planet_stroke *each = recipe->strokes; each < recipe->strokes + recipe->stroke_count;
         each++) {
        size_t skipped = each->image ? STROKE_LAT : 0;
        json_open(out, NULL, '{');
        record_write(&(record_type){members + skipped, COUNT_OF(members) - skipped}, each->brush,
                     each, recipe->edition, out);
        if (each->image)
            image_write(each->image, "image", out);
        json_close(out, '}');
    }
    json_close(out, ']');
}

/* At most 28 bytes each without an image, so an id holds 100 whatever their values. The brush is
 * stored unless it is the first, and the height always. */
void stroke_pack(const planet_stroke *stroke, int edition, image_form form, text *out) {
    planet_stroke unstored = stroke_default(edition, stroke->brush);
    unstored.brush = 0;
    unstored.height = NAN;
    record_pack(&stroke_record, stroke->brush, stroke, &unstored, out);
    image_pack(stroke->image, form, out);
}

static void pack_strokes(const planet_recipe *recipe, image_form form, text *out) {
    pack_whole(out, recipe->stroke_count);
    for (size_t i = 0; i < recipe->stroke_count; i++)
        stroke_pack(&recipe->strokes[i], recipe->edition, form, out);
}

static bool unpack_stroke(unpacker *from, recipe_reader *reader, planet_stroke *out) {
    const value_spec *spec = &members[STROKE_BRUSH].spec;
    double brush = record_peek_kind(*from);
    if (!value_is_allowed(spec, brush) || !reader_admits(reader, "strokes", spec, brush))
        return false;
    *out = stroke_default(reader->edition, (planet_brush)brush);
    record_given given;
    if (!record_unpack(&stroke_record, out->brush, from, out, &given) ||
        !image_unpack(from, reader, &out->image))
        return false;
    given.has[STROKE_IMAGE] = out->image;
    return record_check_edition(&stroke_record, out, &given, "strokes", reader) &&
           check_given(given.has, "id", reader->why);
}

static bool unpack_strokes(unpacker *from, recipe_reader *reader, planet_recipe *out) {
    uint64_t count = unpack_whole(from);
    if (count > (uint64_t)(from->end - from->at))
        return false;
    planet_stroke *strokes = allocate(out, count);
    if (!strokes)
        return refuse_no_memory(reader->why);
    for (size_t i = 0; i < count; i++)
        if (!unpack_stroke(from, reader, &strokes[i]))
            return false;
    return true;
}

static bool has_strokes(const planet_recipe *recipe) {
    return recipe->stroke_count > 0;
}

static void release_strokes(planet_recipe *recipe) {
    for (size_t i = 0; i < recipe->stroke_count; i++)
        image_free(recipe->strokes[i].image);
    free((void *)recipe->strokes);
    recipe->strokes = NULL;
    recipe->stroke_count = 0;
}

const recipe_part strokes_part = {has_strokes,  read_strokes,   write_strokes,
                                  pack_strokes, unpack_strokes, release_strokes};
