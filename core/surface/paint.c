/* From height, water and climate to biome and colour. */
#include "core/field/field.h"

/* One point's conditions, after its own hollows and rivers have had their say. */
typedef struct site {
    float altitude; /* share of the greatest height */
    float summer, moisture, mottle, crest, rugged;
} site;

/* The lower of the two cells that a value lies between, and how far it is towards the next. */
static int table_position(float value, float first, float last, int cells, float blur,
                          float *onward) {
    float position = saturate((value - first) / (last - first)) * (float)(cells - 1);
    int cell = min_i((int)position, cells - 2);
    *onward = saturate((position - (float)cell - 0.5F) / blur + 0.5F);
    return cell;
}

static float4 climate_color(const palette *colors, const site *here, uint8_t *biome) {
    const palette_spec *spec = colors->spec;
    float warmer, wetter;
    int row =
        table_position(here->summer, spec->coldest, spec->hottest, spec->rows, spec->blur, &warmer);
    int column = table_position(here->moisture, spec->driest, spec->wettest, spec->columns,
                                spec->blur, &wetter);
    *biome = (uint8_t)spec->cells[row + (warmer >= 0.5F)][column + (wetter >= 0.5F)].biome;
    const float4 *cold = &colors->cells[row][column], *warm = &colors->cells[row + 1][column];
    return mix4(mix4(cold[0], cold[1], wetter), mix4(warm[0], warm[1], wetter), warmer);
}

static float4 add_rock(const palette_spec *spec, const site *here, float4 color, uint8_t *biome) {
    /* Plants hold on to steeper ground where it is warm and wet. */
    float growth = here->moisture * smoothstep(2, 20, here->summer);
    float bare = smoothstep(0.1F, 0.8F,
                            here->rugged * (0.75F + 0.8F * here->crest) + 0.25F * here->mottle -
                                0.95F * growth);
    *biome = bare > 0.7F ? PLANET_BIOME_PEAK : *biome;
    return mix4(color,
                mix4(color_from_hex(spec->dry_rock), color_from_hex(spec->wet_rock),
                     saturate(1.8F * here->moisture)),
                0.9F * bare);
}

static float4 add_snow(const palette_spec *spec, const site *here, float4 color, uint8_t *biome) {
    float cover = smoothstep(1.8F, -1.8F,
                             here->summer + 5 * (0.6F - here->moisture) + 8 * here->mottle +
                                 (7.5F - 14 * here->crest) * here->rugged);
    *biome = cover > 0.5F ? PLANET_BIOME_ICE_CAP : *biome;
    return mix4(color,
                color_from_hex(spec->snow) * (1 + 0.07F * here->crest * (0.25F + here->rugged)),
                cover);
}

static float4 land_color(const planet_field *field, const site *here, uint8_t *biome) {
    const palette_spec *spec = field->palette.spec;
    float4 color = ramp_color(&field->palette.land, here->altitude);
    *biome = PLANET_BIOME_BARREN;
    if (spec->rows)
        color = mix4(climate_color(&field->palette, here, biome) *
                         (1 + spec->height_shade * (here->altitude - 0.3F)),
                     color, color[3]);
    if (here->altitude > spec->peak_above)
        *biome = PLANET_BIOME_PEAK;
    else if (here->altitude < spec->beach_below && field->world->ground.has_sea)
        *biome = PLANET_BIOME_BEACH;
    if (spec->dry_rock)
        color = add_rock(spec, here, color, biome);
    color *= 1 + spec->mottle * here->mottle +
             spec->crest_shade * here->crest * (0.5F + 0.6F * here->rugged);
    return spec->snow ? add_snow(spec, here, color, biome) : color;
}

static site site_at(const planet_field *field, const field_values *values, size_t i) {
    const ground *land = &field->world->ground;
    float shore = land->has_sea ? 0 : land->lowest;
    site here = {.altitude = saturate((values->ground.height[i] - shore) /
                                      max_f(land->highest - shore, 1e-6F)),
                 .summer = values->air.summer[i],
                 .mottle = values->air.mottle[i],
                 .crest = values->ground.marks[MARK_CREST][i],
                 .rugged = values->ground.marks[MARK_RUGGED][i]};
    /* Water gathers in hollows and along rivers. */
    float moisture = values->air.moisture[i];
    moisture -= here.crest * (0.16F + 0.2F * here.rugged) * min_f(0.3F + 2 * moisture, 1);
    here.moisture = saturate(mix(moisture, max_f(moisture, 0.85F),
                                 saturate(values->water.banks[i] * (1.1F + 3 * here.mottle))));
    return here;
}

static float depth_share(const planet_field *field, float height) {
    return saturate(height / min_f(field->world->ground.lowest, -1e-6F));
}

/* Open water or its ice. Sets the gloss. */
static float4 water_color(const planet_field *field, float4 open, field_values *values, size_t i) {
    const palette_spec *spec = field->palette.spec;
    float frozen =
        spec->ice ? smoothstep(-1.2F, -2.6F, values->air.summer[i] + 9 * values->air.mottle[i]) : 0;
    values->gloss[i] = values->water.wet[i] * (1 - frozen);
    if (frozen == 0)
        return open;
    if (frozen > 0.5F && values->biome[i] == PLANET_BIOME_OCEAN)
        values->biome[i] = PLANET_BIOME_SEA_ICE;
    float thick = smoothstep(0, -14, values->air.summer[i] + 22 * values->air.mottle[i]);
    return mix4(open, color_from_hex(spec->ice), frozen * (0.8F + 0.2F * thick));
}

static float4 inland_color(const planet_field *field, planet_water water, field_values *values,
                           size_t i) {
    const palette *colors = &field->palette;
    const site here = site_at(field, values, i);
    float4 color = land_color(field, &here, &values->biome[i]);
    water_kind kind = values->water.kind[i];
    if (kind != WATER_NONE)
        values->biome[i] = kind == WATER_LAKE ? PLANET_BIOME_LAKE : PLANET_BIOME_RIVER;
    if (values->water.wet[i] == 0)
        return color;
    if (water == PLANET_WATER_NONE)
        return mix4(color, ramp_color(&colors->sea_floor, 0.05F), values->water.wet[i]);
    /* A river takes on the sea's colour as it comes down to its level. */
    float4 fresh = colors->spec->fresh_water ? color_from_hex(colors->spec->fresh_water)
                                             : ramp_color(&colors->sea, 0.04F);
    if (kind == WATER_RIVER)
        fresh = mix4(
            ramp_color(&colors->sea, depth_share(field, min_f(values->ground.height[i], -0.001F))),
            fresh, saturate(values->water.level[i] / 0.002F));
    return mix4(color, water_color(field, fresh, values, i), values->water.wet[i]);
}

void surface_paint(const planet_field *field, planet_water water, size_t count,
                   field_values *values) {
    const palette *colors = &field->palette;

    for (size_t i = 0; i < count; i++) {
        float4 color;
        values->gloss[i] = 0;
        if (values->water.kind[i] == WATER_SEA) {
            float depth = depth_share(field, values->ground.height[i]);
            values->biome[i] = PLANET_BIOME_OCEAN;
            color = water_color(field, ramp_color(&colors->sea, depth), values, i);
            if (water != PLANET_WATER_FLAT) {
                color = ramp_color(&colors->sea_floor, depth);
                values->gloss[i] = 0;
            }
        } else {
            color = inland_color(field, water, values, i);
        }
        color_to_bytes(color, values->color[i]);
    }
}
