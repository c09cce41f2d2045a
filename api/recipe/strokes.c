/* The recipe's `strokes`. */
#include <math.h>
#include <stdlib.h>

#include "api/base/json.h"
#include "api/base/number.h"
#include "api/params/spec.h"
#include "api/recipe/image.h"
#include "api/recipe/parts.h"
#include "api/recipe/waypoints.h"

const char *const brush_names[] = {"mountain", "ridge", "mesa",    "volcano", "crater", "canyon",
                                   "dune",     "hill",  "flatten", "road",    "canal",  NULL};

enum {
    STROKE_BRUSH,
    STROKE_LAT,
    STROKE_LON,
    STROKE_SIZE,
    STROKE_HEIGHT,
    STROKE_IMAGE = 7,
    STROKE_SIZE_M,
    STROKE_HEIGHT_M,
    STROKE_PATH
};

#define AT(name) offsetof(planet_stroke, name)
#define PLACED (~STROKE_WAYS)

#define SIZE_MIN 1e-5
enum { SIZE_MAX_DEGREES = 120, HEIGHT_MAX = 10 };

/* The defaults are the edition's, for each brush. */
// clang-format off
static const member members[] = {
    [STROKE_BRUSH] = {EVERY_KIND, 0, {"brush", KEYWORD(AT(brush), brush_names), 0,
        "flatten makes a true plane, and a road or a canal follows a path; the others add their shape to the ground.",
        .newer_words = NEWER_WORDS({"road", 2}, {"canal", 2})}},
    [STROKE_LAT] = {PLACED, 6, {"lat", REAL(AT(lat), -90, 90), 0, "Required."}},
    [STROKE_LON] = {PLACED, 6, {"lon", REAL(AT(lon), -360, 360), 0, "Required."}},
    [STROKE_SIZE] = {EVERY_KIND, 6, {"size", REAL(AT(size), SIZE_MIN, SIZE_MAX_DEGREES), 0,
        "The diameter, in degrees. For a road or a canal, the width, by default 8 or 20 metres."}},
    [STROKE_HEIGHT] = {EVERY_KIND, 6, {"height", REAL(AT(height), -HEIGHT_MAX, HEIGHT_MAX), 0,
        "In units of amplitude x radius. For flatten, the plane's height over the sea at its "
        "middle, by default the ground's. For a canal, its water's, by default the lowest on its "
        "path. For a road, how far it is raised."}},
    {PLACED, 3, {"falloff", REAL(AT(falloff), 0, 1), 0,
        "The share of the radius over which it fades."}},
    {PLACED, 2, {"rotation", REAL(AT(rotation), -360, 360), 0, "Degrees clockwise from north."}},
    [STROKE_IMAGE] = {PLACED, 0, {"image", OTHER, 0, "A PNG or JPEG in base64, in place of brush."}},
    [STROKE_SIZE_M] = {EVERY_KIND, 0, {"size_m", REAL(AT(size_m), 1e-12, 1e13), 0,
        "Metres, in place of size.", .since = 2}},
    [STROKE_HEIGHT_M] = {EVERY_KIND, 0, {"height_m", REAL(AT(height_m), -1e13, 1e13), 0,
        "Metres, in place of height.", .since = 2}},
    [STROKE_PATH] = {STROKE_WAYS, 0, {"path", OTHER, 0,
        "Required: two or more [lat, lon], which it joins by great circles.", .since = 2}},
    {1U << PLANET_BRUSH_ROAD, 4, {"max_grade", REAL(AT(max_grade), PLANET_GRADE_MIN, PLANET_GRADE_MAX), 0,
        "The steepest that it may be, as rise over run: 0.08 is 8%.", .since = 2}},
};
// clang-format on

RECORD_FITS(members, PLANET_BRUSH_COUNT);
_Static_assert(COUNT_OF(brush_names) == PLANET_BRUSH_COUNT + 1, "name each brush");

const record_type stroke_record = {members, COUNT_OF(members)};

planet_stroke stroke_default(int edition, planet_brush brush) {
    planet_stroke stroke = planet_edition_stroke(edition, brush);
    stroke.lat = stroke.lon = stroke.size_m = stroke.height_m = NAN;
    return stroke;
}

static bool check_alone(const bool *given, size_t one, size_t other, const char *path,
                        problem *why) {
    return !given[one] || !given[other] ||
           refuse_at_path(why, path_member(path, members[one].spec.name).text,
                          "cannot be combined with %s: give one of them.",
                          members[other].spec.name);
}

/* For JSON and ids alike. A measure in metres takes the place of the default. */
static bool settle_given(const bool *given, const char *path, planet_stroke *out, problem *why) {
    if (!check_alone(given, STROKE_IMAGE, STROKE_BRUSH, path, why) ||
        !check_alone(given, STROKE_SIZE_M, STROKE_SIZE, path, why) ||
        !check_alone(given, STROKE_HEIGHT_M, STROKE_HEIGHT, path, why))
        return false;
    out->size = given[STROKE_SIZE_M] ? NAN : out->size;
    out->height = given[STROKE_HEIGHT_M] ? NAN : out->height;
    /* The core takes 0 metres for none. */
    if (out->height_m == 0) {
        out->height = 0;
        out->height_m = NAN;
    }
    if (planet_stroke_is_way(out))
        return given[STROKE_PATH] || refuse_at_path(why, path_member(path, "path").text,
                                                    "is missing: a %s needs a list of [lat, lon].",
                                                    brush_names[out->brush]);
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
    if (!planet_stroke_is_way(out) && cJSON_GetObjectItem(object, "path"))
        return refuse_at_path(reader->why, path_member(path, "path").text,
                              "needs a brush of road or canal, in edition 2.");
    return record_read(&stroke_record, brush, object, path, reader, out, &given) &&
           settle_given(given.has, path, out, reader->why) &&
           (!given.has[STROKE_PATH] ||
            waypoints_read(given.json[STROKE_PATH], path_member(path, "path").text, out,
                           reader->why)) &&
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

static json_path member_of(size_t stroke, size_t which) {
    return path_member(path_element("strokes", stroke).text, members[which].spec.name);
}

/* Metres are held to the ranges of what they stand for. */
static bool check_measures(const planet_recipe *recipe, size_t number, problem *why) {
    const planet_stroke *each = &recipe->strokes[number];
    double size = planet_stroke_size(recipe, each), metres = recipe->radius * M_PI / 180,
           largest = planet_stroke_is_way(each) ? PLANET_WAY_SIZE_MAX : SIZE_MAX_DEGREES;
    if (!isnan(each->size_m) && (size < SIZE_MIN || size > largest))
        return refuse_at_path(
            why, member_of(number, STROKE_SIZE_M).text,
            "must be from %.4g to %.4g on this planet, whose radius is %s metres.",
            1.001 * SIZE_MIN * metres, 0.999 * largest * metres,
            number_exact(recipe->radius).digits);
    if (size > largest)
        return refuse_at_path(
            why, member_of(number, STROKE_SIZE).text,
            "is a width in degrees, and must be at most %g. For metres, give size_m.", largest);
    return isnan(each->height_m) || fabs(planet_stroke_height(recipe, each)) <= HEIGHT_MAX ||
           refuse_at_path(why, member_of(number, STROKE_HEIGHT_M).text,
                          "must be within %.4g of 0 on this planet, whose radius is %s metres and "
                          "whose amplitude is %.4g.",
                          0.999 * HEIGHT_MAX * recipe->radius * planet_recipe_amplitude(recipe),
                          number_exact(recipe->radius).digits, planet_recipe_amplitude(recipe));
}

/* Each stroke is a pass over the points under it, whatever the others do. */
bool strokes_check(const planet_recipe *recipe, problem *why) {
    double coverage = 0;
    size_t stations = 0;
    for (size_t i = 0; i < recipe->stroke_count; i++) {
        const planet_stroke *each = &recipe->strokes[i];
        if (!check_measures(recipe, i, why))
            return false;
        size_t own = planet_stroke_stations(recipe, each);
        if (planet_stroke_is_way(each) && own == 0)
            return refuse_at_path(why, member_of(i, STROKE_PATH).text,
                                  "needs two points that differ, and a point between any two that "
                                  "are opposite on the planet.");
        if ((stations += own) > PLANET_STATIONS_MAX)
            return refuse(
                why, STATUS_OVER_LIMIT, member_of(i, STROKE_PATH).text,
                "With strokes[%zu], the roads and canals have %zu stations, and the limit "
                "is %d. There is one at each point of a path, and one every width between.",
                i, stations, PLANET_STATIONS_MAX);
        coverage += (own ? (double)own : 1) *
                    planet_layer_coverage(
                        &(planet_layer){.count = 1, .size = planet_stroke_size(recipe, each)});
    }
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
        if (each->path)
            waypoints_write(each, out);
        json_close(out, '}');
    }
    json_close(out, ']');
}

/* At most 28 bytes without an image, a path or metres, so an id holds 100 whatever their values.
 * The brush is stored unless it is the first, and the height always. */
void stroke_pack(const planet_stroke *stroke, int edition, image_form form, text *out) {
    planet_stroke unstored = stroke_default(edition, stroke->brush);
    unstored.brush = 0;
    unstored.height = NAN;
    planet_stroke stored = *stroke;
    stored.size_m = stored.size_m == 0 ? NAN : stored.size_m;
    stored.height_m = stored.height_m == 0 ? NAN : stored.height_m;
    record_pack(&stroke_record, stroke->brush, &stored, &unstored, out);
    if (planet_stroke_is_way(stroke))
        waypoints_pack(stroke, out);
    else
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
        !(planet_stroke_is_way(out) ? waypoints_unpack(from, out, reader->why)
                                    : image_unpack(from, reader, &out->image)))
        return false;
    given.has[STROKE_IMAGE] = out->image;
    given.has[STROKE_PATH] = out->path;
    return record_check_edition(&stroke_record, out, &given, "strokes", reader) &&
           settle_given(given.has, "id", out, reader->why);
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
    for (size_t i = 0; i < recipe->stroke_count; i++) {
        image_free(recipe->strokes[i].image);
        free((void *)recipe->strokes[i].path);
    }
    free((void *)recipe->strokes);
    recipe->strokes = NULL;
    recipe->stroke_count = 0;
}

const recipe_part strokes_part = {has_strokes,  read_strokes,   write_strokes,
                                  pack_strokes, unpack_strokes, release_strokes};
