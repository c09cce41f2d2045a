/* The recipe's `layers`. */
#include <stdlib.h>
#include <string.h>

#include "api/base/json.h"
#include "api/base/number.h"
#include "api/params/spec.h"
#include "api/recipe/image.h"
#include "api/recipe/layer_members.h"

static bool read_mask(const cJSON *object, const char *path, recipe_reader *reader,
                      planet_mask *out) {
    record_given given;
    unsigned by = 0;
    if (!record_read_kind(&mask_record, object, path, true, reader, &by))
        return false;
    *out = mask_default(by);
    return record_read(&mask_record, by, object, path, reader, out, &given);
}

static bool read_faces(const cJSON *json, const char *path, recipe_reader *reader,
                       planet_layer *out) {
    const char *names[PLANET_FACE_COUNT + 1] = {0};
    const cJSON *faces[PLANET_FACE_COUNT] = {0};
    memcpy(names, face_names, PLANET_FACE_COUNT * sizeof *names);
    if (cJSON_IsArray(json) && cJSON_GetArraySize(json) != PLANET_FACE_COUNT)
        return refuse_at_path(reader->why, path,
                              "must have six images: px, nx, py, ny, pz and nz.");
    if (!cJSON_IsArray(json) && !read_members(json, path, names, faces, reader->why))
        return false;
    for (int face = 0; face < PLANET_FACE_COUNT; face++) {
        const cJSON *image = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, face) : faces[face];
        const json_path place =
            cJSON_IsArray(json) ? path_element(path, (size_t)face) : path_member(path, names[face]);
        if (!image)
            return refuse_at_path(reader->why, place.text, "is missing: all six faces are needed.");
        if (!image_read(image, place.text, reader, &out->images[face]))
            return false;
    }
    return true;
}

static bool check_layer(const planet_layer *layer, const char *path, problem *why) {
    bool stamps = layer->type == PLANET_LAYER_BRUSHES;
    if (layer->clamp_min > layer->clamp_max)
        return refuse_at_path(why, path_member(path, "clamp_min").text,
                              "must not be above clamp_max, which is %s.",
                              number_exact(layer->clamp_max).digits);
    if (layer->type == PLANET_LAYER_HEIGHTMAP && !layer->images[0])
        return refuse_at_path(
            why, path_member(path, "image").text,
            "is missing. Give an equirectangular PNG or JPEG in base64, or six faces.");
    if (layer->low > layer->high || (layer->low == layer->high && layer->low != 0))
        return refuse_at_path(
            why, path_member(path, "high").text,
            "must be above low, which is %s. They are the metres of white and of black.",
            number_exact(layer->low).digits);
    if (layer->mask.by == PLANET_MASK_LATITUDE && (layer->mask.from < 0 || layer->mask.to < 0))
        return refuse_at_path(
            why, path_member(path, layer->mask.from < 0 ? "mask.from" : "mask.to").text,
            "is degrees from the equator, north or south: it must be from 0 to 90.");
    if (stamps && !layer->brushes)
        return refuse_at_path(why, path_member(path, "brush").text,
                              "must name at least one brush.");
    const json_path count = path_member(path, "count");
    if (stamps && layer->count * (1 + layer->children) > PLANET_COUNT_MAX)
        return refuse(why, STATUS_OVER_LIMIT, count.text,
                      "%s: with their children there are %d stamps, and the limit is %d.",
                      count.text, layer->count * (1 + layer->children), PLANET_COUNT_MAX);
    return !stamps || planet_layer_coverage(layer) <= PLANET_COVERAGE_MAX ||
           refuse(why, STATUS_OVER_LIMIT, count.text,
                  "%s: these stamps would cover the planet %.0f times over, and the limit is %d. "
                  "Lower count or size.",
                  count.text, planet_layer_coverage(layer), PLANET_COVERAGE_MAX);
}

/* Ids are held to this too: planet.json could not describe one that broke it. */
static bool check_conflicts(const planet_layer *layer, const bool *given, const char *path,
                            problem *why) {
    for (size_t i = LAYER_NOISE_FIRST; layer->main && i < LAYER_NOISE_END; i++)
        if (given[i])
            return refuse_at_path(why, path_member(path, layer_record.members[i].spec.name).text,
                                  "cannot be combined with main, which takes it from the recipe.");
    return !given[LAYER_IMAGE] || !(given[LAYER_FACES] || given[LAYER_BRUSH]) ||
           refuse_at_path(why, path_member(path, "image").text,
                          "cannot be combined with %s: give one of them.",
                          given[LAYER_FACES] ? "faces" : "brush");
}

static bool read_layer(const cJSON *object, const char *path, recipe_reader *reader,
                       planet_layer *out) {
    record_given given;
    const cJSON *const *found = given.json;
    unsigned type = 0;
    if (!record_read_kind(&layer_record, object, path, true, reader, &type))
        return false;
    *out = planet_edition_layer(reader->edition, type);
    if (!record_read(&layer_record, type, object, path, reader, out, &given))
        return false;
    if (out->low != 0 && !cJSON_GetObjectItem(object, "high"))
        return refuse_at_path(reader->why, path_member(path, "high").text,
                              "is missing. Give the metres of white, as low gives those of black.");
    if (out->low != out->high && !given.has[LAYER_BLEND])
        out->blend = PLANET_BLEND_ALPHA;
    return check_conflicts(out, given.has, path, reader->why) &&
           (!found[LAYER_MASK] ||
            read_mask(found[LAYER_MASK], path_member(path, "mask").text, reader, &out->mask)) &&
           (!found[LAYER_IMAGE] || image_read(found[LAYER_IMAGE], path_member(path, "image").text,
                                              reader, &out->images[0])) &&
           (!found[LAYER_FACES] ||
            read_faces(found[LAYER_FACES], path_member(path, "faces").text, reader, out)) &&
           check_layer(out, path, reader->why);
}

static planet_layer *allocate(planet_recipe *recipe, size_t count) {
    planet_layer *layers = calloc(count + 1, sizeof *layers);
    recipe->layers = layers;
    recipe->layer_count = layers ? count : 0;
    return layers;
}

static bool read_layers(const cJSON *json, recipe_reader *reader, planet_recipe *out) {
    const cJSON *item;
    size_t count;
    if (!read_list(json, "layers", PLANET_LAYERS_MAX, &item, &count, reader->why))
        return false;
    planet_layer *layers = allocate(out, count);
    if (!layers)
        return refuse_no_memory(reader->why);
    for (size_t i = 0; i < count; i++, item = item->next)
        if (!read_layer(item, path_element("layers", i).text, reader, &layers[i]))
            return false;
    return true;
}

static void write_layer(const planet_layer *layer, int edition, text *out) {
    json_open(out, NULL, '{');
    for (size_t i = 0; i < layer_record.count; i++) {
        bool unused = (layer->main && i >= LAYER_NOISE_FIRST && i < LAYER_NOISE_END) ||
                      (i == LAYER_BRUSH && layer->images[0]);
        record_write(&(record_type){&layer_record.members[i], unused ? 0 : 1}, layer->type, layer,
                     edition, out);
    }
    if (layer->mask.by != PLANET_MASK_NONE) {
        json_open(out, "mask", '{');
        record_write(&mask_record, layer->mask.by, &layer->mask, edition, out);
        json_close(out, '}');
    }
    if (layer->images[1]) {
        json_open(out, "faces", '{');
        for (int face = 0; face < PLANET_FACE_COUNT; face++)
            image_write(layer->images[face], face_names[face], out);
        json_close(out, '}');
    } else if (layer->images[0]) {
        image_write(layer->images[0], "image", out);
    }
    json_close(out, '}');
}

void layers_write(const planet_layer *layers, size_t count, int edition, text *out) {
    json_open(out, "layers", '[');
    for (size_t i = 0; i < count; i++)
        write_layer(&layers[i], edition, out);
    json_close(out, ']');
}

static void write_layers(const planet_recipe *recipe, text *out) {
    layers_write(recipe->layers, recipe->layer_count, recipe->edition, out);
}

/* For each: its type and record, its mask's source and record, and its images after their count. */
static void pack_layers(const planet_recipe *recipe, image_form form, text *out) {
    pack_whole(out, recipe->layer_count);
    for (const planet_layer *layer = recipe->layers; layer < recipe->layers + recipe->layer_count;
         layer++) {
        const planet_layer defaults = planet_edition_layer(recipe->edition, layer->type);
        const planet_mask plain_mask = mask_default(layer->mask.by);
        size_t images = layer->images[1] ? PLANET_FACE_COUNT : layer->images[0] != NULL;
        pack_whole(out, layer->type);
        record_pack(&layer_record, layer->type, layer, &defaults, out);
        pack_whole(out, layer->mask.by);
        record_pack(&mask_record, layer->mask.by, &layer->mask, &plain_mask, out);
        pack_whole(out, images);
        for (size_t i = 0; i < images; i++)
            image_pack(layer->images[i], form, out);
    }
}

static bool unpack_kind(const record_type *type, unpacker *from, const char *path,
                        recipe_reader *reader, unsigned *kind) {
    uint64_t packed = unpack_whole(from);
    *kind = (unsigned)packed;
    return value_is_allowed(&type->members[0].spec, (double)packed) &&
           reader_admits(reader, path, &type->members[0].spec, *kind);
}

static bool unpack_mask(unpacker *from, recipe_reader *reader, planet_mask *out) {
    record_given given;
    unsigned by;
    if (!unpack_kind(&mask_record, from, "layers.mask", reader, &by))
        return false;
    *out = mask_default(by);
    return record_unpack(&mask_record, by, from, out, &given) && out->by == by &&
           record_check_edition(&mask_record, out, &given, "layers.mask", reader);
}

static bool unpack_layer(unpacker *from, recipe_reader *reader, planet_layer *out) {
    record_given given;
    unsigned type;
    if (!unpack_kind(&layer_record, from, "layers", reader, &type))
        return false;
    *out = planet_edition_layer(reader->edition, type);
    if (!record_unpack(&layer_record, type, from, out, &given) || out->type != type ||
        !unpack_mask(from, reader, &out->mask))
        return false;
    uint64_t images = unpack_whole(from);
    bool read =
        images == 0 || (images == 1 && layer_record.members[LAYER_IMAGE].kinds >> type & 1) ||
        (images == PLANET_FACE_COUNT && layer_record.members[LAYER_FACES].kinds >> type & 1);
    for (size_t i = 0; read && i < images; i++)
        read = image_unpack(from, reader, &out->images[i]) && out->images[i];
    given.has[LAYER_MASK] = out->mask.by != PLANET_MASK_NONE;
    given.has[LAYER_IMAGE] = images == 1;
    given.has[LAYER_FACES] = images == PLANET_FACE_COUNT;
    return read && record_check_edition(&layer_record, out, &given, "layers", reader) &&
           check_conflicts(out, given.has, "id", reader->why) &&
           check_layer(out, "id", reader->why);
}

static bool unpack_layers(unpacker *from, recipe_reader *reader, planet_recipe *out) {
    uint64_t count = unpack_whole(from);
    if (count > PLANET_LAYERS_MAX)
        return false;
    planet_layer *layers = allocate(out, count);
    bool read = layers || refuse_no_memory(reader->why);
    for (size_t i = 0; layers && read && i < count; i++)
        read = unpack_layer(from, reader, &layers[i]);
    return read;
}

static bool has_layers(const planet_recipe *recipe) {
    return recipe->layer_count > 0;
}

static void release_layers(planet_recipe *recipe) {
    for (size_t i = 0; i < recipe->layer_count * PLANET_FACE_COUNT; i++)
        image_free(recipe->layers[i / PLANET_FACE_COUNT].images[i % PLANET_FACE_COUNT]);
    free((void *)recipe->layers);
    recipe->layers = NULL;
    recipe->layer_count = 0;
}

const recipe_part layers_part = {has_layers,  read_layers,   write_layers,
                                 pack_layers, unpack_layers, release_layers};
