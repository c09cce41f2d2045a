/* Trees, bushes and rocks. Each cell of a fine grid on the cube may hold one, so every tile that
 * looks at a cell finds the same. */
#include "core/outputs/lod/props.h"

#include "core/foundations/base/random.h"
#include "core/outputs/lod/chart.h"
#include "core/outputs/lod/prop_choice.h"

/* A tile looks at up to 2^LISTED cells each way. Places are whole numbers at PLACE_LEVEL. */
enum { LISTED = 6, CELL_LEVEL_MAX = 24, PLACE_LEVEL = 34 };

typedef struct prop_search {
    const planet_field *field;
    const planet_piece *tile;
    const prop_filter *filter;
    uint64_t seed;
    int cell_level;
    double kept; /* the share of cells that are used, which makes up for rounding their size */
    direction_batch points;
    uint64_t ids[BATCH];
    planet_prop *out;
    planet_prop_kind *kinds; /* may be NULL */
    size_t count;
} prop_search;

static uint64_t cell_id(planet_face face, uint64_t x, uint64_t y) {
    return (uint64_t)face << 2 * CELL_LEVEL_MAX | x << CELL_LEVEL_MAX | y;
}

static uint64_t luck_of(const prop_search *self, size_t i) {
    return seed_numbered(~self->seed, self->ids[i]);
}

static void plant(prop_search *self, size_t i, const field_values *values, planet_prop_type type,
                  uint64_t random) {
    vec3 up = batch_get(&self->points, i);
    double rotation = random_between(&random, 0, 360);
    double large = random_between(&random, 0, 1);
    self->out[self->count++] = (planet_prop){
        self->ids[i],
        type,
        values->biome[i],
        field_position(self->field, up, values->ground.height[i]),
        up,
        rotation,
        type == PLANET_PROP_ROCK ? 0.4 + 1.6 * large * large * large : 0.7 + 0.6 * large};
}

static bool is_free(const field_values *values, size_t i) {
    return values->water.kind[i] == WATER_NONE && values->levelled[i] == 0;
}

static void plant_by_biome(prop_search *self, const field_query *query,
                           const field_values *values) {
    vec3 normals[BATCH];
    field_normals(self->field, query, &self->points, normals);
    for (size_t i = 0; i < self->points.count; i++) {
        uint64_t random = luck_of(self, i);
        planet_prop_type type = prop_by_biome(
            values->biome[i], (float)vec_angle(normals[i], batch_get(&self->points, i)),
            random_between(&random, 0, 1));
        if (type < PLANET_PROP_TYPE_COUNT && is_free(values, i))
            plant(self, i, values, type, random);
    }
}

/* Slopes take four more samples each, so only the places that the cover chooses are measured. */
static void plant_by_cover(prop_search *self, const field_query *query,
                           const field_values *values) {
    planet_prop_kind kinds[BATCH];
    uint64_t randoms[BATCH];
    float wanted[BATCH];
    for (size_t i = 0; i < self->points.count; i++) {
        randoms[i] = luck_of(self, i);
        float draw = (float)random_between(&randoms[i], 0, 1);
        kinds[i] = prop_by_cover(values, i, draw, (float)random_between(&randoms[i], 0, 1));
        wanted[i] = kinds[i] < PLANET_PROP_KIND_COUNT && is_free(values, i) ? 1 : 0;
    }
    batch_subset chosen;
    vec3 normals[BATCH];
    batch_select(&self->points, wanted, &chosen);
    field_normals(self->field, query, &chosen.points, normals);
    for (size_t each = 0; each < chosen.points.count; each++) {
        size_t i = chosen.source[each];
        if (!prop_stands(kinds[i], (float)vec_angle(normals[each], batch_get(&self->points, i)),
                         (float)random_between(&randoms[i], 0, 1)))
            continue;
        if (self->kinds)
            self->kinds[self->count] = kinds[i];
        plant(self, i, values, prop_type_of(kinds[i]), randoms[i]);
    }
}

/* Which props there are never depends on the spacing. */
static void stand_on_coarser_ground(prop_search *self, size_t first) {
    const field_query query = {field_spacing(self->field, self->tile->spacing), PLANET_WATER_NONE,
                               FIELD_SHAPE};
    field_values values;
    planet_prop *props = self->out + first;
    batch_seal(&self->points, self->count - first);
    for (size_t i = 0; i < self->points.count; i++)
        batch_set(&self->points, i, props[i].up);
    field_evaluate(self->field, &query, &self->points, &values);
    for (size_t i = 0; i < self->points.count; i++)
        props[i].position = field_position(self->field, props[i].up, values.ground.height[i]);
}

static void flush(prop_search *self) {
    const field_query query = {self->filter->spacing, PLANET_WATER_NONE, FIELD_COLOR};
    field_values values;
    size_t first = self->count;
    batch_seal(&self->points, self->points.count);
    field_evaluate(self->field, &query, &self->points, &values);
    (self->field->has_cover ? plant_by_cover : plant_by_biome)(self, &query, &values);
    if (self->tile->spacing > 0)
        stand_on_coarser_ground(self, first);
    self->points.count = 0;
}

/* A cell coarser than the props' is stood for by one of its children, and so on down. */
static void consider(prop_search *self, int level, uint64_t x, uint64_t y) {
    const planet_piece *tile = self->tile;
    for (; level < self->cell_level; level++) {
        uint64_t child = seed_numbered(self->seed + (uint64_t)level + 1, cell_id(tile->face, x, y));
        x = 2 * x + (child & 1);
        y = 2 * y + (child >> 1 & 1);
    }
    uint64_t id = cell_id(tile->face, x, y), random = seed_numbered(self->seed, id);
    double cell = (double)((uint64_t)1 << (PLACE_LEVEL - level));
    x = (uint64_t)(((double)x + random_between(&random, 0.1, 0.9)) * cell);
    y = (uint64_t)(((double)y + random_between(&random, 0.1, 0.9)) * cell);
    int shift = PLACE_LEVEL - tile->level;
    if (random_between(&random, 0, 1) >= self->kept || x >> shift != (uint64_t)tile->x ||
        y >> shift != (uint64_t)tile->y)
        return;
    vec3 up = cube_direction(1, tile->face, ldexp((double)x + 0.5, -PLACE_LEVEL),
                             ldexp((double)y + 0.5, -PLACE_LEVEL));
    if (self->filter->wants && !self->filter->wants(self->filter->data, up))
        return;
    self->ids[self->points.count] = id;
    batch_set(&self->points, self->points.count++, up);
    if (self->points.count == BATCH)
        flush(self);
}

planet_status planet_props_find(const planet_field *field, const planet_piece *tile, double apart,
                                planet_prop out[PLANET_PROPS_MAX], size_t *count, bool *complete) {
    return planet_props_find_kinds(field, tile, apart, out, NULL, count, complete);
}

planet_status planet_props_find_kinds(const planet_field *field, const planet_piece *tile,
                                      double apart, planet_prop out[PLANET_PROPS_MAX],
                                      planet_prop_kind *kinds, size_t *count, bool *complete) {
    return props_search(field, tile, apart, &(prop_filter){0}, out, kinds, count, complete);
}

static double cell_side(int level) {
    return ldexp(sqrt(4 * PI / 6), -level);
}

static int cell_level_for(double wanted) {
    int level = 0;
    while (cell_side(level) > wanted)
        level++;
    return level;
}

int props_complete_level(const planet_field *field, double apart) {
    return max_i(cell_level_for(field_spacing(field, apart)) - LISTED, 0);
}

planet_status props_search(const planet_field *field, const planet_piece *tile, double apart,
                           const prop_filter *filter, planet_prop out[PLANET_PROPS_MAX],
                           planet_prop_kind *kinds, size_t *count, bool *complete) {
    *count = 0;
    double wanted = field_spacing(field, apart);
    if (tile->kind != PLANET_PIECE_TILE || !piece_is_valid(tile) ||
        tile->mapping != PLANET_MAPPING_EVEN || !(wanted > 0.99 * PLANET_PROP_SPACING_MIN))
        return PLANET_INVALID;
    prop_search self = {.field = field,
                        .tile = tile,
                        .filter = filter,
                        .cell_level = cell_level_for(wanted),
                        .seed = seed_named(field->seed, "props"),
                        .out = out,
                        .kinds = kinds};
    double cell = cell_side(self.cell_level);
    self.kept = cell * cell / (wanted * wanted);
    int level = min_i(self.cell_level, tile->level + LISTED), finer = max_i(level - tile->level, 0),
        coarser = max_i(tile->level - level, 0);
    for (uint64_t i = 0; i < (uint64_t)1 << 2 * finer; i++)
        consider(&self, level, ((uint64_t)tile->x << finer >> coarser) + i % (1U << finer),
                 ((uint64_t)tile->y << finer >> coarser) + (i >> finer));
    flush(&self);
    *count = self.count;
    *complete = level == self.cell_level;
    return PLANET_OK;
}
