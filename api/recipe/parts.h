/* The recipe's members that are not scalars: layers, strokes, palette and sketch. A recipe that
 * they were read into owns them, until recipe_release. */
#ifndef API_RECIPE_PARTS_H
#define API_RECIPE_PARTS_H

#include "api/params/params.h"
#include "api/recipe/image.h"
#include "api/recipe/record.h"

typedef struct recipe_part {
    bool (*is_present)(const planet_recipe *recipe);
    bool (*read)(const cJSON *json, recipe_reader *reader, planet_recipe *out);
    void (*write)(const planet_recipe *recipe, text *out);
    void (*pack)(const planet_recipe *recipe, image_form form, text *out);
    bool (*unpack)(unpacker *from, recipe_reader *reader, planet_recipe *out);
    void (*release)(planet_recipe *recipe);
} recipe_part;

extern const recipe_part layers_part, strokes_part, palette_part, sketch_part;

/* NULL for any other parameter. */
const recipe_part *recipe_part_for(uint64_t id);
const recipe_part *recipe_part_named(const char *name);

void recipe_release(planet_recipe *recipe);

/* A scalar parameter, with a default that follows others worked out. NaN if it has no value. */
double recipe_get(const planet_recipe *recipe, param_id id);

/* Whether two recipes have the same value for a part. Without memory, sets *failed. */
bool recipe_parts_match(param_id id, const planet_recipe *a, const planet_recipe *b, bool *failed);

/* The whole recipe, as JSON. `key` may be NULL. */
void recipe_write(const planet_recipe *recipe, const char *key, text *out);

/* For listing a preset's own layers. */
void layers_write(const planet_layer *layers, size_t count, int edition, text *out);

/* What can only be checked once the whole recipe is known. */
bool strokes_check(const planet_recipe *recipe, problem *why);

/* No stroke's bytes are the start of another's. */
void stroke_pack(const planet_stroke *stroke, int edition, image_form form, text *out);

/* The kinds of stroke that follow a path. */
#define STROKE_WAYS (1U << PLANET_BRUSH_ROAD | 1U << PLANET_BRUSH_CANAL)

/* What a stroke starts as: it has no place yet. */
planet_stroke stroke_default(int edition, planet_brush brush);

/* The tables, for documents that describe them. A layer's kind is its type, and a stroke's its
 * brush. */
extern const record_type layer_record, mask_record, stroke_record, palette_record;
extern const char *const brush_names[];

#endif
