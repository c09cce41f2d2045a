/* Packed: edition, preset, the seed's size and bytes, then the number and value of each parameter
 * that differs from the preset's in that edition, in rising order. An id is that and the low 16
 * bits of its CRC-32, in unpadded URL-safe base64. */
#include "api/recipe/id.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "api/base/base64.h"
#include "api/recipe/pack.h"

void recipe_set(planet_recipe *recipe, param_id id, double value) {
    if (id == PARAM_OCEAN || id == PARAM_SEA_LEVEL)
        recipe->ocean = recipe->sea_level = NAN;
    value_set(&params[id].spec, recipe, value);
}

void recipe_canonicalise(planet_recipe *recipe) {
    if (isnan(recipe->amplitude))
        return;
    double given = recipe->amplitude;
    recipe->amplitude = planet_edition_recipe(recipe->edition, recipe->preset).amplitude;
    if (planet_recipe_amplitude(recipe) != given)
        recipe->amplitude = given;
}

void recipe_pack(const planet_recipe *recipe, param_stage last, image_form form, text *out) {
    const planet_recipe defaults = planet_edition_recipe(recipe->edition, recipe->preset);
    pack_whole(out, (uint64_t)recipe->edition);
    pack_whole(out, recipe->preset);
    pack_whole(out, strlen(recipe->seed));
    text_add(out, recipe->seed);
    for (param_id id = PARAM_EDITION + 1; id < PARAM_RECIPE_END; id++) {
        const recipe_part *part = recipe_part_for(id);
        double value = part ? NAN : value_get(&params[id].spec, recipe);
        if (params[id].stage > last ||
            (part ? !part->is_present(recipe)
                  : isnan(value) || value == value_get(&params[id].spec, &defaults)))
            continue;
        pack_whole(out, id);
        if (part)
            part->pack(recipe, form, out);
        else
            pack_number(out, value);
    }
}

static void start_edits_key(const planet_recipe *recipe, text *out) {
    text_add_byte(out, 'e');
    recipe_pack(recipe, STAGE_WORLD, IMAGE_DIGEST, out);
    pack_whole(out, 0); /* which starts no packed parameter */
    pack_number(out, recipe->radius);
    pack_number(out, planet_recipe_amplitude(recipe));
}

void recipe_edits_key(const planet_recipe *recipe, text *out) {
    start_edits_key(recipe, out);
    for (size_t i = 0; i < recipe->stroke_count; i++)
        stroke_pack(&recipe->strokes[i], recipe->edition, IMAGE_DIGEST, out);
}

size_t recipe_strokes_within(const planet_recipe *recipe, size_t bytes) {
    text key = {0};
    start_edits_key(recipe, &key);
    size_t count = 0;
    for (; count < recipe->stroke_count; count++) {
        stroke_pack(&recipe->strokes[count], recipe->edition, IMAGE_DIGEST, &key);
        if (key.size > bytes || key.failed)
            break;
    }
    text_free(&key);
    return count;
}

static bool unpack_parameter(unpacker *from, uint64_t id, recipe_reader *reader,
                             planet_recipe *recipe) {
    if (recipe_part_for(id))
        return reader_admits(reader, NULL, &params[id].spec, NAN) &&
               recipe_part_for(id)->unpack(from, reader, recipe);
    double value = unpack_number(from);
    if (id >= PARAM_RECIPE_END || !value_is_allowed(&params[id].spec, value) ||
        !reader_admits(reader, NULL, &params[id].spec, value))
        return false;
    recipe_set(recipe, (param_id)id, value);
    return true;
}

bool recipe_unpack(unpacker *from, recipe_reader *reader, planet_recipe *recipe) {
    double edition = (double)unpack_whole(from), preset = (double)unpack_whole(from);
    uint64_t seed_size = unpack_whole(from);
    if (!value_is_allowed(&params[PARAM_EDITION].spec, edition) ||
        !value_is_allowed(&params[PARAM_PRESET].spec, preset) || seed_size == 0 ||
        seed_size > PLANET_SEED_MAX)
        return false;
    reader->edition = (int)edition;
    if (!reader_admits(reader, NULL, &params[PARAM_PRESET].spec, preset))
        return false;
    *recipe = planet_edition_recipe(reader->edition, (planet_preset)preset);
    unpack_bytes(from, recipe->seed, seed_size);
    recipe->seed[seed_size] = 0;
    for (uint64_t last = PARAM_EDITION, id; from->at < from->end && !from->failed; last = id) {
        id = unpack_whole(from);
        if (id <= last || !unpack_parameter(from, id, reader, recipe))
            return false;
    }
    recipe_canonicalise(recipe);
    return !from->failed && strlen(recipe->seed) == seed_size &&
           utf8_is_valid(recipe->seed, seed_size) && strokes_check(recipe, reader->why);
}

static uint16_t check_of(const char *bytes, size_t size) {
    return (uint16_t)crc32_z(0, (const Bytef *)bytes, size);
}

static void add_check(text *packed) {
    uint16_t check = check_of(packed->data, packed->size);
    text_add_bytes(packed, &check, sizeof check);
}

static bool is_intact(const text *packed) {
    uint16_t check = check_of(packed->data, packed->size - sizeof check);
    return memcmp(packed->data + packed->size - sizeof check, &check, sizeof check) == 0;
}

void id_write(const planet_recipe *recipe, text *out) {
    text packed = {0};
    recipe_pack(recipe, STAGE_FIELD, IMAGE_WHOLE, &packed);
    add_check(&packed);
    out->failed |= packed.failed;
    base64_encode(out, packed.data, packed.size, BASE64_URL);
    text_free(&packed);
}

bool id_read(const char *id, size_t size, planet_recipe *recipe, recipe_reader *reader) {
    problem *why = reader->why;
    why->status = 0;
    if (size > ID_MAX)
        return refuse(why, STATUS_BAD_REQUEST, "id",
                      "The id has %zu characters, and the limit is %d.", size, ID_MAX);
    text packed = {0}, again = {0};
    bool valid = base64_decode(&packed, id, size) && packed.size > 2;
    if (valid) {
        const uint8_t *bytes = (const uint8_t *)packed.data;
        valid = recipe_unpack(&(unpacker){bytes, bytes + packed.size - 2, false}, reader, recipe);
    }
    /* Spelling it again checks the CRC, and leaves every recipe exactly one id. */
    if (valid)
        id_write(recipe, &again);
    valid = valid && again.size == size && memcmp(again.data, id, size) == 0;
    bool too_new = reader->too_new && is_intact(&packed);
    bool no_memory = packed.failed || again.failed;
    text_free(&packed);
    text_free(&again);
    if (too_new)
        snprintf(why->parameter, sizeof why->parameter, "id");
    if (too_new || why->status == STATUS_DEFERRED)
        return false;
    if (no_memory || why->status == STATUS_UNAVAILABLE)
        return refuse_no_memory(why);
    return valid ||
           refuse(why, STATUS_BAD_REQUEST, "id",
                  "The id is not one that this version of planetd can read: it may be cut short, "
                  "changed in letter case, or from a later version. Ids come from planet.json, or "
                  "from a POST to /v2/recipes.");
}
