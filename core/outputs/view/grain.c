#include "core/outputs/view/grain.h"

#include "core/foundations/base/random.h"

static float value_at(uint64_t seed, int cell) {
    return 2 * random_part(seed_numbered(seed, (uint64_t)cell % GRAIN_CELLS), 0) - 1;
}

void grain_init(grain *self, const camera *eye, uint64_t seed) {
    for (int i = 0; i < GRAIN_CELLS; i++)
        self->corners[i] =
            (float4){value_at(seed, i), value_at(seed, i + 1), value_at(seed, i + GRAIN_ROW),
                     value_at(seed, i + GRAIN_ROW + 1)};
    for (int i = 0; i < GRAIN_OCTAVES; i++) {
        struct grain_octave *level = &self->octaves[i];
        vec3 first = random_direction(&seed), second = random_heading(&seed, first);
        const vec3 axes[3] = {first, second, vec_cross(first, second)};
        double cells[3];
        level->per_metre = ldexp(1 / GRAIN_FINEST, -i);
        for (int axis = 0; axis < 3; axis++) {
            vec3 seen = turn_to_view(eye, axes[axis]);
            level->axes[axis] = from_vec(seen);
            cells[axis] =
                fmod(seen.z * (eye->radius + eye->height) * level->per_metre, GRAIN_CELLS);
        }
        level->eye = (vec3){cells[0], cells[1], cells[2]};
    }
}
