#include "core/outputs/view/scatter.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/foundations/sphere/cube.h"
#include "core/outputs/view/site.h"

typedef enum tier_id { TREES, BUSHES, BOULDERS, STONES, GRASS, TIER_COUNT } tier_id;

/* Each cell of a grid on the cube, `apart` wide, may hold one. */
static const struct tier {
    float apart, least, most; /* the last two are heights */
    float pixels;             /* `most` is this tall at the end of its range */
    float room;               /* its share of the cells that may be looked at */
} tiers[TIER_COUNT] = {[TREES] = {7, 9, 25, 5.5F, 0.6F},
                       [BUSHES] = {4, 0.5F, 2.2F, 2.5F, 0.1F},
                       [BOULDERS] = {5, 0.25F, 1.8F, 2.5F, 0.1F},
                       [STONES] = {0.45F, 0.025F, 0.2F, 2.5F, 0.1F},
                       [GRASS] = {0.3F, 0.14F, 0.42F, 5, 0.1F}};

/* No tree stands this near to an eye that is among them. */
#define CLEARING 22

/* In heights: shadows that are any longer may be left out. */
#define LONGEST_SHADOW 5

typedef struct sowing {
    scatter *out;
    const land *ground;
    const float *linear;
    float ranges[TIER_COUNT];
    uint64_t seed;
} sowing;

size_t scatter_room(double pixels) {
    return 20000 + (size_t)min_d(pixels, 3e6);
}

static float distance_to(const patch *ground) {
    return length3(ground->centre) - ground->reach;
}

static float chance_of(tier_id tier, const site *here) {
    float level = dot3(here->normal, here->up);
    float bare = saturate(1 - here->forest - here->grass - here->snow - here->sand);
    const float chances[TIER_COUNT] = {
        [TREES] = here->forest * (1 - 0.35F * here->warmth) * smoothstep(0.45F, 0.65F, level),
        [BUSHES] = 0.1F * here->forest +
                   here->grass * (0.012F + 0.5F * (1 - here->grass) * (1 - here->snow)),
        [BOULDERS] = (0.004F + 0.35F * here->scree + 0.1F * here->rock) * (1 - here->sand) *
                     (1 - here->snow) * smoothstep(0.65F, 0.8F, level),
        [STONES] = (0.12F * bare + 0.8F * here->scree) * smoothstep(0.65F, 0.8F, level),
        [GRASS] = 1.2F * here->grass + 0.35F * here->forest * (1 - here->snow)};
    return here->wet > 0.3F || here->depth > 0 || here->road > 0.3F ? 0 : chances[tier];
}

/* `far` is 1 where trees give way to the ground's own colour, which they must then match. */
static float4 color_of(model_kind kind, const site *here, float far, uint64_t bits) {
    float4 color = here->dry_color;
    if (kind == MODEL_STONE) {
        float4 grey = (float4){1.05F, 1, 0.92F} * clamp_f(brightness(color), 0.16F, 0.3F);
        color = mix4(color, grey, saturate(0.2F + here->grass + here->forest + here->snow));
    } else if (kind != MODEL_TUFT) {
        /* A forest's colour is that of its leaves and the shadows between them. */
        const float4 needles = {0.04F, 0.075F, 0.035F}, leaves = {0.085F, 0.115F, 0.035F};
        float own = mix(0.08F + 0.5F * here->forest, 1, far);
        color = mix4(kind == MODEL_CONIFER ? needles : leaves, mix(1.35F, 1.7F, far) * color,
                     own * saturate(1 - 8 * here->snow));
    }
    float yellow = kind == MODEL_STONE ? 0 : random_part(bits, 0) * random_part(bits, 1) - 0.2F;
    return color * (0.68F + 0.64F * random_part(bits, 2)) * (1 + (float4){0.8F, 0.25F} * yellow);
}

static bool is_hidden(const land *ground, float4 top) {
    const canvas *sketch = &ground->sketch;
    float4 seen = camera_project(ground->eye, top) * (float4){sketch->scale, sketch->scale, 1};
    if (!(seen[0] >= 0 && seen[0] < (float)sketch->width && seen[1] >= 2 &&
          seen[1] < (float)sketch->rows))
        return false;
    return sketch->nearness[((int)seen[1] - 2) * sketch->width + (int)seen[0]] > 1.1F * seen[2];
}

/* Whether something of this size, or its shadow, may be in the picture. */
static bool matters(const camera *eye, float4 middle, float radius, float height) {
    float shadow = 0.5F * height / max_f(eye->sun[2], 1.0F / LONGEST_SHADOW);
    return camera_sees(eye, middle - eye->sun * shadow, radius + shadow);
}

static bool plant(const sowing *job, tier_id tier, const site *here, uint64_t bits, figure *out) {
    static const model_kind kinds[TIER_COUNT] = {MODEL_BROADLEAF, MODEL_BUSH, MODEL_STONE,
                                                 MODEL_STONE, MODEL_TUFT};
    const camera *eye = job->ground->eye;
    uint64_t more = random_next(&bits);
    model_kind kind =
        tier == TREES && random_part(more, 0) >= here->warmth ? MODEL_CONIFER : kinds[tier];
    float large = random_part(more, 1), distance = length3(here->point);
    large = tier == TREES ? large * (0.5F + 0.5F * here->forest) : large * large;
    large = kind == MODEL_STONE ? large * large * large : large;
    float height =
        mix(tiers[tier].least, tiers[tier].most, large) * (kind == MODEL_CONIFER ? 1.15F : 1);
    float4 middle = here->point + here->up * (height / 2);
    if (distance < (tier == TREES   ? CLEARING
                    : tier == GRASS ? 0
                                    : 4 * height) ||
        !matters(eye, middle, 1.3F * height, height) ||
        (distance > 10 * height && is_hidden(job->ground, here->point + here->up * height)))
        return false;
    float4 across = unit3((float4){random_part(more, 2) - 0.501F, random_part(more, 3) - 0.501F});
    more = random_next(&bits);
    across *= 0.85F + 0.35F * random_part(more, 3);
    float far = here->forest * smoothstep(0.1F, 0.7F, distance / job->ranges[TREES]);
    float4 color = color_of(kind, here, far, more);
    *out = (figure){
        {here->point[0], here->point[1], here->point[2]},
        height,
        {across[0], across[1]},
        {color[0], color[1], color[2]},
        land_sunlight(job->ground, here->ground, middle, max_f(2 * here->ground->cell, height)),
        (uint8_t)((unsigned)kind * MODEL_VARIANTS + more % MODEL_VARIANTS),
        camera_sees(eye, middle, 1.3F * height)};
    return true;
}

/* The cells of one face of the cube that a patch may touch. */
typedef struct plot {
    planet_face face;
    int64_t first[2], last[2];
} plot;

static plot plot_on(const camera *eye, const patch *ground, planet_face side, double size) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        vec3 way = turn_to_planet(eye, chart_up(eye, ground->u + ground->size * column / 2,
                                                ground->v + ground->size * row / 2));
        if (vec_dot(way, cube_faces[side].centre) < 0.3)
            return (plot){side, {0, 0}, {-1, -1}};
        cube_spot spot = cube_project(side, way);
        const double at[2] = {cube_coordinate_of(spot.right), cube_coordinate_of(spot.down)};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = min_d(low[axis], (at[axis] + 1) / 2 * size);
            high[axis] = max_d(high[axis], (at[axis] + 1) / 2 * size);
        }
    }
    return (plot){side,
                  {floor_whole(max_d(low[0], 0)), floor_whole(max_d(low[1], 0))},
                  {floor_whole(min_d(high[0], size - 1)), floor_whole(min_d(high[1], size - 1))}};
}

static bool add_figure(stand *self, const figure *one, size_t *room) {
    if (self->count == *room) {
        *room = 2 * *room + 64;
        figure *more = realloc(self->figures, *room * sizeof *more);
        if (!more)
            return false;
        self->figures = more;
    }
    self->figures[self->count++] = *one;
    self->tallest = max_f(self->tallest, one->height);
    return true;
}

static bool sow_face(const sowing *job, tier_id tier, planet_face side, stand *self, size_t *room) {
    const camera *eye = job->ground->eye;
    double size = ceil(sqrt(4 * PI / 6) * eye->radius / tiers[tier].apart);
    const plot cells = plot_on(eye, self->ground, side, size);
    for (int64_t row = cells.first[1]; row <= cells.last[1]; row++) {
        uint64_t seed = seed_numbered(job->seed + tier, (uint64_t)row * PLANET_FACE_COUNT + side);
        for (int64_t column = cells.first[0]; column <= cells.last[0]; column++) {
            uint64_t bits = seed_numbered(seed, (uint64_t)column);
            vec3 way = turn_to_view(
                eye, cube_direction(1, side, ((double)column + random_part(bits, 0)) / size,
                                    ((double)row + random_part(bits, 1)) / size));
            double u = 2 * eye->radius * way.x / (1 + way.z),
                   v = 2 * eye->radius * way.y / (1 + way.z);
            if (!patch_holds(self->ground, u, v))
                continue;
            const site here = site_at(eye, job->linear, self->ground, u, v);
            figure one;
            if (random_part(bits, 2) < chance_of(tier, &here) &&
                random_part(bits, 3) < scatter_share(job->ranges[tier], length3(here.point)) &&
                plant(job, tier, &here, bits, &one) && !add_figure(self, &one, room))
                return false;
        }
    }
    return true;
}

static bool is_sown(const sowing *job, tier_id tier, const patch *ground) {
    return !ground->children && distance_to(ground) < job->ranges[tier] &&
           (tier == BOULDERS || tier == STONES ? ground->has_land : ground->has_plants) &&
           matters(job->ground->eye, ground->centre, ground->reach + tiers[tier].most,
                   tiers[tier].most);
}

static planet_status sow_stand(void *data, size_t index) {
    const sowing *job = data;
    stand *self = &job->out->stands[index];
    const patch *ground = self->ground;
    self->up = from_vec(
        chart_up(job->ground->eye, ground->u + ground->size / 2, ground->v + ground->size / 2));
    self->east = unit3(cross3((float4){0, 1, 0}, self->up));
    self->north = cross3(self->up, self->east);
    size_t room = 0;
    for (tier_id tier = 0; tier < TIER_COUNT; tier++)
        for (planet_face side = 0; side < PLANET_FACE_COUNT && is_sown(job, tier, ground); side++)
            if (!sow_face(job, tier, side, self, &room))
                return PLANET_NO_MEMORY;
    return PLANET_OK;
}

/* Shortens a tier's range until its cells fit in their room. */
static void fit_range(sowing *job, tier_id tier) {
    const camera *eye = job->ground->eye;
    double room = tiers[tier].room * (double)scatter_room((double)eye->width * eye->rows);
    for (job->ranges[tier] = tiers[tier].most * eye->focal / tiers[tier].pixels;
         job->ranges[tier] > tiers[tier].apart; job->ranges[tier] *= 0.9F) {
        double cells = 0;
        for (size_t i = 0; i < job->ground->count; i++) {
            const patch *ground = job->ground->patches[i];
            double side = ground->cell * PATCH_CELLS / tiers[tier].apart;
            cells += is_sown(job, tier, ground) ? side * side : 0;
        }
        if (cells <= room)
            return;
    }
    job->ranges[tier] = -INFINITY;
}

static int nearest_first(const void *left, const void *right) {
    const patch *a = ((const stand *)left)->ground, *b = ((const stand *)right)->ground;
    if (distance_to(a) != distance_to(b))
        return distance_to(a) < distance_to(b) ? -1 : 1;
    return (a->u != b->u ? a->u < b->u : a->v < b->v) ? -1 : 1;
}

static int sunward_first(const void *left, const void *right) {
    const struct ranked_stand *a = left, *b = right;
    return (a->sunward != b->sunward ? a->sunward > b->sunward : a->number < b->number) ? -1 : 1;
}

static planet_status grow_model(void *data, size_t index) {
    model_grow(&((scatter *)data)->models[index], (model_kind)(index / MODEL_VARIANTS), index);
    return PLANET_OK;
}

planet_status scatter_build(scatter *self, const land *ground, const float linear[256],
                            const planet_runner *runner) {
    sowing job = {self, ground, linear, .seed = seed_named(ground->field->seed, "scatter")};
    self->stands = calloc(ground->count, sizeof *self->stands);
    self->from_sun = calloc(ground->count, sizeof *self->from_sun);
    if (!self->stands || !self->from_sun)
        return PLANET_NO_MEMORY;
    for (tier_id tier = 0; tier < TIER_COUNT; tier++)
        fit_range(&job, tier);
    self->tree_range = job.ranges[TREES];
    for (size_t i = 0; i < ground->count; i++) {
        bool sown = false;
        for (tier_id tier = 0; tier < TIER_COUNT; tier++)
            sown |= is_sown(&job, tier, ground->patches[i]);
        if (sown)
            self->stands[self->count++].ground = ground->patches[i];
    }
    qsort(self->stands, self->count, sizeof *self->stands, nearest_first);
    for (size_t i = 0; i < self->count; i++)
        self->from_sun[i] =
            (struct ranked_stand){dot3(self->stands[i].ground->centre, ground->eye->sun), i};
    qsort(self->from_sun, self->count, sizeof *self->from_sun, sunward_first);
    planet_status status = planet_run(runner, self->count ? MODEL_COUNT : 0, grow_model, self);
    return status == PLANET_OK ? planet_run(runner, self->count, sow_stand, &job) : status;
}

void scatter_release(scatter *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->stands[i].figures);
    free(self->stands);
    free(self->from_sun);
}
