/* Landmasses and lakes are what is connected. The sea is split at its narrows, by the distance
 * from land. Ranges are ground that stands high over the low ground near it, split at deep passes.
 * Sizes are those of a planet as large as Earth. */
#include "core/outputs/atlas/divisions.h"

#include <stdlib.h>

/* Steradians in a square kilometre. */
#define SQUARE_KM ((float)(1 / (KILOMETRES * KILOMETRES)))

/* Smaller islands do not divide a sea, and a smaller body of salt water is no sea. */
#define LEAST_BARRIER (15000 * SQUARE_KM)
#define LEAST_SEA (60000 * SQUARE_KM)
#define NARROWS 0.8F

/* A range stands this high over the lowest ground within so many nodes: a share of the land's whole
 * height, though no less than a hill. */
#define RANGE_RISE 0.13F
#define LEAST_RISE (0.3F * PER_KM)
enum { RANGE_REACH = 5, RANGE_BLUR = 1 };
#define LEAST_RANGE (40000 * SQUARE_KM)
#define PASSES 0.6F

#define LEAST_BASIN (20000 * SQUARE_KM)

static planet_status find_landmasses(regions *map, const survey *ground) {
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        map->labels[node] = !is_sea(ground, node);
    regions_connect(map, false);
    return PLANET_OK;
}

static planet_status find_lakes(regions *map, const survey *ground) {
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        map->labels[node] = ground->waters[node] == WATER_LAKE;
    regions_connect(map, true);
    return PLANET_OK;
}

static planet_status find_seas(regions *map, const survey *ground) {
    find_landmasses(map, ground);
    planet_status status = regions_drop_small(map, ground, LEAST_BARRIER);
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        map->labels[node] = !map->labels[node];
    regions_find_depths(map, ground);
    if (status == PLANET_OK)
        status = regions_split(map, ground, (splitting){NARROWS, LEAST_SEA});
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        map->labels[node] = is_sea(ground, node) ? map->labels[node] : 0;
    return status == PLANET_OK ? regions_drop_small(map, ground, LEAST_SEA / 2) : status;
}

/* Each takes a square of about `reach` rows round every node: along rows into `spare`, and down
 * columns back again. */
static void filter(float *restrict values, float *restrict spare, const survey *ground, int reach,
                   bool lowest) {
    const int taps = 2 * reach + 1;
    for (int row = 0; row < ROWS; row++) {
        int stride = (int)min_d(1 / max_d(ground->row_cosines[row], 1e-9) + 0.5, 40);
        float twice[2 * COLUMNS], *out = spare + node_at(row, 0);
        for (int half = 0; half < 2; half++)
            memcpy(twice + half * COLUMNS, values + node_at(row, 0), COLUMNS * sizeof *values);
        for (int tap = 0; tap < taps; tap++) {
            const float *from = twice + node_at(0, (tap - reach) * stride);
            for (int i = 0; i < COLUMNS; i++)
                out[i] = !tap ? from[i] : lowest ? min_f(out[i], from[i]) : out[i] + from[i];
        }
    }
    const float share = lowest ? 1 : 1 / (float)(taps * taps);
    for (int row = 0; row < ROWS; row++)
        for (int tap = 0; tap < taps; tap++) {
            const float *from = spare + node_at(clamp_i(row + tap - reach, 0, ROWS - 1), 0);
            float *out = values + node_at(row, 0);
            for (int i = 0; i < COLUMNS; i++)
                out[i] = !tap     ? share * from[i]
                         : lowest ? min_f(out[i], from[i])
                                  : out[i] + share * from[i];
        }
}

static planet_status find_ranges(regions *map, const survey *ground) {
    float *spare = planet_alloc(NODE_COUNT * sizeof *spare), *rises = map->values;
    if (!spare)
        return PLANET_NO_MEMORY;
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        rises[node] = is_sea(ground, node) ? 0 : ground->heights[node];
    filter(rises, spare, ground, RANGE_REACH, true);
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        rises[node] = is_sea(ground, node) ? 0 : ground->heights[node] - rises[node];
    for (int pass = 0; pass < 2; pass++)
        filter(rises, spare, ground, RANGE_BLUR, false);
    free(spare);
    float least = max_f(RANGE_RISE * ground->field.uplands, LEAST_RISE);
    for (uint32_t node = 0; node < NODE_COUNT; node++)
        map->labels[node] = rises[node] > least && !is_sea(ground, node);
    return regions_split(map, ground, (splitting){PASSES, LEAST_RANGE});
}

static void label_basins(regions *map, const survey *ground, const uint32_t *nodes, size_t count) {
    direction_batch points;
    uint32_t basins[BATCH];
    for (size_t i = 0; i < count; i++)
        batch_set(&points, i, node_direction(ground, nodes[i]));
    batch_seal(&points, count);
    field_basins(&ground->field, &points, NODE_SPACING, basins);
    for (size_t i = 0; i < count; i++) {
        map->labels[nodes[i]] = basins[i] == DRAIN_NONE ? 0 : basins[i] + 1;
        map->count = map->labels[nodes[i]] > map->count ? map->labels[nodes[i]] : map->count;
    }
}

static planet_status find_basins(regions *map, const survey *ground) {
    uint32_t nodes[BATCH];
    size_t count = 0;
    map->count = 0;
    for (uint32_t node = 0; node < NODE_COUNT; node++) {
        map->labels[node] = 0;
        if (!is_sea(ground, node))
            nodes[count++] = node;
        if (count == BATCH || (count > 0 && node + 1 == NODE_COUNT)) {
            label_basins(map, ground, nodes, count);
            count = 0;
        }
    }
    return regions_drop_small(map, ground, LEAST_BASIN);
}

uint32_t basin_at(const survey *ground, uint32_t node) {
    direction_batch point;
    uint32_t basin;
    batch_set(&point, 0, node_direction(ground, node));
    batch_seal(&point, 1);
    field_basins(&ground->field, &point, NODE_SPACING, &basin);
    return basin;
}

planet_status division_find(division *self, const survey *ground, planet_feature_kind kind) {
    static planet_status (*const finders[PLANET_FEATURE_KIND_COUNT])(regions *, const survey *) = {
        find_landmasses, find_seas, find_lakes, find_ranges, find_basins};
    self->map = planet_alloc(sizeof *self->map);
    planet_status status = self->map ? finders[kind](self->map, ground) : PLANET_NO_MEMORY;
    if (status != PLANET_OK)
        return status;
    regions_find_depths(self->map, ground);
    self->middles = regions_find_tops(self->map, self->map->values);
    return self->middles ? PLANET_OK : PLANET_NO_MEMORY;
}

void division_release(division *self) {
    free(self->map);
    free(self->middles);
}
