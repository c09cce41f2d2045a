#include "core/stages/tectonics/continents.h"

#include "core/foundations/base/random.h"
#include "core/foundations/sphere/cube.h"

/* Continents that would touch are kept this many radians apart, with coasts that match. */
#define SEAWAY 0.13F

/* The best of a few tries, so that continents spread out but not evenly. */
static vec3 choose_heart(const continent_map *self, int placed, bool shuns_poles, uint64_t *seed) {
    vec3 best = {0};
    double best_nearness = 2;
    for (int attempt = 0; attempt < 5; attempt++) {
        vec3 heart = random_direction(seed);
        double nearness = shuns_poles ? 1.6 * heart.y * heart.y - 1.1 : -1;
        for (int other = 0; other < placed; other++)
            nearness = max_d(nearness, vec_dot(heart, vec_load(self->cratons[other][0].centre)));
        if (nearness < best_nearness) {
            best_nearness = nearness;
            best = heart;
        }
    }
    return best;
}

/* Arms of shrinking cratons make peninsulas, and the gaps between them gulfs. */
static void grow(struct craton *cratons, vec3 heart, double radius, uint64_t *seed) {
    vec3 place = heart, heading = {0};
    double size = radius;
    for (int i = 0; i < CRATONS; i++) {
        vec_store(cratons[i].centre, place);
        cratons[i].radius = (float)size;
        if (i % 3 == 0) {
            place = heart;
            size = radius;
            heading = random_heading(seed, heart);
        }
        heading = vec_unit(vec_step(heading, random_heading(seed, place), 0.7));
        place = vec_unit(vec_step(place, heading, size * random_between(seed, 0.8, 1.45)));
        size *= random_between(seed, 0.5, 0.92);
    }
}

static float land_share_of(const continent_map *self) {
    enum { SIZE = 16, CELLS = 6 * SIZE * SIZE };
    double land = 0;
    for (size_t batch = 0; batch < CELLS / BATCH; batch++) {
        direction_batch points;
        float areas[BATCH], inland[BATCH] = {0};
        cube_cell_batch(SIZE, batch, &points, areas);
        continents_evaluate(self, &points, inland);
        for (size_t i = 0; i < BATCH; i++)
            land += inland[i] > 0 ? areas[i] : 0;
    }
    return (float)(land / (4 * PI));
}

void continents_init(continent_map *self, int count, continent_plan plan, uint64_t seed) {
    self->drawn = NULL;
    double weights[PLANET_CONTINENTS_MAX], total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i] = random_between(&seed, 0.7, 1.3) / (1 + 0.6 * i);
    for (int i = 0; i < count; i++)
        grow(self->cratons[i], choose_heart(self, i, plan.shuns_poles, &seed),
             1.2 * sqrt(max_d(plan.land_share, 0.01) * weights[i] / total), &seed);
    self->count = count;
    self->growth = 0;
    for (int halving = 0; halving < 7; halving++)
        self->growth +=
            (land_share_of(self) < plan.land_share ? 0.4F : -0.4F) / (float)(1 << halving);
}

void continents_evaluate(const continent_map *self, const direction_batch *points, float *inland) {
    if (self->drawn) {
        sketch_evaluate(self->drawn, points, inland);
        return;
    }
    float x[BATCH], y[BATCH], z[BATCH], best[BATCH], second[BATCH], own[BATCH];
    size_t count = points->count;
    for (size_t i = 0; i < count; i++) {
        x[i] = (float)points->x[i];
        y[i] = (float)points->y[i];
        z[i] = (float)points->z[i];
        best[i] = second[i] = own[i] = -4;
    }
    for (int continent = 0; continent < self->count; continent++) {
        for (int part = 0; part < CRATONS; part++) {
            const struct craton craton = self->cratons[continent][part];
            for (size_t i = 0; i < count; i++) {
                float facing =
                    x[i] * craton.centre[0] + y[i] * craton.centre[1] + z[i] * craton.centre[2];
                float depth = craton.radius - sqrtf(2.001F - 2 * facing);
                /* A maximum, rounded where two cratons meet. */
                float close = max_f(0.1F - fabsf(depth - own[i]), 0);
                own[i] = max_f(depth, own[i]) + 2.5F * close * close;
            }
        }
        for (size_t i = 0; i < count; i++) {
            second[i] = max_f(second[i], min_f(best[i], own[i]));
            best[i] = max_f(best[i], own[i]);
            own[i] = -4;
        }
    }
    for (size_t i = 0; i < count; i++)
        inland[i] = min_f(best[i] + self->growth, 0.6F * (best[i] - second[i]) - SEAWAY);
}
