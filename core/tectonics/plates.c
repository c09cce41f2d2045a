#include "core/tectonics/plates.h"

#include "core/base/random.h"

enum { NEAREST = 4 };

void plate_claims_init(plate_claims *self, const plate_map *map) {
    for (int i = 0; i < map->count; i++)
        self->plates[i] = &map->plates[i];
}

/* An insertion sort, which has little to do when the last place was nearby. */
static void rank_claims(const plate_map *map, vec3 place, plate_claims *claims) {
    for (int i = 0; i < map->count; i++) {
        const struct plate *each = claims->plates[i];
        double strength = vec_dot(place, each->centre) + each->spread;
        int rank = i;
        for (; rank > 0 && strength > claims->strengths[rank - 1]; rank--) {
            claims->plates[rank] = claims->plates[rank - 1];
            claims->strengths[rank] = claims->strengths[rank - 1];
        }
        claims->plates[rank] = each;
        claims->strengths[rank] = strength;
    }
}

static void place_hotspots(plate_map *self, uint64_t *seed) {
    plate_claims claims = {.plates = {self->plates}};
    plate_claims_init(&claims, self);
    for (int hotspot = 0; hotspot < HOTSPOTS; hotspot++) {
        vec3 place = random_direction(seed);
        rank_claims(self, place, &claims);
        vec3 spin = claims.plates[0]->spin;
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
    place_hotspots(self, &seed);
}

/* In these, x is radians from the boundary, positive on the upper plate, and `inland` is the
 * continents' own, before any boundary has changed it. */

static void converge(float x, float force, float inland, const crust_variety *variety, crust *out) {
    float width = clamp_f(1 + 1.9F * variety->breadth + 0.7F * variety->beads, 0.55F, 1.9F);
    float might = force * clamp_f(0.8F + 1.6F * variety->vigour, 0.3F, 1.25F);
    float collision = smoothstep(0, 0.14F, inland), open_sea = smoothstep(-0.07F, -0.2F, inland);
    float front = bump(x, 0.04F * width, 0.062F * width),
          back = bump(x, 0.135F * width, 0.055F * width);
    float massif = clamp_f(0.9F + 1.7F * variety->massif, 0.25F, 1.4F);
    float second_range = clamp_f(0.35F - 2 * variety->massif + variety->breadth, 0, 0.9F);
    out->ranges += might * (1 - 0.6F * open_sea) * 3.6F * (front * massif + back * second_range);
    out->plateau += might * might * (0.7F + 1.9F * collision) * (1 - open_sea) *
                    min_f(1.4F * bump(x, 0.11F * width, 0.15F * width), 1);

    /* A margin is drawn out to its trench; in the open sea, only an arc of islands rises. */
    float margin = force * (1 - collision) * (1 - open_sea);
    out->inland +=
        margin * ((0.07F - 0.7F * inland) * bump(x, 0.09F, 0.14F) - 0.13F * bump(x, -0.07F, 0.11F));
    float arc = min_f(1.5F * bump(x, 0.04F, 0.07F), 1) * open_sea * smoothstep(0.1F, 0.55F, force);
    float summit =
        0.1F * variety->beads + 0.07F * variety->vigour - 0.012F - 0.7F * fabsf(x - 0.04F);
    out->inland += arc * max_f(summit - out->inland, 0);
    out->floor += force * (0.9F * bump(x, 0.13F, 0.14F) - 2.4F * bump(x, -0.025F, 0.026F));
}

static void diverge(float x, float force, float inland, const crust_variety *variety, crust *out) {
    float flank = max_f(1 - fabsf(x) / 0.3F, 0), trough = bump(x, 0, 0.03F);
    out->floor += force * (2.1F * flank * flank - 0.35F * trough);
    float rifting =
        force * smoothstep(-0.1F, 0.25F, variety->vigour) * smoothstep(-0.06F, 0, inland);
    out->inland -= rifting * 0.11F * bump(x, 0, 0.06F);
    out->plateau += rifting * 1.1F * bump(x, 0, 0.14F) * (1 - trough);
    out->ranges +=
        rifting * max_f(0.7F + 2.5F * variety->massif, 0) * bump(fabsf(x), 0.045F, 0.035F);
}

static void shape_boundary(const plate_claims *found, int first, int second, vec3 place,
                           float inland, const crust_variety *variety, crust *out) {
    /* The boundary ends where a third plate's claim beats these two. */
    int third = first > 0 ? 0 : second > 1 ? 1 : 2;
    double lead =
        (found->strengths[first] + found->strengths[second]) / 2 - found->strengths[third];
    if (lead < -0.06)
        return;
    bool first_is_upper = found->plates[first]->buoyancy > found->plates[second]->buoyancy;
    const struct plate *upper = found->plates[first_is_upper ? first : second],
                       *lower = found->plates[first_is_upper ? second : first];
    vec3 inward = vec_sub(upper->centre, lower->centre);
    double along = vec_dot(inward, place),
           per_length = 1 / sqrt(max_d(vec_dot(inward, inward) - along * along, 1e-4));
    float x = (float)((along + upper->spread - lower->spread) * per_length);
    if (fabsf(x) > 0.5F)
        return;
    float closing =
        (float)(vec_dot(vec_cross(vec_sub(lower->spin, upper->spin), place), inward) * per_length);
    float present = smoothstep(-0.06F, 0.03F, (float)lead);
    /* Plates that only slide past each other still crumple a little. */
    if (closing > -0.25F && x > -0.18F)
        converge(x, present * smoothstep(-0.25F, 0.7F, closing), inland, variety, out);
    if (closing < 0 && fabsf(x) < 0.3F)
        diverge(x, present * smoothstep(0, -0.55F, closing), inland, variety, out);
}

static void shape_hotspot(const vec3 *cones, vec3 place, crust *out) {
    float vigour = 1;
    for (int cone = 0; cone < HOTSPOT_CONES; cone++, vigour *= 0.75F) {
        float distance = (float)vec_length(vec_sub(place, cones[cone]));
        if (distance >= 0.11F)
            continue;
        float summit = 0.05F * vigour - 0.012F - 2.2F * distance;
        out->inland += min_f(1.6F * bump(distance, 0, 0.05F), 1) * max_f(summit - out->inland, 0);
        out->ranges += 2 * vigour * bump(distance, 0, 0.028F);
        out->floor += 0.5F * vigour * bump(distance, 0, 0.11F);
    }
}

void plates_shape(const plate_map *self, vec3 place, const crust_variety *variety,
                  plate_claims *claims, crust *out) {
    rank_claims(self, place, claims);
    float inland = out->inland;
    for (int first = 0; first < 2; first++)
        for (int second = first + 1; second < min_i(NEAREST, self->count); second++)
            shape_boundary(claims, first, second, place, inland, variety, out);
    for (int hotspot = 0; hotspot < HOTSPOTS; hotspot++)
        if (vec_dot(place, self->cones[hotspot][2]) > 0.955)
            shape_hotspot(self->cones[hotspot], place, out);
}
