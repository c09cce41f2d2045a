/* What the plates' boundaries and hotspots do to the crust. */
#include "core/stages/tectonics/plates.h"

/* In these, x is radians from the boundary, positive on the upper plate, and `inland` is the
 * continents' own, before any boundary has changed it. */

static inline void converge(float x, float force, float inland, const crust_variety *variety,
                            crust *out) {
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

static inline void diverge(float x, float force, float inland, const crust_variety *variety,
                           crust *out) {
    float flank = max_f(1 - fabsf(x) / 0.3F, 0), trough = bump(x, 0, 0.03F);
    out->floor += force * (2.1F * flank * flank - 0.35F * trough);
    float rifting =
        force * smoothstep(-0.1F, 0.25F, variety->vigour) * smoothstep(-0.06F, 0, inland);
    out->inland -= rifting * 0.11F * bump(x, 0, 0.06F);
    out->plateau += rifting * 1.1F * bump(x, 0, 0.14F) * (1 - trough);
    out->ranges +=
        rifting * max_f(0.7F + 2.5F * variety->massif, 0) * bump(fabsf(x), 0.045F, 0.035F);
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

enum { NEAREST = 4, PLATE_BITS = 127 };
_Static_assert(PLANET_PLATES_MAX <= PLATE_BITS + 1, "a claim holds its plate's number");

typedef union claim {
    float strength;
    uint32_t bits; /* the lowest are the plate's number */
} claim;

typedef struct plate_claims {
    size_t count;
    float x[BATCH], y[BATCH], z[BATCH];
    float inland[BATCH];          /* before any boundary has changed it */
    float claims[NEAREST][BATCH]; /* strongest first */
} plate_claims;

static void rank_claims(const plate_map *map, plate_claims *restrict self) {
    memset(self->claims, 0, sizeof self->claims);
    for (uint32_t number = 0; number < (uint32_t)map->count; number++) {
        const struct plate *each = &map->plates[number];
        float x = (float)each->centre.x, y = (float)each->centre.y, z = (float)each->centre.z,
              base = (float)(1.5 + each->spread);
        for (size_t i = 0; i < self->count; i++) {
            claim own = {self->x[i] * x + self->y[i] * y + self->z[i] * z + base};
            float rest = (claim){.bits = (own.bits & ~(uint32_t)PLATE_BITS) | number}.strength;
            for (int rank = 0; rank < NEAREST; rank++) {
                float held = self->claims[rank][i];
                self->claims[rank][i] = max_f(held, rest);
                rest = min_f(held, rest);
            }
        }
    }
}

/* The places that one kind of boundary reaches, side by side so that they are shaped as vectors. */
typedef struct reached {
    size_t count;
    uint16_t place[BATCH];
    float x[BATCH], present[BATCH], closing[BATCH];
} reached;

static inline void note(reached *self, bool wanted, size_t place, float x, float present,
                        float closing) {
    self->place[self->count] = (uint16_t)place;
    self->x[self->count] = x;
    self->present[self->count] = present;
    self->closing[self->count] = closing;
    self->count += wanted;
}

/* Of the plates with these two ranks at each place. */
static void find_boundaries(const plate_map *map, const plate_claims *self, int first, int second,
                            reached *meeting, reached *parting) {
    /* The boundary ends where a third plate's claim beats these two. */
    int third = first > 0 ? 0 : second > 1 ? 1 : 2;
    meeting->count = parting->count = 0;
    for (size_t i = 0; i < self->count; i++) {
        const claim one = {self->claims[first][i]}, other = {self->claims[second][i]};
        float lead = (one.strength + other.strength) / 2 - self->claims[third][i];
        if (lead < -0.06F)
            continue;
        const struct plate_pair *pair = &map->pairs[one.bits & PLATE_BITS][other.bits & PLATE_BITS];
        float along = pair->inward[0] * self->x[i] + pair->inward[1] * self->y[i] +
                      pair->inward[2] * self->z[i];
        float per_length = 1 / sqrtf(max_f(pair->squared - along * along, 1e-4F));
        float x = (along + pair->head_start) * per_length,
              present = smoothstep(-0.06F, 0.03F, lead);
        float closing =
            per_length * (pair->closing[0] * self->x[i] + pair->closing[1] * self->y[i] +
                          pair->closing[2] * self->z[i]);
        /* Plates that only slide past each other still crumple a little. */
        note(meeting, (closing > -0.25F) & (x > -0.18F) & (x <= 0.5F), i, x, present, closing);
        note(parting, (closing < 0) & (fabsf(x) < 0.3F), i, x, present, closing);
    }
}

static inline __attribute__((always_inline)) void
shape_boundaries(const reached *near, bool meeting, const float *inlands,
                 const crust_variety *varieties, crust *crusts) {
    float inland[BATCH];
    crust_variety variety[BATCH];
    crust shaped[BATCH];
    size_t count = near->count;
    for (size_t i = 0; i < count; i++) {
        inland[i] = inlands[near->place[i]];
        variety[i] = varieties[near->place[i]];
        shaped[i] = crusts[near->place[i]];
    }
    for (size_t i = 0; i < count; i++)
        if (meeting)
            converge(near->x[i], near->present[i] * smoothstep(-0.25F, 0.7F, near->closing[i]),
                     inland[i], &variety[i], &shaped[i]);
        else
            diverge(near->x[i], near->present[i] * smoothstep(0, -0.55F, near->closing[i]),
                    inland[i], &variety[i], &shaped[i]);
    for (size_t i = 0; i < count; i++)
        crusts[near->place[i]] = shaped[i];
}

void plates_shape(const plate_map *self, const direction_batch *places,
                  const crust_variety *varieties, crust *crusts) {
    plate_claims seen = {.count = places->count};
    for (size_t i = 0; i < places->count; i++) {
        seen.x[i] = (float)places->x[i];
        seen.y[i] = (float)places->y[i];
        seen.z[i] = (float)places->z[i];
        seen.inland[i] = crusts[i].inland;
    }
    rank_claims(self, &seen);
    for (int first = 0; first < 2; first++)
        for (int second = first + 1; second < min_i(NEAREST, self->count); second++) {
            reached meeting, parting;
            find_boundaries(self, &seen, first, second, &meeting, &parting);
            shape_boundaries(&meeting, true, seen.inland, varieties, crusts);
            shape_boundaries(&parting, false, seen.inland, varieties, crusts);
        }
    for (int hotspot = 0; hotspot < HOTSPOTS; hotspot++)
        for (size_t i = 0; i < places->count; i++)
            if (vec_dot(batch_get(places, i), self->cones[hotspot][2]) > 0.955)
                shape_hotspot(self->cones[hotspot], batch_get(places, i), &crusts[i]);
}
