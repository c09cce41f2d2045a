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

// clang-format off
static const member members[] = {
    [STROKE_BRUSH] = {EVERY_KIND, 0, {"brush", KEYWORD(AT(brush), brush_names), 0,
        "flatten makes a true plane; the others add their shape to the ground."}},
    [STROKE_LAT] = {EVERY_KIND, 6, {"lat", REAL(AT(lat), -90, 90), NAN, "Required."}},
    [STROKE_LON] = {EVERY_KIND, 6, {"lon", REAL(AT(lon), -360, 360), NAN, "Required."}},
    {EVERY_KIND, 6, {"size", REAL(AT(size), 1e-5, 120), 10, "The diameter, in degrees."}},
    {EVERY_KIND, 6, {"height", REAL(AT(height), -10, 10), 0.5,
        "In units of amplitude x radius. For flatten, the plane's height over the sea at its "
        "middle, by default the ground's."}},
    {EVERY_KIND, 3, {"falloff", REAL(AT(falloff), 0, 1), 0.3,
        "The share of the radius over which it fades."}},
    {EVERY_KIND, 2, {"rotation", REAL(AT(rotation), -360, 360), 0, "Degrees clockwise from north."}},
    [STROKE_IMAGE] = {EVERY_KIND, 0, {"image", OTHER, 0, "A PNG in base64, in place of brush."}},
};
// clang-format on

const record_type stroke_record = {members, COUNT_OF(members)};

static planet_stroke blank_stroke(void) {
    planet_stroke stroke = {0};
    for (size_t i = 0; i < STROKE_IMAGE; i++)
        value_set(&members[i].spec, &stroke, members[i].spec.initial);
    stroke.height = NAN;
    return stroke;
}

static bool complete_stroke(planet_stroke *stroke, const char *path, problem *why) {
    if (isnan(stroke->height) && (stroke->brush != PLANET_BRUSH_FLATTEN || stroke->image))
        stroke->height = 0.5;
    return !(isnan(stroke->lat) || isnan(stroke->lon)) ||
           refuse_at_path(why, path_member(path, isnan(stroke->lat) ? "lat" : "lon").text,
                          "is missing: a stroke needs lat and lon.");
}

static bool read_stroke(const cJSON *object, const char *path, recipe_reader *reader,
                        planet_stroke *out) {
    const cJSON *found[MEMBERS_MAX];
    *out = blank_stroke();
    if (!record_read(&stroke_record, 0, object, path, out, found, reader->why))
        return false;
    const json_path image = path_member(path, "image");
    if (found[STROKE_IMAGE] && found[STROKE_BRUSH])
        return refuse_at_path(reader->why, image.text,
                              "cannot be combined with brush: give one of them.");
    return (!found[STROKE_IMAGE] ||
            image_read(found[STROKE_IMAGE], image.text, reader, &out->image)) &&
           complete_stroke(out, path, reader->why);
}

static planet_stroke *allocate(planet_recipe *recipe, size_t count) {
    planet_stroke *strokes = calloc(count + 1, sizeof *strokes);
    recipe->strokes = strokes;
    recipe->stroke_count = strokes ? count : 0;
    return strokes;
}

/* Each stroke is a pass over the points under it, whatever the others do. */
static bool check_coverage(const planet_recipe *recipe, problem *why) {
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
    return read && check_coverage(out, reader->why);
}

static void write_strokes(const planet_recipe *recipe, text *out) {
    json_open(out, "strokes", '[');
    for (const planet_stroke *each = recipe->strokes; each < recipe->strokes + recipe->stroke_count;
         each++) {
        size_t skipped = each->image ? STROKE_LAT : 0;
        json_open(out, NULL, '{');
        record_write(&(record_type){members + skipped, COUNT_OF(members) - skipped}, 0, each, out);
        if (each->image)
            image_write(each->image, "image", out);
        json_close(out, '}');
    }
    json_close(out, ']');
}

/* At most 28 bytes each without an image, so an id holds 100 whatever their values. */
static void pack_strokes(const planet_recipe *recipe, text *out) {
    const planet_stroke blank = blank_stroke();
    pack_whole(out, recipe->stroke_count);
    for (size_t i = 0; i < recipe->stroke_count; i++) {
        record_pack(&stroke_record, 0, &recipe->strokes[i], &blank, out);
        image_pack(recipe->strokes[i].image, out);
    }
}

static bool unpack_strokes(unpacker *from, recipe_reader *reader, planet_recipe *out) {
    uint64_t count = unpack_whole(from);
    if (count > (uint64_t)(from->end - from->at))
        return false;
    planet_stroke *strokes = allocate(out, count);
    if (!strokes)
        return refuse_no_memory(reader->why);
    for (planet_stroke *each = strokes; each < strokes + count; each++) {
        *each = blank_stroke();
        if (!record_unpack(&stroke_record, 0, from, each) ||
            !image_unpack(from, reader, &each->image) ||
            (each->image && each->brush != blank_stroke().brush) ||
            !complete_stroke(each, "id", reader->why))
            return false;
    }
    return check_coverage(out, reader->why);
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
