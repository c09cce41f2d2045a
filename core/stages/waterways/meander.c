#include "core/stages/waterways/meander.h"

#include "core/foundations/base/random.h"

static const struct {
    double frequency, distance;
} stages[MEANDER_STAGES] = {{62, 0.0047}, {330, 0.00085}};

void meander_init(meander *self, uint64_t seed, const noise_kernel *kernel) {
    for (size_t i = 0; i < MEANDER_STAGES; i++) {
        const planet_noise_spec noise = {
            .octaves = 2, .frequency = stages[i].frequency, .lacunarity = 2.4, .persistence = 0.42};
        fractal_init(&self->stages[i], &noise, seed_numbered(seed, i), kernel);
    }
}

static void bend(const meander *self, size_t stage, const direction_batch *points,
                 direction_batch *out) {
    fractal_displace(&self->stages[stage], points, stages[stage].distance, out);
    batch_normalize(out);
}

void meander_apply(const meander *self, direction_batch *points) {
    for (size_t stage = 0; stage < MEANDER_STAGES; stage++)
        bend(self, stage, points, points);
}

void meander_undo(const meander *self, direction_batch *points, int passes) {
    for (size_t stage = MEANDER_STAGES; stage-- > 0;) {
        direction_batch target = *points, reached;
        for (int pass = 0; pass < passes; pass++) {
            bend(self, stage, points, &reached);
            for (size_t i = 0; i < points->count; i++)
                batch_set(points, i,
                          vec_step(batch_get(points, i),
                                   vec_sub(batch_get(&target, i), batch_get(&reached, i)), 0.7));
            batch_normalize(points);
        }
    }
}
