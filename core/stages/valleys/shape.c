/* Replaces the layers' ground with the mesh's, and lays its water on it. */
#include "core/foundations/base/threshold.h"
#include "core/foundations/kernel/wide.h"
#include "core/stages/valleys/state.h"

/* Metres. Below the second the layers' sea floor is left alone. */
#define SHELF 400.0F
#define OPEN_SEA 600.0F

/* Metres of sea, over which the mesh's floor gives way to the layers'. */
#define SHALLOWS 40.0F
#define DEEPS 220.0F

/* A triangle's corners can miss a new brook, so what is added fades out beside it: over so many
 * spacings, within these metres. */
#define VERGE_SPACINGS 0.1
#define VERGE_MIN 0.01
#define VERGE_MAX 4.0

/* The share of its height over the sea that what is added may take from dry land. */
#define LOWERING_MAX 0.7F

/* In a country's `inland`: where the layers' sea floor takes over. */
static const threshold offshore_inland = {0.15F, 0.05F};

/* In a node's `plain`: the edge of a valley's floor. */
static const threshold floor_plain = {1.4F, 0.8F};

/* A basin's floor has this share of salt, by its country, its metres from the water and its slope.
 */
#define SALT_CRUST 0.7F
static const threshold salt_flats_country = {0.25F, 0.45F}, salt_flats_bank = {2500, 300},
                       salt_flats_slope = {0.02F, 0.004F};

/* A stream waters so many metres of each bank, and so many half-widths of its channel. */
#define GREEN_BANK 12.0F
#define GREEN_WIDTHS 6.0F

valley_mesh *valleys_mesh(const water_use *use) {
    mesh_exaggerate(use->workspace,
                    (float)(use->scale.relief / use->scale.radius * EARTH_RADIUS / TRUE_RELIEF));
    return use->workspace;
}

typedef struct shaping {
    const valleys *stage;
    const direction_batch *points;
    double spacing;
    float wanted[BATCH]; /* 1 where the mesh is read, and 0 in the open sea */
    readings here;
    finishes finished;
} shaping;

static void choose_points(shaping *restrict self, const float *restrict heights) {
    const valley_model *model = &self->stage->model;
    size_t count = self->points->count;
    float deep[BATCH], open_sea = model->land->has_sea ? -OPEN_SEA / TRUE_RELIEF : -INFINITY;
    for (size_t i = 0; i < count; i++) {
        self->wanted[i] = heights[i] > open_sea;
        deep[i] = 1 - self->wanted[i];
    }
    if (!has_any(deep, count))
        return;
    int cells[BATCH];
    for (size_t i = 0; i < count; i++)
        cells[i] = trunk_cell_at(batch_get(self->points, i));
    for (size_t i = 0; i < count; i++)
        if (model->net->sunk[cells[i]])
            self->wanted[i] = 1;
}
BUILD_WIDE(choose_points, (shaping *restrict self, const float *restrict heights), (self, heights))

static void add_detail(shaping *self, const valley_mesh *mesh, const float *heights) {
    const layer_detail *detail = &self->stage->model.detail;
    const readings *here = &self->here;
    float level = level_at(self->spacing), rise = detail_rise(detail, mesh->per_exaggeration);
    for (size_t i = 0; i < self->points->count; i++)
        self->finished.added[i] +=
            detail_to_add(detail, heights[i] * TRUE_RELIEF - here->land.broad[i] - here->raised[i],
                          here->apart[i], level, rise);
}

/* A channel is the deeper the wider it is. */
static inline float channel_depth(float from_bank) {
    return 0.42F * from_bank / sqrtf(from_bank + 0.3F);
}

/* With a choice of 0 or 1 this is exact, and unlike a conditional GCC always vectorises it. */
static inline float either(float choice, float yes, float no) {
    return choice * yes + (1 - choice) * no;
}

static inline void lay_water(const shaping *restrict self, field_values *restrict out) {
    const readings *here = &self->here;
    float has_sea = self->stage->model.land->has_sea, ceiling = self->stage->model.ceiling,
          kinds[BATCH];
    float verge =
        (float)clamp_d(VERGE_SPACINGS * EARTH_RADIUS * self->spacing, VERGE_MIN, VERGE_MAX);
    size_t count = self->points->count;
    for (size_t i = 0; i < count; i++) {
        float layers = out->ground.height[i] * TRUE_RELIEF, land = here->ground[i],
              level = min_f(here->pool[i], here->surface[i]),
              added = self->finished.added[i] * ramp_up(0, verge, here->bank[i]);
        float under = land < level, pan = under * here->pan[i], still = under - pan,
              sea = still * has_sea * (float)(here->pool[i] == 0), lake = still - sea,
              river = (1 - under) * (float)(here->bank[i] < 0);
        float dry = land + either(has_sea, max_f(added, -LOWERING_MAX * land), added),
              bed = mix(land, -SHALLOWS - at_least_zero(-SHALLOWS - layers),
                        sea * ease_up(SHALLOWS, DEEPS, -land));
        float height = pan * level + still * bed +
                       river * (land - channel_depth(at_least_zero(-here->bank[i]))) +
                       (1 - under - river) * dry;
        float offshore = has_sea * ease_up(SHELF, OPEN_SEA, -layers) *
                         ease_past(offshore_inland, here->land.inland[i]);
        height = either(offshore, layers, height);
        float fresh = self->wanted[i] * (1 - (float)(offshore > 0) * (float)(height < 0));
        out->ground.height[i] = either(self->wanted[i], min_f(height, ceiling) * (1 / TRUE_RELIEF),
                                       out->ground.height[i]);
        kinds[i] = fresh * (lake * WATER_LAKE + river * WATER_RIVER);
        out->water.level[i] = fresh * (lake * level + river * land) * (1 / TRUE_RELIEF) + 0.0F;
        out->water.wet[i] = self->wanted[i] * max_f(fresh * lake, unit_clamp(here->drawn[i]));
    }
    for (size_t i = 0; i < count; i++)
        out->water.kind[i] = (uint8_t)(int)kinds[i];
}

static inline void describe(const shaping *restrict self, field_values *restrict out) {
    const readings *here = &self->here;
    landform_values *land = &out->landform;
    float footprint = (float)SAMPLE_REACH * EARTH_RADIUS * (float)self->spacing;
    for (size_t i = 0, count = self->points->count; i < count; i++) {
        float y = (float)self->points->y[i], ring = at_least_zero(1 - y * y),
              wanted = self->wanted[i];
        /* Nothing faces the pole at the equator, or at the pole itself. */
        float poleward = (2 * ramp_up(-0.5F, 0.5F, y) - 1) * sqrtf(ring / (ring + 0.01F));
        float salty = SALT_CRUST * ease_past(salt_flats_country, here->land.salt[i]) *
                      ease_past(salt_flats_bank, here->bank[i]) *
                      ease_past(salt_flats_slope, here->land.steep[i]);
        /* Ground that a stream waters, thinned by how little of the sample's footprint that is. */
        float green = GREEN_BANK + GREEN_WIDTHS * channel_half_width(here->flow[i]),
              off = ramp_up(0, green + footprint, here->bank[i]);
        land->slope[i] = wanted * here->slope[i];
        land->rugged[i] = wanted * here->rugged[i];
        land->poleward[i] = wanted * here->northward[i] * poleward;
        land->bank[i] = wanted * here->bank[i];
        land->floor[i] = wanted * ease_past(floor_plain, here->plain[i]);
        land->crag[i] = wanted * self->finished.crag[i];
        land->sand[i] = wanted * self->finished.sand[i];
        land->salt[i] =
            wanted * max_f(here->pan[i] * (float)(here->ground[i] < here->pool[i]), salty);
        land->gravel[i] = wanted * here->land.gravel[i];
        land->varnish[i] = wanted * here->land.varnish[i];
        land->silt[i] = wanted * unit_clamp(2 * here->land.delta[i]);
        land->flow[i] = wanted * here->flow[i];
        out->water.banks[i] = wanted * (float)(here->flow[i] > 0) * (1 - off * off) *
                              (1 - off * off) * green / (green + footprint);
    }
}

static void replace_ground(const shaping *restrict self, field_values *restrict out) {
    lay_water(self, out);
    describe(self, out);
}
BUILD_WIDE(replace_ground, (const shaping *restrict self, field_values *restrict out), (self, out))

void valleys_shape(const water_use *use, const direction_batch *points, double spacing,
                   field_values *values) {
    valley_mesh *mesh = valleys_mesh(use);
    shaping self;
    self.stage = use->state;
    self.points = points;
    self.spacing = spacing;
    const noise_kernel *kernel = self.stage->finisher.lumps.kernel;
    WIDE(kernel, choose_points)(&self, values->ground.height);
    if (has_any(self.wanted, points->count)) {
        mesh_read(mesh, kernel, points, self.wanted, spacing, &self.here);
        finish_ground(&self.stage->finisher, mesh, points, spacing, &self.here, &self.finished);
        if (self.stage->model.detail.kept)
            add_detail(&self, mesh, values->ground.height);
        WIDE(kernel, replace_ground)(&self, values);
    } else {
        memset(&values->landform, 0, sizeof values->landform);
    }
    values->landform.known = true;
}
