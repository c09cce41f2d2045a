/* The recipe's `palette`. */
#include <stdlib.h>
#include <string.h>

#include "api/base/json.h"
#include "api/params/spec.h"
#include "api/recipe/parts.h"

#define OPAQUE 0xFF000000U

enum { PALETTE_LAND, PALETTE_SEA, PALETTE_BIOMES, PALETTE_ATMOSPHERE, PALETTE_CLOUDS };

// clang-format off
static const member members[] = {
    [PALETTE_LAND] = {EVERY_KIND, 0, {"land", OTHER, 0, "A ramp from the shore to the greatest height."}},
    [PALETTE_SEA] = {EVERY_KIND, 0, {"sea", OTHER, 0, "A ramp from the shore to the greatest depth."}},
    [PALETTE_BIOMES] = {EVERY_KIND, 0, {"biomes", OTHER, 0, "An object of colours, by the biomes' names."}},
    [PALETTE_ATMOSPHERE] = {EVERY_KIND, 0, {"atmosphere", OTHER, 0, "The air's colour."}},
    [PALETTE_CLOUDS] = {EVERY_KIND, 0, {"clouds", OTHER, 0, "The clouds' colour."}},
};
// clang-format on

RECORD_FITS(members, 1);

const record_type palette_record = {members, COUNT_OF(members)};

static const value_spec stop_place = {"at", REAL(0, 0, 1), 0, NULL};

static bool read_hex_color(const char *typed, planet_color *out) {
    typed += strspn(typed, " \t");
    typed += *typed == '#' ? 1 : strncasecmp(typed, "0x", 2) == 0 ? 2 : 0;
    size_t digits = strspn(typed, "0123456789abcdefABCDEF");
    uint32_t value = (uint32_t)strtoul(typed, NULL, 16);
    *out = OPAQUE |
           (digits == 3 ? (value & 0xF00) * 0x1100 + (value & 0xF0) * 0x110 + (value & 0xF) * 0x11
                        : value);
    return (digits == 3 || digits == 6) && !typed[digits + strspn(typed + digits, " \t")];
}

static bool read_color(const cJSON *json, const char *path, planet_color *out, problem *why) {
    static const value_spec channel = {"", WHOLE(0, 0, 255), 0, NULL};
    if (cJSON_IsString(json) && read_hex_color(json->valuestring, out))
        return true;
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 3)
        return refuse_at_path(
            why, path, "must be a colour: \"#rrggbb\", or [red, green, blue] from 0 to 255.");
    *out = OPAQUE;
    for (int i = 0; i < 3; i++) {
        double value;
        if (!value_parse(&channel, path_element(path, (size_t)i).text,
                         raw_from_json(cJSON_GetArrayItem(json, i)), &value, why))
            return false;
        *out |= (uint32_t)value << (16 - 8 * i);
    }
    return true;
}

/* A colour, which keeps its even place, or {at, color}. */
static bool read_stop(const cJSON *json, const char *path, struct planet_stop *out, problem *why) {
    const cJSON *found[2] = {NULL, json};
    if (cJSON_IsObject(json) && !read_members(json, path, WORDS("at", "color"), found, why))
        return false;
    return (!found[0] || value_parse(&stop_place, path_member(path, "at").text,
                                     raw_from_json(found[0]), &out->at, why)) &&
           read_color(found[1], cJSON_IsObject(json) ? path_member(path, "color").text : path,
                      &out->color, why);
}

static bool read_ramp(const cJSON *json, const char *path, planet_ramp *out, problem *why) {
    const cJSON *item = json;
    out->count = 1;
    if (cJSON_IsArray(json) && !cJSON_IsNumber(json->child) &&
        !read_list(json, path, PLANET_STOPS_MAX, &item, &out->count, why))
        return false;
    for (size_t i = 0; i < out->count; i++, item = item->next) {
        const json_path place = path_element(path, i);
        out->stops[i].at = i ? (double)i / (double)(out->count - 1) : 0;
        if (!read_stop(item, item == json ? path : place.text, &out->stops[i], why))
            return false;
        if (i > 0 && out->stops[i].at < out->stops[i - 1].at)
            return refuse_at_path(why, path_member(place.text, "at").text,
                                  "must not be below the stop before it.");
    }
    return true;
}

static bool read_biomes(const cJSON *json, planet_color *out, problem *why) {
    const char *names[PLANET_BIOME_COUNT + 1] = {0};
    const cJSON *found[PLANET_BIOME_COUNT];
    for (size_t i = 0; i < PLANET_BIOME_COUNT; i++)
        names[i] = planet_biomes[i].name;
    bool read = read_members(json, "palette.biomes", names, found, why);
    for (size_t i = 0; read && i < PLANET_BIOME_COUNT; i++)
        read = !found[i] ||
               read_color(found[i], path_member("palette.biomes", names[i]).text, &out[i], why);
    return read;
}

static bool read_palette(const cJSON *json, recipe_reader *reader, planet_recipe *out) {
    planet_palette *colors = calloc(1, sizeof *colors);
    problem *why = reader->why;
    record_given given;
    const cJSON *const *found = given.json;
    out->palette = colors;
    if (!colors)
        return refuse_no_memory(why);
    if (cJSON_IsArray(json))
        return read_ramp(json, "palette", &colors->land, why);
    return record_read(&palette_record, 0, json, "palette", reader, colors, &given) &&
           (!found[PALETTE_LAND] ||
            read_ramp(found[PALETTE_LAND], "palette.land", &colors->land, why)) &&
           (!found[PALETTE_SEA] ||
            read_ramp(found[PALETTE_SEA], "palette.sea", &colors->sea, why)) &&
           (!found[PALETTE_BIOMES] || read_biomes(found[PALETTE_BIOMES], colors->biomes, why)) &&
           (!found[PALETTE_ATMOSPHERE] ||
            read_color(found[PALETTE_ATMOSPHERE], "palette.atmosphere", &colors->atmosphere,
                       why)) &&
           (!found[PALETTE_CLOUDS] ||
            read_color(found[PALETTE_CLOUDS], "palette.clouds", &colors->clouds, why));
}

static void write_color(const char *key, planet_color color, text *out) {
    if (!color)
        return;
    json_key(out, key);
    text_printf(out, "\"#%06x\"", color & ~OPAQUE);
}

static void write_ramp(const char *key, const planet_ramp *colors, text *out) {
    if (colors->count == 0)
        return;
    json_open(out, key, '[');
    for (size_t i = 0; i < colors->count; i++) {
        json_open(out, NULL, '{');
        json_number(out, "at", colors->stops[i].at);
        write_color("color", colors->stops[i].color, out);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void write_palette(const planet_recipe *recipe, text *out) {
    const planet_palette *colors = recipe->palette;
    json_open(out, "palette", '{');
    write_ramp("land", &colors->land, out);
    write_ramp("sea", &colors->sea, out);
    json_open(out, "biomes", '{');
    for (size_t i = 0; i < PLANET_BIOME_COUNT; i++)
        write_color(planet_biomes[i].name, colors->biomes[i], out);
    json_close(out, '}');
    write_color("atmosphere", colors->atmosphere, out);
    write_color("clouds", colors->clouds, out);
    json_close(out, '}');
}

/* Both ramps; the atmosphere and clouds; then each biome that is set, after its number plus 1; then
 * 0. */
static void pack_palette(const planet_recipe *recipe, image_form form, text *out) {
    (void)form;
    const planet_palette *colors = recipe->palette;
    for (int sea = 0; sea < 2; sea++) {
        const planet_ramp *each = sea ? &colors->sea : &colors->land;
        pack_whole(out, each->count);
        for (size_t i = 0; i < each->count; i++) {
            pack_number(out, each->stops[i].at);
            pack_whole(out, each->stops[i].color);
        }
    }
    pack_whole(out, colors->atmosphere);
    pack_whole(out, colors->clouds);
    for (size_t i = 0; i < PLANET_BIOME_COUNT; i++)
        if (colors->biomes[i]) {
            pack_whole(out, i + 1);
            pack_whole(out, colors->biomes[i]);
        }
    pack_whole(out, 0);
}

static planet_color unpack_color(unpacker *from) {
    uint64_t packed = unpack_whole(from);
    return packed ? OPAQUE | (planet_color)packed : 0;
}

static bool unpack_ramp(unpacker *from, planet_ramp *out) {
    out->count = unpack_whole(from);
    bool read = out->count <= PLANET_STOPS_MAX;
    for (size_t i = 0; read && i < out->count; i++) {
        out->stops[i].at = unpack_number(from);
        out->stops[i].color = OPAQUE | unpack_color(from);
        read = out->stops[i].at >= (i ? out->stops[i - 1].at : 0) && out->stops[i].at <= 1;
    }
    return read;
}

static record_given members_in(const planet_palette *colors) {
    record_given given = {.has = {[PALETTE_LAND] = colors->land.count,
                                  [PALETTE_SEA] = colors->sea.count,
                                  [PALETTE_ATMOSPHERE] = colors->atmosphere,
                                  [PALETTE_CLOUDS] = colors->clouds}};
    for (size_t i = 0; i < PLANET_BIOME_COUNT; i++)
        given.has[PALETTE_BIOMES] |= colors->biomes[i] != 0;
    return given;
}

static bool unpack_palette(unpacker *from, recipe_reader *reader, planet_recipe *out) {
    planet_palette *colors = calloc(1, sizeof *colors);
    out->palette = colors;
    if (!colors)
        return refuse_no_memory(reader->why);
    if (!unpack_ramp(from, &colors->land) || !unpack_ramp(from, &colors->sea))
        return false;
    colors->atmosphere = unpack_color(from);
    colors->clouds = unpack_color(from);
    uint64_t biome;
    while ((biome = unpack_whole(from)) > 0 && biome <= PLANET_BIOME_COUNT)
        colors->biomes[biome - 1] = unpack_color(from);
    const record_given given = members_in(colors);
    return biome == 0 && record_check_edition(&palette_record, colors, &given, "palette", reader);
}

static bool has_palette(const planet_recipe *recipe) {
    return recipe->palette && memchr(members_in(recipe->palette).has, true, COUNT_OF(members));
}

static void release_palette(planet_recipe *recipe) {
    free((void *)recipe->palette);
    recipe->palette = NULL;
}

const recipe_part palette_part = {has_palette,  read_palette,   write_palette,
                                  pack_palette, unpack_palette, release_palette};
