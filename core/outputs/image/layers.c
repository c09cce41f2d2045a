#include "core/outputs/image/layers.h"

#include <stdlib.h>

#include "core/foundations/base/earth.h"
#include "core/outputs/image/basins.h"

size_t planet_map_pixel_bytes(planet_map_layer layer) {
    switch (layer) {
    case PLANET_MAP_BLEND:
        return 4;
    case PLANET_MAP_COLOR:
    case PLANET_MAP_EMISSION:
    case PLANET_MAP_NORMAL:
    case PLANET_MAP_RELIEF:
    case PLANET_MAP_WIND:
    case PLANET_MAP_CURRENT:
    case PLANET_MAP_BASIN:
        return 3;
    case PLANET_MAP_HEIGHT:
    case PLANET_MAP_SURFACE:
    case PLANET_MAP_TEMPERATURE:
    case PLANET_MAP_RAIN:
        return 2;
    default:
        return 1;
    }
}

size_t planet_map_spec_bytes(const planet_map_spec *spec, planet_map_layer layer) {
    size_t bytes = planet_map_pixel_bytes(layer);
    return spec->floats && bytes == 2 ? sizeof(float) : bytes;
}

static bool is_cover(planet_map_layer layer) {
    return layer >= PLANET_MAP_COVER && layer <= PLANET_MAP_COVER_LAST;
}

static field_stage stage_of(const planet_field *field, planet_map_layer layer) {
    if (is_cover(layer) || layer == PLANET_MAP_BLEND)
        return field->has_cover ? FIELD_COLOR : FIELD_SHAPE;
    switch (layer) {
    case PLANET_MAP_CLOUDS:
        return FIELD_NOTHING;
    case PLANET_MAP_HEIGHT:
    case PLANET_MAP_SURFACE:
    case PLANET_MAP_WATER:
    case PLANET_MAP_NORMAL:
    case PLANET_MAP_WIND:
    case PLANET_MAP_CURRENT:
    case PLANET_MAP_BASIN:
        return FIELD_SHAPE;
    case PLANET_MAP_TEMPERATURE:
    case PLANET_MAP_MOISTURE:
    case PLANET_MAP_KOPPEN:
    case PLANET_MAP_RAIN:
        return FIELD_CLIMATE;
    default:
        return FIELD_COLOR;
    }
}

planet_status layer_set_init(layer_set *self, const planet_field *field,
                             const planet_map_spec *spec, void *const wanted[PLANET_MAP_COUNT],
                             size_t room) {
    *self = (layer_set){.field = field, .spec = spec, .blend = blend_rule_for(field, &spec->blend)};
    bool splits_blend = false;
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        splits_blend |= wanted[PLANET_MAP_COVER + kind] && !field->has_cover;
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT; layer++) {
        if (!wanted[layer] && !(layer == PLANET_MAP_BLEND && splits_blend))
            continue;
        if (layer >= PLANET_MAP_KOPPEN && layer <= PLANET_MAP_BASIN &&
            !planet_field_has_seasons(field))
            return PLANET_INVALID;
        self->pixels[layer] = calloc(room, planet_map_spec_bytes(spec, layer));
        if (!self->pixels[layer])
            return PLANET_NO_MEMORY;
        self->stage = stage_of(field, layer) > self->stage ? stage_of(field, layer) : self->stage;
    }
    self->needs_slopes = self->pixels[PLANET_MAP_NORMAL] || self->pixels[PLANET_MAP_RELIEF] ||
                         (self->pixels[PLANET_MAP_BLEND] && self->blend.by_slope);
    return PLANET_OK;
}

void layer_set_free(layer_set *self) {
    for (planet_map_layer layer = 0; layer < PLANET_MAP_COUNT; layer++)
        free(self->pixels[layer]);
}

/* NULL if the layer is not being made. */
static void *pixel_at(const layer_set *self, planet_map_layer layer, size_t pixel) {
    return self->pixels[layer]
               ? self->pixels[layer] + pixel * planet_map_spec_bytes(self->spec, layer)
               : NULL;
}

/* What 0 and 65535 stand for in a 16-bit layer, and what makes its values metres or degrees. */
typedef struct measure {
    double low, high, unit;
} measure;

static void store_measures(const layer_set *self, void *out, const float *values, size_t count,
                           measure span) {
    double scale = span.high > span.low ? 65535 / (span.high - span.low) : 0;
    for (size_t i = 0; out && self->spec->floats && i < count; i++)
        ((float *)out)[i] = (float)(values[i] * span.unit);
    for (size_t i = 0; out && !self->spec->floats && i < count; i++)
        ((uint16_t *)out)[i] = (uint16_t)(clamp_d((values[i] - span.low) * scale, 0, 65535) + 0.5);
}

static void store_shares(uint8_t *out, const float *values, size_t count) {
    for (size_t i = 0; out && i < count; i++)
        out[i] = unit_to_byte(values[i]);
}

static void store_colors(uint8_t *restrict out, const field_values *values, size_t count) {
    for (size_t i = 0; out && i < count; i++)
        memcpy(&out[3 * i], values->color[i], 3);
}

static void store_heights(const layer_set *self, size_t first, size_t count,
                          const field_values *values) {
    const measure span = {self->field->floor, self->field->ceiling, self->field->relief};
    store_measures(self, pixel_at(self, PLANET_MAP_HEIGHT, first), values->ground.height, count,
                   span);
    if (!self->pixels[PLANET_MAP_SURFACE])
        return;
    float tops[BATCH];
    for (size_t i = 0; i < count; i++)
        tops[i] = field_top(values, i);
    store_measures(self, pixel_at(self, PLANET_MAP_SURFACE, first), tops, count, span);
}

/* Rounding running totals keeps the sum exact. */
static void store_covers(const layer_set *self, size_t first, size_t count,
                         const field_values *values) {
    float totals[BATCH] = {0};
    int last = PLANET_COVER_COUNT - 1;
    while (last >= 0 && !self->pixels[PLANET_MAP_COVER + last])
        last--;
    for (int kind = 0; kind <= last; kind++) {
        uint8_t *out = pixel_at(self, PLANET_MAP_COVER + (planet_map_layer)kind, first);
        const float *shares = values->cover[kind];
        for (size_t i = 0; out && i < count; i++)
            out[i] = (uint8_t)(unit_to_byte(totals[i] + shares[i]) - unit_to_byte(totals[i]));
        for (size_t i = 0; i < count; i++)
            totals[i] += shares[i];
    }
}

static void store_pixels(const layer_set *self, size_t first, size_t count,
                         const field_values *values) {
    store_heights(self, first, count, values);
    store_measures(self, pixel_at(self, PLANET_MAP_TEMPERATURE, first), values->air.temperature,
                   count, (measure){-PLANET_MAP_CELSIUS, PLANET_MAP_CELSIUS, 1});
    store_shares(pixel_at(self, PLANET_MAP_MOISTURE, first), values->air.moisture, count);
    store_shares(pixel_at(self, PLANET_MAP_WATER, first), values->water.wet, count);
    if (self->pixels[PLANET_MAP_BIOME])
        memcpy(pixel_at(self, PLANET_MAP_BIOME, first), values->biome, count);
    if (self->pixels[PLANET_MAP_BLEND])
        blend_begin(&self->blend, values, count, pixel_at(self, PLANET_MAP_BLEND, first));
    if (self->field->has_cover)
        store_covers(self, first, count, values);
    store_colors(pixel_at(self, PLANET_MAP_COLOR, first), values, count);
    store_colors(pixel_at(self, PLANET_MAP_RELIEF, first), values, count);
    uint8_t *emission = pixel_at(self, PLANET_MAP_EMISSION, first);
    for (size_t i = 0; emission && i < count; i++)
        for (size_t channel = 0; channel < 3; channel++)
            emission[3 * i + channel] =
                (uint8_t)(values->glow[i] * (float)values->color[i][channel]);
    uint8_t *restrict roughness = pixel_at(self, PLANET_MAP_ROUGHNESS, first);
    for (size_t i = 0; roughness && i < count; i++)
        roughness[i] = unit_to_byte(mix(0.95F, 0.35F, values->gloss[i]));
}

static void store_flows(uint8_t *out, float flows[2][BATCH], size_t count, float fastest) {
    for (size_t i = 0; out && i < count; i++) {
        float east = flows[0][i] / fastest, north = flows[1][i] / fastest;
        out[3 * i] = unit_to_byte(0.5F + 0.5F * east);
        out[3 * i + 1] = unit_to_byte(0.5F + 0.5F * north);
        out[3 * i + 2] = unit_to_byte(sqrtf(east * east + north * north));
    }
}

static void store_climate(const layer_set *self, size_t first, const direction_batch *points,
                          const field_values *values) {
    store_measures(self, pixel_at(self, PLANET_MAP_RAIN, first), values->air.rain_now,
                   points->count, (measure){0, UINT16_MAX, 1});
    if (self->pixels[PLANET_MAP_KOPPEN])
        field_koppen(self->field, points, &values->air, pixel_at(self, PLANET_MAP_KOPPEN, first));
    if (!self->pixels[PLANET_MAP_WIND] && !self->pixels[PLANET_MAP_CURRENT])
        return;
    climate_flows flows;
    field_flows(self->field, points, &values->water, &flows);
    store_flows(pixel_at(self, PLANET_MAP_WIND, first), flows.wind, points->count, PLANET_MAP_GALE);
    store_flows(pixel_at(self, PLANET_MAP_CURRENT, first), flows.current, points->count,
                PLANET_MAP_STREAM);
}

void layer_set_sample(const layer_set *self, const field_query *query,
                      const direction_batch *points, size_t first, field_values *values) {
    if (self->pixels[PLANET_MAP_CLOUDS]) {
        float opacity[BATCH];
        field_clouds(self->field, points, query->spacing, self->spec->time, opacity);
        store_shares(pixel_at(self, PLANET_MAP_CLOUDS, first), opacity, points->count);
    }
    if (query->stage == FIELD_NOTHING)
        return;
    field_evaluate(self->field, query, points, values);
    store_pixels(self, first, points->count, values);
    store_climate(self, first, points, values);
    if (self->pixels[PLANET_MAP_BASIN])
        paint_basins(self->field, points, query->spacing, &values->water,
                     pixel_at(self, PLANET_MAP_BASIN, first));
}

/* Slopes flatten as the step grows, until from orbit true relief would not show at all. */
float layer_set_steepening(const layer_set *self, double step) {
    const double true_step = 100.0 / EARTH_RADIUS, true_relief = (double)TRUE_RELIEF / EARTH_RADIUS;
    double exaggeration = max_d(self->field->relief / self->field->radius / true_relief, 1);
    return (float)max_d(sqrt(step / true_step) / exaggeration, 1);
}

/* Lit from the top left, 45 degrees up. Level ground keeps its colour; shade is bluer than sun. */
static void shade(uint8_t *colors, const direction_batch *normals, float steepening) {
    static const float sky[3] = {0.36F, 0.40F, 0.50F}, sun[3] = {0.64F, 0.60F, 0.50F};
    const float root_half = 0.70710678F, soft = 0.25F;
    float light[3 * BATCH];
    size_t count = normals->count;
    for (size_t i = 0; i < count; i++) {
        float x = steepening * (float)normals->x[i], y = steepening * (float)normals->y[i],
              z = (float)normals->z[i];
        float facing = (z + root_half * (y - x)) / sqrtf(x * x + y * y + z * z);
        /* Slopes that face right away from the sun still differ a little. */
        float lit = (facing + sqrtf(facing * facing + soft)) / (1 + sqrtf(1 + soft));
        for (size_t channel = 0; channel < 3; channel++)
            light[3 * i + channel] = sky[channel] + sun[channel] * lit;
    }
    for (size_t i = 0; i < 3 * count; i++)
        colors[i] = (uint8_t)min_f((float)colors[i] * light[i] + 0.5F, 255);
}

/* Level ground is (128, 128, 255): the nudge keeps rounding from flickering to 127. */
static void store_normals(uint8_t *out, const direction_batch *normals) {
    uint32_t packed[BATCH];
    size_t count = normals->count;
    for (size_t i = 0; i < count; i++)
        packed[i] = unit_to_byte(0.501F + 0.5F * (float)normals->x[i]) |
                    (uint32_t)unit_to_byte(0.501F + 0.5F * (float)normals->y[i]) << 8 |
                    (uint32_t)unit_to_byte(0.501F + 0.5F * (float)normals->z[i]) << 16;
    for (size_t i = 0; i < count; i++)
        memcpy(&out[3 * i], &packed[i], 3);
}

/* Without a cover, its maps are the blend's channels. */
static void split_blend(const layer_set *self, size_t pixel, const uint8_t weights[4]) {
    static const planet_cover kinds[4] = {PLANET_COVER_SAND, PLANET_COVER_GRASS, PLANET_COVER_ROCK,
                                          PLANET_COVER_SNOW};
    for (int channel = 0; channel < 4; channel++)
        if (self->pixels[PLANET_MAP_COVER + kinds[channel]])
            self->pixels[PLANET_MAP_COVER + kinds[channel]][pixel] = weights[channel];
}

void layer_set_slopes(const layer_set *self, size_t first, const direction_batch *normals,
                      float steepening) {
    if (self->pixels[PLANET_MAP_NORMAL])
        store_normals(pixel_at(self, PLANET_MAP_NORMAL, first), normals);
    if (self->pixels[PLANET_MAP_RELIEF])
        shade(pixel_at(self, PLANET_MAP_RELIEF, first), normals, steepening);
    uint8_t *out = pixel_at(self, PLANET_MAP_BLEND, first);
    for (size_t i = 0; out && i < normals->count; i++) {
        blend_finish(&self->blend, (float)normals->z[i], &out[4 * i]);
        if (!self->field->has_cover)
            split_blend(self, first + i, &out[4 * i]);
    }
}
