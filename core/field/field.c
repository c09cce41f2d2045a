#include "core/field/fine.h"
#include "core/field/parts.h"
#include "core/foundations/base/run.h"
#include "core/stages/contracts/budget.h"
#include "core/stages/palette/rings.h"
#include "core/stages/stamps/spill.h"

/* Celsius, of molten basalt. */
#define LAVA_HEAT 1150.0F

static void add_strokes(const planet_field *field, const direction_batch *points, double spacing,
                        field_values *out) {
    cap_list lists[BATCH];
    float settled[BATCH], *heights = out->ground.height;
    if (cap_tree_find(&field->parts->strokes->tree, points, lists))
        strokes_apply(field->parts->strokes, lists, points, spacing, out, settled);
    else if (field->strokes_are_local)
        return;
    else
        memcpy(settled, heights, sizeof settled);
    bool leaves_water = field->world->edition->strokes_leave_water;
    for (size_t i = 0; i < points->count; i++) {
        if (field->strokes_are_local && heights[i] == settled[i])
            continue;
        heights[i] = clamp_f(heights[i], field->floor, field->ceiling);
        (leaves_water ? spill_bury : spill_contain)(settled[i], i, out);
    }
}

static void add_sea(const planet_field *field, planet_water mode, size_t count,
                    field_values *restrict out) {
    water_values *water = &out->water;
    float sea = field->has_sea ? 0 : field->floor;
    for (size_t i = 0; i < count; i++) {
        float height = out->ground.height[i];
        /* A river at sea level is an arm of the sea. */
        bool inland = water->kind[i] != WATER_NONE && water->level[i] > sea + 1e-6F,
             at_sea = !inland && height < sea;
        float level = inland ? water->level[i] : sea;
        water->kind[i] = at_sea ? WATER_SEA : inland ? water->kind[i] : WATER_NONE;
        water->wet[i] = at_sea ? 1 : water->wet[i];
        out->depth[i] = max_f(level - height, 0);
        out->elevation[i] = (inland ? mode != PLANET_WATER_NONE : mode == PLANET_WATER_FLAT)
                                ? max_f(height, level)
                                : height;
    }
}

static void add_region_climates(const planet_field *field, size_t count, field_values *out) {
    const biome_table *table = field->parts->box.palette.table;
    const planet_world *world = field->world;
    for (size_t i = 0; i < count; i++) {
        float share = out->ground.marks[MARK_REGION][i];
        float warmth =
            mix(table->coldest, table->hottest, out->ground.marks[MARK_WARMTH][i]) + world->warmer;
        float wetness =
            saturate(mix(table->driest, table->wettest, out->ground.marks[MARK_WETNESS][i]) +
                     0.5F * world->wetter);
        out->air.mean[i] = out->air.temperature[i] = mix(out->air.temperature[i], warmth, share);
        out->air.summer[i] = mix(out->air.summer[i], warmth, share);
        out->air.moisture[i] = mix(out->air.moisture[i], wetness, share);
    }
}

/* What follows from a region's own warmth and moisture. */
static void follow_regions(size_t count, field_values *out) {
    climate_values *air = &out->air;
    for (size_t i = 0; i < count; i++) {
        float share = out->ground.marks[MARK_REGION][i];
        air->chill[i] = mix(air->chill[i], air->summer[i], share);
        float rain = budget_rain(air->moisture[i], budget_thirst(air->mean[i], air->summer[i]));
        air->rain_now[i] = air->rain[i] = mix(air->rain[i], rain, share);
    }
}

static void heat_lava(size_t count, field_values *out) {
    for (size_t i = 0; i < count; i++)
        if (out->water.kind[i] != WATER_NONE)
            out->air.temperature[i] = LAVA_HEAT;
}

static void turn_to_month(const planet_field *field, const direction_batch *points,
                          const float *height, climate_values *air) {
    const climate *own = &field->world->climate;
    if (field->month && own->stage->seasons)
        own->stage->seasons->turn_to_month(own->state, points, height, field->month, air);
}

static void add_climate(const planet_field *field, const direction_batch *points, double spacing,
                        field_values *out) {
    const planet_world *world = field->world;
    bool regions = out->ground.marked >> MARK_REGION & 1;
    climate_evaluate(&world->climate, points, spacing, out->ground.height, &out->air);
    if (regions)
        add_region_climates(field, points->count, out);
    if (regions && world->climate.stage->seasons)
        follow_regions(points->count, out);
    turn_to_month(field, points, out->ground.height, &out->air);
    if (world->preset->climate.molten)
        heat_lava(points->count, out);
}

void field_natural_ground(const planet_field *field, const direction_batch *points, double spacing,
                          field_values *restrict out) {
    const planet_world *world = field->world;
    ground_evaluate(&world->ground, points, spacing, &out->ground);
    memset(&out->water, 0, sizeof out->water);
    out->landform.known = false;
    if (world->water) {
        struct workspace_slot *slot = workspace_borrow(field->parts->scratch, field->world);
        const water_use use = use_water(field, slot);
        world->edition->water->shape(&use, points, spacing, out);
        workspace_return(slot);
    }
    for (size_t i = 0; i < points->count; i++)
        out->ground.height[i] = max_f(out->ground.height[i], world->ground.floor);
    if (world->fine_reach > 0)
        fine_lay(field, points->count, out);
}

void field_evaluate(const planet_field *field, const field_query *query,
                    const direction_batch *points, field_values *restrict out) {
    const planet_world *world = field->world;
    if (run_is_cancelled()) {
        memset(out, 0, sizeof *out);
        return;
    }
    field_natural_ground(field, points, query->spacing, out);
    memset(out->levelled, 0, sizeof out->levelled);
    memset(out->sculpted, 0, sizeof out->sculpted);
    memset(out->paved, 0, sizeof out->paved);
    if (field->stroke_count)
        add_strokes(field, points, query->spacing, out);
    add_sea(field, query->water, points->count, out);
    if (query->stage < FIELD_CLIMATE)
        return;
    add_climate(field, points, query->spacing, out);
    if (query->stage < FIELD_COLOR)
        return;
    if (world->edition->surface->covers)
        field_stroke_slopes(field, points, query->spacing, out);
    const paint_job job = {&field->parts->box, field->parts->surface, points,       query->spacing,
                           query->water,       field->month != 0,     field->kernel};
    world->edition->surface->paint(&job, out);
}

void field_layers(const planet_field *field, const direction_batch *points, double spacing,
                  layer_values *out) {
    ground_evaluate(&field->world->ground, points, spacing, out);
}

void field_clouds(const planet_field *field, const direction_batch *points, double spacing,
                  double time, float *opacity) {
    clouds_evaluate(&field->parts->clouds, points, spacing, time, field->month, opacity);
}

void field_paint_sea(const planet_field *field, const direction_batch *points, double spacing,
                     field_values *values) {
    float awash[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        awash[i] = -1e-9F;
    climate_evaluate(&field->world->climate, points, spacing, awash, &values->air);
    turn_to_month(field, points, awash, &values->air);
    const paint_job job = {&field->parts->box, field->parts->surface, points,       spacing,
                           PLANET_WATER_FLAT,  field->month != 0,     field->kernel};
    field->world->edition->surface->paint_shell(&job, values);
}

void field_paint_rings(const planet_field *field, uint8_t out[RING_STEPS][4]) {
    rings_paint(&field->parts->box.palette, field->seed, field->kernel, out);
}
