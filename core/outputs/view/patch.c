#include "core/outputs/view/patch.h"

#include "core/outputs/lod/prop_choice.h"

enum { BLOCK = 16 };

_Static_assert(BLOCK *BLOCK == BATCH && PATCH_SIDE % BLOCK == 0, "a block is one batch");

static void read_cover(patch_node *node, const field_values *values, size_t i) {
    const float(*cover)[BATCH] = values->cover;
    node->forest = unit_to_byte(cover[PLANET_COVER_FOREST][i]);
    node->grass = unit_to_byte(cover[PLANET_COVER_GRASS][i] + cover[PLANET_COVER_MARSH][i]);
    node->rock = unit_to_byte(cover[PLANET_COVER_ROCK][i]);
    node->snow = unit_to_byte(cover[PLANET_COVER_SNOW][i]);
    node->sand = unit_to_byte(cover[PLANET_COVER_SAND][i]);
    node->scree = unit_to_byte(cover[PLANET_COVER_SCREE][i]);
    node->road = unit_to_byte(cover[PLANET_COVER_ROAD][i]);
}

/* For a field that has no cover. */
static void guess_cover(patch_node *node, const field_values *values, size_t i) {
    static const struct {
        uint8_t forest, grass, rock, snow, sand, scree;
    } by_biome[PLANET_BIOME_COUNT] = {[PLANET_BIOME_BEACH] = {.sand = 255},
                                      [PLANET_BIOME_DESERT] = {.sand = 200, .scree = 40},
                                      [PLANET_BIOME_SAVANNA] = {.forest = 14, .grass = 190},
                                      [PLANET_BIOME_JUNGLE] = {.forest = 245, .grass = 10},
                                      [PLANET_BIOME_PLAINS] = {.forest = 6, .grass = 245},
                                      [PLANET_BIOME_FOREST] = {.forest = 180, .grass = 75},
                                      [PLANET_BIOME_DARK_FOREST] = {.forest = 235, .grass = 20},
                                      [PLANET_BIOME_ICE_FLOE] = {.snow = 255},
                                      [PLANET_BIOME_SNOW_PLAINS] = {.snow = 255},
                                      [PLANET_BIOME_SNOW_FOREST] = {.forest = 100, .snow = 155},
                                      [PLANET_BIOME_PEAK] = {.rock = 170, .scree = 85},
                                      [PLANET_BIOME_BARREN] = {.rock = 30, .scree = 60},
                                      [PLANET_BIOME_SEA_ICE] = {.snow = 255},
                                      [PLANET_BIOME_ICE_CAP] = {.snow = 255},
                                      [PLANET_BIOME_TUNDRA] = {.grass = 140, .scree = 50},
                                      [PLANET_BIOME_TAIGA] = {.forest = 190, .grass = 60},
                                      [PLANET_BIOME_SHRUBLAND] = {.forest = 4, .grass = 130},
                                      [PLANET_BIOME_LAVA] = {.rock = 255}};
    uint8_t biome = values->biome[i];
    node->forest = values->levelled[i] > 0 ? 0 : by_biome[biome].forest;
    node->grass = by_biome[biome].grass;
    node->rock = by_biome[biome].rock;
    node->snow = by_biome[biome].snow;
    node->sand = by_biome[biome].sand;
    node->scree = by_biome[biome].scree;
    node->road = 0;
}

static void sample_block(patch *self, const planet_field *field, const camera *eye, int first) {
    direction_batch points;
    field_values values;
    double step = self->size / PATCH_CELLS;
    for (int i = 0; i < BATCH; i++) {
        int column = first % PATCH_SIDE + i % BLOCK - 1, row = first / PATCH_SIDE + i / BLOCK - 1;
        batch_set(
            &points, (size_t)i,
            turn_to_planet(eye, chart_up(eye, self->u + column * step, self->v + row * step)));
    }
    batch_seal(&points, BATCH);
    const field_query query = {(float)(self->cell / eye->radius), PLANET_WATER_FLAT, FIELD_COLOR};
    field_evaluate(field, &query, &points, &values);
    for (size_t i = 0; i < BATCH; i++) {
        size_t index = (size_t)first + i / BLOCK * PATCH_SIDE + i % BLOCK;
        patch_node *node = &self->nodes[index];
        self->height[index] = values.elevation[i] * eye->relief;
        memcpy(node->color, values.color[i], sizeof node->color);
        node->gloss = unit_to_byte(values.gloss[i]);
        node->glow = unit_to_byte(values.glow[i]);
        node->warmth = unit_to_byte(1 - prop_conifer_share(values.biome[i], values.air.mean[i]));
        node->depth = values.depth[i] * eye->relief;
        (field->has_cover ? read_cover : guess_cover)(node, &values, i);
        self->has_land |= field->has_ground && node->depth == 0;
        self->has_plants |= node->forest || node->grass;
    }
}

static void find_bounds(patch *self, const camera *eye) {
    self->low = self->top = INFINITY;
    self->high = self->bottom = -INFINITY;
    for (int i = 0; i < PATCH_NODES; i++) {
        self->low = min_f(self->low, self->height[i]);
        self->high = max_f(self->high, self->height[i]);
    }
    self->centre = chart_to_view(eye, (charted){self->u + self->size / 2, self->v + self->size / 2,
                                                (self->low + self->high) / 2});
    float furthest = 0;
    for (int row = 0; row <= PATCH_CELLS; row++)
        for (int column = 0; column <= PATCH_CELLS; column++) {
            float4 point = chart_to_view(eye, patch_place(self, column, row));
            float4 seen = camera_project(eye, point);
            furthest = max_f(furthest, dot3(point - self->centre, point - self->centre));
            self->top = seen[2] > 0 ? min_f(self->top, seen[1]) : self->top;
            self->bottom = seen[2] > 0 ? max_f(self->bottom, seen[1]) : self->bottom;
        }
    self->reach = sqrtf(furthest);
    self->in_view = camera_sees(eye, self->centre, self->reach + 2 * self->cell);
}

void patch_sample(patch *self, const planet_field *field, const camera *eye) {
    self->children = NULL;
    self->has_land = self->has_plants = false;
    self->per_cell = PATCH_CELLS / self->size;
    /* Where it is nearest to the eye, and its cells are largest. */
    self->cell = (float)(chart_scale(eye, clamp_d(0, self->u, self->u + self->size),
                                     clamp_d(0, self->v, self->v + self->size)) /
                         self->per_cell);
    for (int row = 0; row < PATCH_SIDE; row += BLOCK)
        for (int column = 0; column < PATCH_SIDE; column += BLOCK)
            sample_block(self, field, eye, row * PATCH_SIDE + column);
    find_bounds(self, eye);
}
