/* Places the drainage lattice's nodes and measures the ground and the rain at each. */
#include "core/foundations/base/random.h"
#include "core/foundations/sphere/cube.h"
#include "core/stages/waterways/drainage.h"

/* Cubic metres a second from one node in the wettest climate: 1.3 m of runoff a year. */
#define WETTEST_RUNOFF 214.0F

typedef struct measure_job {
    drainage *net;
    const ground *land;
    const climate *air;
    const meander *bends;
    uint64_t seed;
} measure_job;

/* Near the coast, only full detail can say whether a river would reach the sea here. */
static void confirm_sea(const measure_job *job, const direction_batch *points, const float *heights,
                        drainage_node *nodes) {
    float shallow[BATCH];
    batch_subset doubtful;
    layer_values exact;
    for (size_t i = 0; i < BATCH; i++)
        shallow[i] = heights[i] < 0 && heights[i] > -0.05F ? 1 : 0;
    if (batch_select(points, shallow, &doubtful) == 0)
        return;
    meander_undo(job->bends, &doubtful.points, 3);
    ground_evaluate(job->land, &doubtful.points, 0x1p-15, &exact);
    for (size_t i = 0; i < doubtful.points.count; i++)
        nodes[doubtful.source[i]].sea = exact.height[i] < -0.002F;
}

static void measure_rain(const measure_job *job, const direction_batch *points,
                         const float *heights, drainage_node *nodes) {
    batch_subset ashore;
    float own_heights[BATCH];
    climate_values air;
    size_t count = batch_select(points, heights, &ashore);
    for (size_t i = 0; i < count; i++)
        own_heights[i] = heights[ashore.source[i]];
    climate_evaluate(job->air, &ashore.points, 2 * DRAINAGE_STEP, own_heights, &air);
    for (size_t i = 0; i < count; i++) {
        float moisture = air.moisture[i], thawed = smoothstep(-3, 5, air.summer[i]);
        nodes[ashore.source[i]].discharge =
            WETTEST_RUNOFF * thawed * moisture * (0.06F + 0.94F * moisture * moisture);
    }
}

static planet_status measure_batch(void *data, size_t index) {
    const measure_job *job = data;
    drainage_node *nodes = &job->net->nodes[index * BATCH];
    uint64_t random = seed_numbered(job->seed, index);
    direction_batch points;
    layer_values values;
    cube_jittered_batch(DRAINAGE_SIZE, index, &random, &points);
    ground_evaluate(job->land, &points, DRAINAGE_STEP / 2, &values);
    for (size_t i = 0; i < BATCH; i++) {
        /* Rivers run in the hollows between the ridges that the lattice is too coarse to see. */
        float height = values.height[i], relief = values.marks[MARK_RUGGED][i] * RUGGED_RELIEF;
        nodes[i] = (drainage_node){.level = max_f(0.93F * height - 0.3F * relief, 0),
                                   .relief = max_f(relief, 0.01F + 0.1F * height),
                                   .receiver = NO_NODE,
                                   .lake = NO_NODE,
                                   .sea = height < 0};
        vec_store(nodes[i].place, batch_get(&points, i));
    }
    confirm_sea(job, &points, values.height, nodes);
    measure_rain(job, &points, values.height, nodes);
    return PLANET_OK;
}

planet_status drainage_measure(drainage *self, const ground *land, const climate *air,
                               const meander *bends, const stage_context *context) {
    measure_job job = {self, land, air, bends, seed_named(context->seed, "lattice")};
    return planet_run(context->runner, DRAINAGE_NODES / BATCH, measure_batch, &job);
}
