#include "core/stages/terrain/vary.h"

#include "core/foundations/base/random.h"

bool layer_is_left_out(const planet_layer *layer, uint64_t seed) {
    uint64_t random = seed_named(seed, "rarity");
    return layer->type != PLANET_LAYER_CELLS && random_between(&random, 0, 1) < layer->rarity;
}

/* Between 2 to the power of each, at the full spread. */
static double factor(uint64_t *random, double spread, double least, double most) {
    return portable_pow(2, spread * random_between(random, least, most));
}

planet_layer layer_varied(const planet_layer *layer, uint64_t seed) {
    static const double mask_shifts[PLANET_MASK_COUNT] = {
        [PLANET_MASK_NOISE] = 0.5, [PLANET_MASK_HEIGHT] = 0.2, [PLANET_MASK_LATITUDE] = 20};
    planet_layer out = *layer;
    double spread = layer->spread;
    if (spread == 0)
        return out;
    uint64_t random = seed_named(seed, "spread");
    double strength = factor(&random, spread, -1, 1);
    out.weight *= strength;
    out.offset *= strength;
    double size = factor(&random, spread, -1, 0);
    out.size *= size;
    out.noise.frequency *= factor(&random, spread, -1, 1);
    double share = factor(&random, spread, -2, 0);
    out.density *= share;
    out.count = (int)ceil(layer->count * share);
    if (layer->type == PLANET_LAYER_CELLS)
        out.count = max_i(out.count, PLANET_CELLS_MIN);
    double shift = spread * mask_shifts[layer->mask.by] * random_between(&random, -1, 1);
    out.mask.from += shift;
    out.mask.to += shift;
    out.mask.frequency *= factor(&random, spread, -1, 1);
    return out;
}
