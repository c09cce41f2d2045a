/* The biome and colour of dry ground. */
#include "core/stages/tint/land.h"

/* How much of each colour the points take. These are worked out as vectors, and then mixed. */
typedef struct land_shares {
    float altitude[BATCH]; /* share of the greatest height */
    int row[BATCH], column[BATCH];
    float warmer[BATCH], wetter[BATCH]; /* with those two, a table_spot */
    float bare[BATCH], damp[BATCH];     /* rock that shows, and how wet it looks */
    float light[BATCH];
    float snow[BATCH], snow_light[BATCH];
} land_shares;

/* Water gathers in hollows and along rivers. */
static inline float local_moisture(float moisture, float crest, float rugged, float banks) {
    moisture -= crest * (0.16F + 0.2F * rugged) * min_f(0.3F + 2 * moisture, 1);
    return saturate(mix(moisture, max_f(moisture, 0.85F), saturate(banks)));
}

static void find_shares(const paintbox *box, size_t count, const field_values *values,
                        land_shares *restrict out) {
    const palette_spec *spec = &box->palette.spec;
    for (size_t i = 0; i < count; i++) {
        float summer = values->air.summer[i], mottle = values->air.mottle[i],
              crest = values->ground.marks[MARK_CREST][i],
              rugged = values->ground.marks[MARK_RUGGED][i];
        float moisture = local_moisture(values->air.moisture[i], crest, rugged,
                                        values->water.banks[i] * (1.1F + 3 * mottle));
        out->altitude[i] = saturate((values->ground.height[i] - box->shore) * box->per_altitude);
        const table_spot at = table_locate(box->palette.table, summer, moisture);
        out->row[i] = at.row;
        out->column[i] = at.column;
        out->warmer[i] = at.warmer;
        out->wetter[i] = at.wetter;
        /* Plants hold on to steeper ground where it is warm and wet. */
        float growth = moisture * smoothstep(2, 20, summer);
        out->bare[i] = smoothstep(
            0.1F, 0.8F, rugged * (0.75F + 0.8F * crest) + 0.25F * mottle - 0.95F * growth);
        out->damp[i] = saturate(1.8F * moisture);
        out->light[i] =
            1 + spec->mottle * mottle + spec->crest_shade * crest * (0.95F + 0.15F * rugged);
        out->snow[i] =
            smoothstep(1.8F, -1.8F,
                       summer + 5 * (0.6F - moisture) + 8 * mottle + (7.5F - 14 * crest) * rugged);
        out->snow_light[i] = 1 + 0.07F * crest * (0.25F + rugged);
    }
}

static table_spot spot_of(const land_shares *shares, size_t i) {
    return (table_spot){shares->row[i], shares->column[i], shares->warmer[i], shares->wetter[i]};
}

static planet_biome biome_of(const paintbox *box, const land_shares *shares, size_t i,
                             float region) {
    const palette_spec *spec = &box->palette.spec;
    if (spec->snow && shares->snow[i] > 0.5F)
        return PLANET_BIOME_ICE_CAP;
    if ((spec->dry_rock && shares->bare[i] > 0.7F) ||
        (spec->peak_above > 0 && shares->altitude[i] > spec->peak_above))
        return PLANET_BIOME_PEAK;
    if (shares->altitude[i] < spec->beach_below && box->has_sea)
        return PLANET_BIOME_BEACH;
    return !spec->table && region < 0.5F ? spec->barren
                                         : table_biome(box->palette.table, spot_of(shares, i));
}

static float4 climate_color(const palette *colors, table_spot at) {
    const float4 *cold = &colors->cells[at.row][at.column],
                 *warm = &colors->cells[at.row + 1][at.column];
    return mix4(mix4(cold[0], cold[1], at.wetter), mix4(warm[0], warm[1], at.wetter), at.warmer);
}

void land_paint(const paintbox *box, size_t count, field_values *restrict values,
                float4 *restrict colors) {
    while (count > 0 && values->water.kind[count - 1] == WATER_SEA)
        count--;
    const palette_spec *spec = &box->palette.spec;
    const float4 dry_rock = color_from_hex(spec->dry_rock),
                 wet_rock = color_from_hex(spec->wet_rock), snow = color_from_hex(spec->snow);
    bool natural = !box->palette.users_land;
    land_shares shares;
    find_shares(box, count, values, &shares);
    for (size_t i = 0; i < count; i++) {
        if (values->water.kind[i] == WATER_SEA)
            continue;
        float region = values->ground.marks[MARK_REGION][i],
              shade = values->ground.marks[MARK_SHADE][i];
        values->biome[i] = (uint8_t)biome_of(box, &shares, i, region);
        float4 color = ramp_color(&box->palette.land, shares.altitude[i]);
        if (spec->table || region > 0)
            color = mix4(climate_color(&box->palette, spot_of(&shares, i)) *
                             (1 + spec->height_shade * (shares.altitude[i] - 0.3F)),
                         color, spec->table || !natural ? color[3] : 1 - region);
        if (spec->dry_rock && natural)
            color = mix4(color, mix4(dry_rock, wet_rock, shares.damp[i]), 0.9F * shares.bare[i]);
        if (shade != 0)
            color = palette_shade(spec, shade, color);
        color *= shares.light[i];
        colors[i] = spec->snow && natural ? mix4(color, snow * shares.snow_light[i], shares.snow[i])
                                          : color;
    }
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
