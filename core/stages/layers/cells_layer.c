/* Voronoi regions, each with its own height and climate. */
#include <stdlib.h>

#include "core/foundations/base/quantile.h"
#include "core/foundations/base/random.h"
#include "core/foundations/noise/fractal.h"
#include "core/stages/layers/layers.h"

typedef struct region {
    float4 centre;
    float4 traits; /* height, warmth, wetness and 1 */
} region;

typedef struct cells_state {
    voronoi cells;
    region *regions;
    cap_index index;
    float per_band; /* 1 / the squared distance over which regions mix; 0 for hard edges */
    bool biomes;
} cells_state;

static float in_thirds(float share) {
    return share < 0.33F ? 0 : share < 0.62F ? 0.5F : 1;
}

/* Part chance and part noise, so that like regions gather into lands and seas. */
static void choose_traits(cells_state *self, const stage_context *context) {
    fractal lands;
    fractal_init(&lands,
                 &(planet_noise_spec){.octaves = 2,
                                      .frequency = context->noise.frequency,
                                      .lacunarity = 2.3,
                                      .persistence = 0.5},
                 context->seed, context->kernel);
    uint64_t random = seed_named(context->seed, "traits");
    for (size_t first = 0; first < self->cells.count; first += BATCH) {
        direction_batch points;
        float noise[3][BATCH];
        batch_seal(&points, min_size(BATCH, self->cells.count - first));
        for (size_t i = 0; i < points.count; i++)
            batch_set(&points, i, self->cells.centres[first + i]);
        fractal_evaluate_triple(&lands, &points, 0, noise);
        for (size_t i = 0; i < points.count; i++) {
            float y = (float)points.y[i],
                  height = 1.5F * noise[0][i] + (float)random_between(&random, -0.4, 0.4);
            float warmth = 0.8F - 0.75F * y * y + 0.6F * noise[1][i] +
                           (float)random_between(&random, -0.25, 0.25);
            float wetness = 0.48F + noise[2][i] + (float)random_between(&random, -0.35, 0.35);
            self->regions[first + i] =
                (region){{(float)points.x[i], y, (float)points.z[i], 0},
                         {clamp_f(height, -1, 1), in_thirds(warmth), in_thirds(wetness), 1}};
        }
    }
}

/* Lists are bounded because centres are well spaced. */
enum { NEAR_MAX = 256 };

static float4 traits_at(const cells_state *self, cap_list near, vec3 direction) {
    /* In two parts, so that edges stay sharp at any spacing. */
    const float4 high = {(float)direction.x, (float)direction.y, (float)direction.z, 0};
    const float4 low = {(float)(direction.x - high[0]), (float)(direction.y - high[1]),
                        (float)(direction.z - high[2]), 0};
    size_t count = min_size((size_t)(near.end - near.first), NEAR_MAX), nearest = 0;
    float squares[NEAR_MAX], least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float4 offset = (high - self->regions[near.first[i]].centre) + low;
        offset *= offset;
        squares[i] = offset[0] + offset[1] + offset[2];
        nearest = squares[i] < least ? i : nearest;
        least = min_f(least, squares[i]);
    }
    if (self->per_band == 0)
        return self->regions[near.first[nearest]].traits;
    /* Close to a Gaussian, in which the nearest distance cancels and so leaves no crease. */
    float4 sum = {0};
    for (size_t i = 0; i < count; i++) {
        float weight = max_f(1 - (squares[i] - least) * self->per_band, 0);
        weight *= weight;
        weight *= weight;
        sum += self->regions[near.first[i]].traits * (weight * weight);
    }
    return sum / sum[3];
}

/* As if this layer alone set the coast. A region's area is taken from the cube's cells. */
static planet_status find_sea_level(const cells_state *self, const planet_layer *spec,
                                    const stage_context *context, float *level) {
    const planet_recipe *recipe = context->recipe;
    if (isnan(recipe->ocean)) {
        *level = spec->weight == 0 ? 0 : (float)((recipe->sea_level - spec->offset) / spec->weight);
        return PLANET_OK;
    }
    enum { SIZE = 32, COUNT = 6 * SIZE * SIZE };
    float *heights = malloc(2 * sizeof(float[COUNT]));
    if (!heights)
        return PLANET_NO_MEMORY;
    float *areas = heights + COUNT;
    for (size_t batch = 0; batch < COUNT / BATCH; batch++) {
        direction_batch points;
        cap_list lists[BATCH];
        cube_cell_batch(SIZE, batch, &points, &areas[batch * BATCH]);
        cap_index_find(&self->index, &points, lists);
        for (size_t i = 0; i < BATCH; i++)
            heights[batch * BATCH + i] = traits_at(self, lists[i], batch_get(&points, i))[0];
    }
    *level = weighted_quantile(heights, areas, COUNT,
                               spec->weight < 0 ? 1 - recipe->ocean : recipe->ocean);
    free(heights);
    return PLANET_OK;
}

/* Call before the edges are softened. */
static planet_status part_land_from_sea(cells_state *self, const planet_layer *spec,
                                        const stage_context *context) {
    float level = 0;
    planet_status status = find_sea_level(self, spec, context, &level);
    for (region *each = self->regions; each < self->regions + self->cells.count; each++)
        each->traits[0] = clamp_f(
            each->traits[0] + (float)(each->traits[0] <= level ? -spec->shore : spec->shore), -1,
            1);
    return status;
}

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    cells_state *self = state;
    if (voronoi_init(&self->cells, spec->lattice, spec->count, context->seed) != PLANET_OK)
        return PLANET_NO_MEMORY;
    self->regions = planet_alloc(self->cells.count * sizeof *self->regions);
    if (!self->regions)
        return PLANET_NO_MEMORY;
    choose_traits(self, context);
    double band = 3.6 * spec->smoothing; /* in squared pitches */

    self->biomes = spec->biomes;
    planet_status status = voronoi_index(&self->cells, sqrt(VORONOI_REACH * VORONOI_REACH + band),
                                         context->kernel, &self->index);
    if (status == PLANET_OK && spec->shore > 0 && context->recipe->ocean != 0)
        status = part_land_from_sea(self, spec, context);
    self->per_band = band > 1e-6 ? (float)(1 / (band * self->cells.pitch * self->cells.pitch)) : 0;
    *bytes += self->cells.count * (sizeof(vec3) + sizeof(region)) + cap_index_bytes(&self->index);
    return status;
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    (void)spacing;
    const cells_state *self = state;
    cap_list lists[BATCH];
    cap_index_find(&self->index, points, lists);
    for (size_t i = 0; i < points->count; i++) {
        const float4 traits = traits_at(self, lists[i], batch_get(points, i));
        out->height[i] = traits[0];
        out->marks[MARK_REGION][i] = 1;
        out->marks[MARK_WARMTH][i] = traits[1];
        out->marks[MARK_WETNESS][i] = traits[2];
    }
    out->marked = self->biomes ? 1U << MARK_REGION | 1U << MARK_WARMTH | 1U << MARK_WETNESS : 0;
}

static layer_bounds bounds(const void *state, double spacing) {
    (void)state;
    (void)spacing;
    return (layer_bounds){-1, 1, 0};
}

static void release(void *state) {
    cells_state *self = state;
    free(self->cells.centres);
    free(self->regions);
    cap_index_release(&self->index);
}

static const voronoi *regions(const void *state) {
    return &((const cells_state *)state)->cells;
}

const layer_type cells_layer = {.state_bytes = sizeof(cells_state),
                                .prepare = prepare,
                                .evaluate = evaluate,
                                .bounds = bounds,
                                .release = release,
                                .regions = regions};
