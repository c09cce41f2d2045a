/* The biome and colour of dry ground. */
#include "core/stages/tint/land.h"

/* One point's conditions, after its own hollows and rivers have had their say. */
typedef struct site {
    float altitude; /* share of the greatest height */
    float summer, moisture, mottle, crest, rugged, shade, region;
} site;

static float4 climate_color(const palette *colors, const site *here, uint8_t *biome) {
    const table_spot at = table_locate(colors->table, here->summer, here->moisture);
    *biome = (uint8_t)table_biome(colors->table, at);
    const float4 *cold = &colors->cells[at.row][at.column],
                 *warm = &colors->cells[at.row + 1][at.column];
    return mix4(mix4(cold[0], cold[1], at.wetter), mix4(warm[0], warm[1], at.wetter), at.warmer);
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

static site site_at(const paintbox *box, const field_values *values, size_t i) {
    site here = {.altitude = saturate((values->ground.height[i] - box->shore) * box->per_altitude),
                 .shade = values->ground.marks[MARK_SHADE][i],
                 .region = values->ground.marks[MARK_REGION][i],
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

float4 land_color(const paintbox *box, field_values *values, size_t i) {
    const palette_spec *spec = &box->palette.spec;
    const site here = site_at(box, values, i);
    uint8_t *biome = &values->biome[i];
    float4 color = ramp_color(&box->palette.land, here.altitude);
    if (spec->table || here.region > 0) {
        float cover = spec->table || box->palette.users_land ? color[3] : 1 - here.region;
        color = mix4(climate_color(&box->palette, &here, biome) *
                         (1 + spec->height_shade * (here.altitude - 0.3F)),
                     color, cover);
    }
    if (!spec->table && here.region < 0.5F)
        *biome = (uint8_t)spec->barren;
    if (spec->peak_above > 0 && here.altitude > spec->peak_above)
        *biome = PLANET_BIOME_PEAK;
    else if (here.altitude < spec->beach_below && box->has_sea)
        *biome = PLANET_BIOME_BEACH;
    bool natural = !box->palette.users_land;
    if (spec->dry_rock) {
        float4 rocky = add_rock(spec, &here, color, biome);
        color = natural ? rocky : color;
    }
    if (here.shade != 0)
        color = palette_shade(spec, here.shade, color);
    color *= 1 + spec->mottle * here.mottle +
             spec->crest_shade * here.crest * (0.95F + 0.15F * here.rugged);
    float4 snowy = spec->snow ? add_snow(spec, &here, color, biome) : color;
    return natural ? snowy : color;
}

bool land_paint_plainly(const paintbox *box, size_t count, field_values *restrict values) {
    const palette *colors = &box->palette;
    const palette_spec *spec = &colors->spec;
    if (spec->table || spec->dry_rock || spec->snow || spec->mottle != 0 ||
        spec->crest_shade != 0 || values->ground.marked || box->has_sea ||
        colors->chosen[spec->barren] || colors->chosen[PLANET_BIOME_PEAK])
        return false;
    float altitudes[BATCH], peak_above = spec->peak_above > 0 ? spec->peak_above : 2;
    for (size_t i = 0; i < count; i++) {
        altitudes[i] = saturate((values->ground.height[i] - box->shore) * box->per_altitude);
        values->biome[i] = (uint8_t)(altitudes[i] > peak_above ? PLANET_BIOME_PEAK : spec->barren);
        values->gloss[i] = values->glow[i] = 0;
    }
    for (size_t i = 0; i < count; i++)
        color_to_bytes(ramp_color(&colors->land, altitudes[i]), values->color[i]);
    return true;
}
