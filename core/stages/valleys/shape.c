/* Replaces the layers' ground with the mesh's, and lays its water on it. */
#include "core/foundations/base/run.h"
#include "core/foundations/sphere/cube.h"
#include "core/stages/valleys/state.h"

/* Metres. Below the second the layers' sea floor is left alone. */
#define SHELF 400.0F
#define OPEN_SEA 600.0F

/* Metres of sea, over which the mesh's floor gives way to the layers'. */
#define SHALLOWS 40.0F
#define DEEPS 220.0F

valley_mesh *valleys_mesh(const water_use *use) {
    mesh_exaggerate(use->workspace,
                    (float)(use->scale.relief / use->scale.radius * EARTH_RADIUS / TRUE_RELIEF));
    return use->workspace;
}

/* One point needs a small part of the pool, so after a fresh start it always fits. */
static void read_all(valley_mesh *mesh, const direction_batch *points, double spacing,
                     reading *out) {
    const reading nothing = {.pool = -INFINITY, .bank = cell_metres(0)};
    volatile size_t done = 0, retried = SIZE_MAX;
    if (setjmp(mesh->full)) {
        mesh_clear(mesh);
        if (retried == done)
            out[done++] = nothing;
        retried = done;
    }
    for (; done < points->count; done++)
        out[done] =
            run_is_cancelled() ? nothing : mesh_read(mesh, batch_get(points, done), spacing);
}

/* A channel is the deeper the wider it is. */
static float channel_depth(float from_bank) {
    return 0.42F * from_bank / sqrtf(from_bank + 0.3F);
}

static void lay_water(const valleys *self, const reading *here, float added, float layers, size_t i,
                      field_values *out) {
    bool has_sea = self->model.land->has_sea;
    float level = min_f(here->pool, here->surface), height = here->ground;
    water_kind kind = WATER_NONE;
    if (height < level && here->pan) {
        height = level;
    } else if (height < level) {
        kind = has_sea && here->pool == 0 ? WATER_NONE : WATER_LAKE;
        if (kind == WATER_NONE)
            height = mix(height, min_f(layers, -SHALLOWS), smoothstep(SHALLOWS, DEEPS, -height));

    } else if (here->bank < 0) {
        kind = WATER_RIVER;
        level = height;
        height -= channel_depth(-here->bank);
    } else {
        height += has_sea ? max_f(added, -0.7F * height) : added;
    }
    float offshore =
        has_sea ? smoothstep(SHELF, OPEN_SEA, -layers) * smoothstep(0.15F, 0.05F, here->land.inland)
                : 0;
    height = offshore < 1 ? mix(height, layers, offshore) : layers;
    kind = offshore > 0 && height < 0 ? WATER_NONE : kind;
    float ceiling = self->model.ceiling;
    out->ground.height[i] = min_f(height, ceiling) * (1 / TRUE_RELIEF);
    out->water.kind[i] = (uint8_t)kind;
    out->water.level[i] = kind == WATER_NONE ? 0 : level * (1 / TRUE_RELIEF);
    out->water.wet[i] = kind == WATER_LAKE ? 1 : saturate(here->drawn);
}

static void describe(const reading *here, const finishes *finished, size_t number,
                     float latitude_sine, double spacing, size_t i, field_values *out) {
    landform_values *land = &out->landform;
    land->slope[i] = here->slope;
    land->rugged[i] = here->rugged;
    land->poleward[i] = here->northward * clamp_f(2 * latitude_sine, -1, 1);
    land->bank[i] = here->bank;
    land->floor[i] = smoothstep(1.4F, 0.8F, here->plain);
    land->crag[i] = finished->crag[number];
    land->sand[i] = finished->sand[number];
    land->salt[i] = here->pan && here->ground < here->pool
                        ? 1
                        : smoothstep(0.25F, 0.45F, here->land.salt) *
                              smoothstep(2500, 300, here->bank) *
                              smoothstep(0.02F, 0.004F, here->land.steep) * 0.7F;
    land->gravel[i] = here->land.gravel;
    land->varnish[i] = here->land.varnish;
    land->silt[i] = saturate(2 * here->land.delta);
    land->flow[i] = here->flow;
    /* Ground that a stream waters, thinned by how little of the sample's footprint that is. */
    float green = 12 + 6 * channel_half_width(here->flow),
          footprint = 0.7F * EARTH_RADIUS * (float)spacing;
    out->water.banks[i] = here->flow > 0 ? bump(max_f(here->bank, 0), 0, green + footprint) *
                                               green / (green + footprint)
                                         : 0;
}

void valleys_shape(const water_use *use, const direction_batch *points, double spacing,
                   field_values *values) {
    const valleys *self = use->state;
    valley_mesh *mesh = valleys_mesh(use);
    memset(&values->landform, 0, sizeof values->landform);
    values->landform.known = true;
    float *heights = values->ground.height, wanted[BATCH];
    cube_places cells;
    self->finisher.lumps.kernel->place_on_cube(START_SIZE, points, &cells);
    for (size_t i = 0; i < points->count; i++)
        wanted[i] = !self->model.land->has_sea || heights[i] * TRUE_RELIEF > -OPEN_SEA ||
                            self->model.net->sunk[cube_cell_of(START_SIZE, &cells, i)]
                        ? 1
                        : 0;
    batch_subset near = {0};
    if (batch_select(points, wanted, &near) == 0)
        return;
    reading readings[BATCH];
    finishes finished;
    read_all(mesh, &near.points, spacing, readings);
    float level = level_at(spacing);
    finish_ground(&self->finisher, mesh, &near.points, spacing, readings, &finished);
    for (size_t i = 0; i < near.points.count; i++) {
        size_t at = near.source[i];
        const reading *here = &readings[i];
        float layers = heights[at] * TRUE_RELIEF, added = finished.added[i];
        if (self->model.detail.kept)
            added += detail_to_add(&self->model.detail, layers - here->land.broad - here->raised,
                                   here->apart, level,
                                   detail_rise(&self->model.detail, mesh->per_exaggeration));
        lay_water(self, here, added, layers, at, values);
        describe(here, &finished, i, (float)points->y[at], spacing, at, values);
    }
}
