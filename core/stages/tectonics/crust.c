#include "core/stages/tectonics/crust.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/noise/fractal.h"
#include "core/foundations/sphere/cube.h"
#include "core/stages/tectonics/plates.h"

enum { CRUST_SIZE = 112 };

typedef struct crust_job {
    raster *map;
    continent_map continents;
    plate_map plates;
    fractal warp, broad, close, ancient;
    float mountains;
} crust_job;

/* Worn ranges from collisions long past, along a noise's zero line where another allows them. */
static float old_belts(float line, float allowed, float massif) {
    return smoothstep(-0.03F, 0.2F, allowed) * bump(line, 0, 0.085F) *
           max_f(0.95F + 2.2F * massif, 0.15F);
}

static planet_status shape_batch(void *data, size_t index) {
    const crust_job *job = data;
    direction_batch points, warped;
    float inland[BATCH], broad[3][BATCH], close[3][BATCH], ancient[3][BATCH];
    raster_directions(job->map, index, &points);
    fractal_displace(&job->warp, &points, 0.62, &warped);
    batch_normalize(&warped);
    const sketch *drawn = job->continents.drawn;
    continents_evaluate(&job->continents, drawn ? &points : &warped, inland);
    fractal_evaluate_triple(&job->broad, &points, 0, broad);
    fractal_evaluate_triple(&job->close, &points, 0, close);
    fractal_evaluate_triple(&job->ancient, &points, 0, ancient);
    crust crusts[BATCH];
    crust_variety varieties[BATCH];
    for (size_t i = 0; i < points.count; i++) {
        crusts[i] = (crust){.inland = drawn ? inland[i] : inland[i] + 0.16F * ancient[2][i]};
        varieties[i] = (crust_variety){broad[0][i], broad[1][i], close[0][i], close[1][i]};
    }
    plates_shape(&job->plates, &warped, varieties, crusts);
    for (size_t i = 0; drawn && i < points.count; i++) {
        float moved = crusts[i].inland - inland[i];
        crusts[i].inland = inland[i] + moved * drawn->leeway / (drawn->leeway + fabsf(moved));
    }
    for (size_t i = 0; i < points.count; i++) {
        const crust here = crusts[i];
        float highland = smoothstep(-0.08F, 0.4F, broad[2][i] + 0.35F * close[2][i]);
        float ranges = here.ranges + old_belts(ancient[0][i], ancient[1][i], close[0][i]) * 1.25F;
        ranges = job->mountains * ranges / (1 + 0.045F * ranges);
        float plateau =
            job->mountains * here.plateau / (1 + 0.08F * here.plateau) + 0.68F * highland;
        float hills = 0.075F + 0.3F * highland * max_f(0.6F + 2 * close[1][i], 0.1F);
        /* Ice and rising land cut coasts up; elsewhere rivers and waves smooth them. */
        float polar = smoothstep(0.65F, 0.92F, fabsf((float)points.y[i]));
        float ragged = clamp_f(0.29F - 0.5F * ancient[1][i] + 0.14F * polar, 0.15F, 0.5F);
        float4 *texel = &job->map->texels[2 * (index * BATCH + i)];
        texel[0] = (float4){here.inland, 0.75F * ranges + plateau + 0.5F * hills,
                            0.85F * ranges + 0.1F * plateau + hills,
                            here.floor + 1.2F * broad[2][i] + 0.7F * close[2][i]};
        texel[1] = (float4){0, 0, 0, ragged};
    }
    return PLANET_OK;
}

static planet_status slope_row(void *data, size_t row) {
    const raster *map = data;
    size_t span = (size_t)map->span, line = row % span;
    planet_face face = (planet_face)(row / span);
    float4 *here = &map->texels[2 * row * span];
    const float4 *above = here - (line > 0 ? 2 * span : 0),
                 *below = here + (line + 1 < span ? 2 * span : 0);
    for (size_t column = 0; column < span; column++) {
        size_t left = column - (column > 0), right = column + (column + 1 < span), at = 2 * column;
        vec3 slope =
            vec_step(vec_scale(cube_faces[face].right,
                               here[2 * right][CRUST_UPLIFT] - here[2 * left][CRUST_UPLIFT]),
                     cube_faces[face].down, below[at][CRUST_UPLIFT] - above[at][CRUST_UPLIFT]);
        slope = vec_scale(slope, map->size / PI / here[at][CRUST_RELIEF]);
        here[at + 1] += (float4){(float)slope.x, (float)slope.y, (float)slope.z, 0};
    }
    return PLANET_OK;
}

planet_status crust_build(raster *out, continent_plan plan, const sketch *drawn,
                          const stage_context *context) {
    const planet_recipe *recipe = context->recipe;
    crust_job *job = malloc(sizeof *job);
    if (!job)
        return PLANET_NO_MEMORY;
    job->map = out;
    job->mountains = (float)recipe->mountains;
    job->continents.drawn = drawn;
    if (!drawn)
        continents_init(&job->continents, recipe->continents, plan,
                        seed_named(context->seed, "continents"));
    plates_init(&job->plates, recipe->plates, &job->continents,
                seed_named(context->seed, "plates"));
    const struct {
        fractal *noise;
        int octaves;
        double frequency, persistence;
    } noises[] = {{&job->warp, 5, 1.15, 0.43},
                  {&job->broad, 3, 1.9, 0.45},
                  {&job->close, 2, 9, 0.6},
                  {&job->ancient, 3, 1.7, 0.42}};
    for (size_t i = 0; i < COUNT_OF(noises); i++) {
        const planet_noise_spec spec = {.octaves = noises[i].octaves,
                                        .frequency = noises[i].frequency,
                                        .lacunarity = 2.15,
                                        .persistence = noises[i].persistence};
        fractal_init(noises[i].noise, &spec, seed_numbered(context->seed, 100 + i),
                     context->kernel);
    }
    planet_status status = raster_init(out, CRUST_SIZE, 2, context->kernel);
    if (status == PLANET_OK)
        status = planet_run(context->runner, raster_batches(out), shape_batch, job);
    free(job);
    return status == PLANET_OK ? planet_run(context->runner, 6 * (size_t)out->span, slope_row, out)
                               : status;
}
