/* Places the trunk nodes, and reads the layers and the climate at each. */
#include "core/foundations/base/random.h"
#include "core/foundations/sphere/grid.h"
#include "core/stages/valleys/trunks/trunks.h"

/* Of a cell, along each axis. No triangle folds below 0.2. */
#define SHAKE 0.17

enum { PROBES = 10 };
#define PROBE_REACH 0.55 /* cells */

/* The least relief: in metres, and in mean steps to the neighbours. */
#define LEAST_RELIEF 60
#define RAMP_RELIEF 0.9F

typedef struct measure_job {
    trunk_net *net;
    const ground *land;
    const climate *air;
    sphere_grid grid;
    fractal noises[3];
    uint64_t seed;
} measure_job;

static void link_node(const sphere_grid *grid, size_t number, trunk *node) {
    const int n = TRUNK_GRID, steps[WAYS] = {1, n + 1, n, -1, -n - 1, -n};
    int column = (int)number % n, row = (int)number / n % n;
    node->ways = WAYS;
    if (column == 0 || row == 0 || column == n - 1 || row == n - 1)
        node->ways = (uint8_t)grid_neighbours(grid, number, node->near);
    else
        for (int way = 0; way < WAYS; way++)
            node->near[way] = (uint32_t)((int)number + steps[way]);
}

static void place_nodes(const measure_job *job, size_t first, direction_batch *points) {
    grid_directions(&job->grid, first, min_size(BATCH, TRUNK_COUNT - first), points);
    for (size_t i = 0; i < points->count; i++) {
        uint64_t luck = seed_numbered(job->seed, first + i);
        const vec3 shake = {luck_part(luck, 0), luck_part(luck, 1), luck_part(luck, 2)};
        batch_set(points, i, vec_step(batch_get(points, i), shake, SHAKE * TRUNK_CELL));
    }
    batch_normalize(points);
}

/* A map's own valleys are often narrower than a cell, so a spiral of probes looks for them. */
static void find_passes(const measure_job *job, size_t first, const direction_batch *points,
                        const float *heights) {
    float sea = job->land->has_sea ? 0 : -INFINITY, ashore[BATCH];
    for (size_t i = 0; i < points->count; i++) {
        job->net->nodes[first + i].pass = heights[i] * TRUE_RELIEF;
        ashore[i] = heights[i] > sea;
    }
    batch_subset land;
    size_t count = batch_select(points, ashore, &land);
    for (int probe = 1; count > 0 && probe <= PROBES; probe++) {
        direction_batch probes;
        layer_values values;
        double sine, cosine, reach = PROBE_REACH * TRUNK_CELL * sqrt((double)probe / PROBES);
        sin_cos_degrees(GOLDEN_ANGLE * probe, &sine, &cosine);
        for (size_t i = 0; i < count; i++) {
            vec3 up = batch_get(&land.points, i), east = vec_east(up);
            batch_set(&probes, i,
                      vec_unit(vec_step(vec_step(up, east, reach * cosine), vec_cross(up, east),
                                        reach * sine)));
        }
        batch_seal(&probes, count);
        ground_evaluate(job->land, &probes, TRUNK_CELL / 4, &values);
        for (size_t i = 0; i < count; i++) {
            float *pass = &job->net->nodes[first + land.source[i]].pass;
            *pass = values.height[i] > sea ? min_f(*pass, values.height[i] * TRUE_RELIEF) : *pass;
        }
    }
}

static planet_status measure_batch(void *data, size_t index) {
    const measure_job *job = data;
    size_t first = index * BATCH;
    direction_batch points;
    layer_values values;
    climate_values air;
    float noise[3][3][BATCH];
    place_nodes(job, first, &points);
    ground_evaluate(job->land, &points, TRUNK_CELL / 2, &values);
    climate_evaluate(job->air, &points, TRUNK_CELL, values.height, &air);
    for (int i = 0; i < 3; i++)
        fractal_evaluate_triple(&job->noises[i], &points, 0, noise[i]);
    float base = job->land->has_sea ? 0 : job->land->lowest;
    for (size_t i = 0; i < points.count; i++) {
        trunk *node = &job->net->nodes[first + i];
        *node = (trunk){.height = values.height[i] * TRUE_RELIEF, .pass = NAN, .outlet = NO_WAY};
        vec_store(node->place, batch_get(&points, i));
        link_node(&job->grid, first + i, node);
        /* Layers that say nothing of their relief are the rougher the higher they stand. */
        float relief = values.marked >> MARK_RUGGED & 1
                           ? values.marks[MARK_RUGGED][i] * RUGGED_RELIEF
                           : 0.25F * max_f(values.height[i] - base, 0);
        country_clues clues = {values.height[i] * TRUE_RELIEF,
                               max_f(relief * TRUE_RELIEF, LEAST_RELIEF),
                               air.summer[i],
                               air.moisture[i],
                               air.runoff[i] / 1000,
                               {0}};
        for (int part = 0; part < CLUE_NOISES; part++)
            clues.noises[part] = noise[part / 3][part % 3][i];
        job->net->lands[first + i] = country_from(&clues);
    }
    if (ground_is_mapped(job->land))
        find_passes(job, first, &points, values.height);
    return PLANET_OK;
}

/* Beds dip across the folds, and rule the land less where those are far apart. */
static float4 dip_at(const trunk_net *net, size_t number) {
    const trunk *node = &net->nodes[number];
    float4 across = {0};
    for (int way = 0; way < node->ways; way++) {
        const float *to = net->nodes[node->near[way]].place;
        across += (net->lands[node->near[way]].fold - net->lands[number].fold) *
                  (float4){to[0] - node->place[0], to[1] - node->place[1], to[2] - node->place[2]};
    }
    across *= (float)(1 / (3 * TRUNK_CELL));
    return across / sqrtf(dot3(across, across) + 16);
}

static float mean_step(const trunk_net *net, const trunk *node, float sea) {
    float rise = 0;
    for (int way = 0; way < node->ways; way++)
        rise += fabsf(max_f(net->nodes[node->near[way]].height, sea) - max_f(node->height, sea));
    return rise / (float)node->ways;
}

static planet_status compare_batch(void *data, size_t index) {
    const measure_job *job = data;
    float sea = job->land->has_sea ? 0 : -INFINITY;
    for (size_t i = index * BATCH; i < min_size((index + 1) * BATCH, TRUNK_COUNT); i++) {
        country *land = &job->net->lands[i];
        land->dip = dip_at(job->net, i);
        /* A steep rise from one node to the next is cut up, however smooth the layers are. */
        land->relief =
            max_f(land->relief, RAMP_RELIEF * mean_step(job->net, &job->net->nodes[i], sea));
    }
    return PLANET_OK;
}

planet_status trunks_measure(trunk_net *self, const ground *land, const climate *air,
                             const stage_context *context) {
    measure_job job = {self, land, air, .seed = seed_named(context->seed, "shake")};
    const planet_noise_spec noise = {
        .octaves = 2, .frequency = 7, .lacunarity = 2.6, .persistence = 0.7};
    for (size_t i = 0; i < COUNT_OF(job.noises); i++)
        fractal_init(&job.noises[i], &noise, seed_numbered(context->seed, i), context->kernel);
    planet_status status = grid_init(&job.grid, &(planet_grid){.resolution = TRUNK_GRID});
    if (status == PLANET_OK)
        status = planet_run(context->runner, divide_up(TRUNK_COUNT, BATCH), measure_batch, &job);
    if (status == PLANET_OK)
        status = planet_run(context->runner, divide_up(TRUNK_COUNT, BATCH), compare_batch, &job);
    grid_release(&job.grid);
    return status;
}
