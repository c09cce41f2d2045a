#include "core/stages/tectonics/plates.h"

#include "core/foundations/base/random.h"

static const struct plate *plate_under(const plate_map *self, vec3 place) {
    const struct plate *best = self->plates;
    for (const struct plate *each = best; each < self->plates + self->count; each++)
        if (vec_dot(place, each->centre) + each->spread >
            vec_dot(place, best->centre) + best->spread)
            best = each;
    return best;
}

static void pair_up(plate_map *self, int first, int second) {
    bool first_is_upper = self->plates[first].buoyancy > self->plates[second].buoyancy;
    const struct plate *upper = &self->plates[first_is_upper ? first : second],
                       *lower = &self->plates[first_is_upper ? second : first];
    vec3 inward = vec_sub(upper->centre, lower->centre);
    struct plate_pair pair = {.squared = (float)vec_dot(inward, inward),
                              .head_start = (float)(upper->spread - lower->spread)};
    vec_store(pair.inward, inward);
    vec_store(pair.closing, vec_cross(inward, vec_sub(lower->spin, upper->spin)));
    self->pairs[first][second] = self->pairs[second][first] = pair;
}

static void place_hotspots(plate_map *self, uint64_t *seed) {
    for (int hotspot = 0; hotspot < HOTSPOTS; hotspot++) {
        vec3 place = random_direction(seed);
        vec3 spin = plate_under(self, place)->spin;
        for (int cone = 0; cone < HOTSPOT_CONES; cone++) {
            self->cones[hotspot][cone] = place;
            vec3 drift =
                vec_step(vec_unit(vec_cross(spin, place)), random_heading(seed, place), 0.3);
            place = vec_unit(vec_step(place, drift, random_between(seed, 0.035, 0.06)));
        }
    }
}

void plates_init(plate_map *self, int count, const continent_map *continents, uint64_t seed) {
    direction_batch centres;
    float inland[BATCH];
    self->count = count;
    for (int i = 0; i < count; i++) {
        struct plate *plate = &self->plates[i];
        double least_nearness = 2;
        for (int attempt = 0; attempt < 3; attempt++) {
            vec3 centre = random_direction(&seed);
            double nearness = -1;
            for (int other = 0; other < i; other++)
                nearness = max_d(nearness, vec_dot(centre, self->plates[other].centre));
            plate->centre = nearness < least_nearness ? centre : plate->centre;
            least_nearness = min_d(least_nearness, nearness);
        }
        plate->spin = random_direction(&seed);
        plate->spread = random_between(&seed, 0, 1.2 / count);
        batch_set(&centres, (size_t)i, plate->centre);
    }
    batch_seal(&centres, (size_t)count);
    continents_evaluate(continents, &centres, inland);
    for (int i = 0; i < count; i++)
        self->plates[i].buoyancy = inland[i];
    for (int first = 0; first < count; first++)
        for (int second = 0; second < first; second++)
            pair_up(self, first, second);
    place_hotspots(self, &seed);
}
