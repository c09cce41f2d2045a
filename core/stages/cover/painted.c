/* The palette paints first. Each biome then has its usual cover, which is thinned where little can
 * live, and overlaid with dunes, salt, cliffs and the month's snow. */
#include "core/stages/cover/painted.h"

#include "core/stages/cover/winter.h"
#include "core/stages/tint/tint.h"

/* Celsius at which no palette shows snow. */
#define SNOWLESS_SUMMER 20

// clang-format off
/* In hundredths. */
static const float usual[PLANET_BIOME_COUNT][PLANET_COVER_COUNT] = {
    /*                            rock scree sand soil grass forest marsh snow */
    [PLANET_BIOME_OCEAN] =       {  0,    0,  100,   0,    0,     0,    0,   0},
    [PLANET_BIOME_BEACH] =       {  0,    0,  100,   0,    0,     0,    0,   0},
    [PLANET_BIOME_DESERT] =      {  4,   16,   62,  14,    4,     0,    0,   0},
    [PLANET_BIOME_SAVANNA] =     {  0,    0,    0,  20,   70,    10,    0,   0},
    [PLANET_BIOME_JUNGLE] =      {  0,    0,    0,   0,    5,    95,    0,   0},
    [PLANET_BIOME_PLAINS] =      {  0,    0,    0,   3,   94,     3,    0,   0},
    [PLANET_BIOME_FOREST] =      {  0,    0,    0,   0,   30,    70,    0,   0},
    [PLANET_BIOME_DARK_FOREST] = {  0,    0,    0,   0,    8,    92,    0,   0},
    [PLANET_BIOME_ICE_FLOE] =    {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_SNOW_PLAINS] = {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_SNOW_FOREST] = {  0,    0,    0,   0,    0,    40,    0,  60},
    [PLANET_BIOME_PEAK] =        { 65,   35,    0,   0,    0,     0,    0,   0},
    [PLANET_BIOME_BARREN] =      { 12,   28,    0,  60,    0,     0,    0,   0},
    [PLANET_BIOME_LAKE] =        {  0,    0,   50,  50,    0,     0,    0,   0},
    [PLANET_BIOME_RIVER] =       {  0,   50,   50,   0,    0,     0,    0,   0},
    [PLANET_BIOME_SEA_ICE] =     {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_ICE_CAP] =     {  0,    0,    0,   0,    0,     0,    0, 100},
    [PLANET_BIOME_TUNDRA] =      {  0,   20,    0,  15,   60,     0,    5,   0},
    [PLANET_BIOME_TAIGA] =       {  0,    0,    0,   0,   20,    75,    5,   0},
    [PLANET_BIOME_SHRUBLAND] =   {  0,    8,    0,  40,   50,     2,    0,   0},
    [PLANET_BIOME_LAVA] =        {100,    0,    0,   0,    0,     0,    0,   0},
    [PLANET_BIOME_GAS] =         {  0,    0,    0, 100,    0,     0,    0,   0}};
// clang-format on

static float4 color_at(const field_values *values, size_t i) {
    return (float4){values->color[i][0], values->color[i][1], values->color[i][2]};
}

/* The palette's snow follows the cold alone, so ground with nothing to freeze is shown to it warm.
 * Water is shown to it as cold as the month. */
static void tint_in_season(const paint_job *job, field_values *values) {
    climate_values *air = &values->air;
    size_t count = job->points->count;
    float summer[BATCH];
    memcpy(summer, air->summer, count * sizeof *summer);
    for (size_t i = 0; i < count; i++)
        if (values->water.kind[i] != WATER_NONE)
            air->summer[i] = min_f(summer[i], air->chill[i]);
        else if (values->water.wet[i] == 0 && job->box->palette.spec.snow)
            air->summer[i] = mix(summer[i], max_f(summer[i], SNOWLESS_SUMMER), 1 - damp(air, i));
    tinted_surface.paint(job, values);
    memcpy(air->summer, summer, count * sizeof *summer);
}

/* A table of biomes ends before life does. Beyond it lies desert; says whether this is. */
static bool wither(const palette *colors, field_values *values, size_t i) {
    float dead = 1 - bearable(&values->air, i) * damp(&values->air, i);
    if (dead == 0)
        return false;
    values->biome[i] = dead > 0.5F ? PLANET_BIOME_DESERT : values->biome[i];
    planet_color users = colors->users_biomes[PLANET_BIOME_DESERT];
    float4 desert = users ? color_from_hex(users) : colors->cells[colors->table->rows - 1][0];
    if (!colors->users_land)
        color_to_bytes(mix4(color_at(values, i), desert, dead * (1 - values->water.wet[i])),
                       values->color[i]);
    return dead > 0.5F;
}

static void set_shares(field_values *values, size_t i, const float hundredths[PLANET_COVER_COUNT]) {
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        values->cover[kind][i] = 0.01F * hundredths[kind];
}

/* The cover blurs from one of the table's biomes to the next, as the colour does. */
static void follow_table(const palette *colors, field_values *values, size_t i) {
    const biome_table *table = colors->table;
    const table_spot at = table_locate(table, values->air.summer[i], values->air.moisture[i]);
    if (values->biome[i] != table_biome(table, at))
        return;
    if (wither(colors, values, i)) {
        set_shares(values, i, usual[PLANET_BIOME_DESERT]);
        return;
    }
    float shares[PLANET_COVER_COUNT] = {0};
    for (int corner = 0; corner < 4; corner++) {
        const float *theirs =
            usual[table->cells[at.row + corner / 2][at.column + corner % 2].biome];
        float weight = table_weight(at, corner);
        for (int kind = 0; weight > 0 && kind < PLANET_COVER_COUNT; kind++)
            shares[kind] += weight * theirs[kind];
    }
    set_shares(values, i, shares);
}

/* Lays this share of one cover over all the rest. */
static void overlay(field_values *values, size_t count, planet_cover top,
                    const float *restrict shares) {
    if (!has_any(shares, count))
        return;
    for (int kind = 0; kind < PLANET_COVER_COUNT; kind++)
        for (size_t i = 0; i < count; i++)
            values->cover[kind][i] *= 1 - shares[i];
    for (size_t i = 0; i < count; i++)
        values->cover[top][i] += shares[i];
}

/* Some ramps end in white peaks. */
static void add_white_peaks(size_t count, field_values *values) {
    float white[BATCH];
    for (size_t i = 0; i < count; i++)
        white[i] =
            values->biome[i] == PLANET_BIOME_PEAK ? smoothstep(180, 235, values->color[i][2]) : 0;
    overlay(values, count, PLANET_COVER_SNOW, white);
}

/* Plants that cannot live leave soil, and darker ground is the stonier. */
static void thin_out(const habitat *restrict place, size_t count, field_values *restrict values) {
    float(*cover)[BATCH] = values->cover;
    for (size_t i = 0; i < count; i++) {
        float life = place->life[i], stony = unit_clamp(-3 * values->air.mottle[i]);
        float loose = cover[PLANET_COVER_SOIL][i] +
                      (1 - life) * (cover[PLANET_COVER_GRASS][i] + cover[PLANET_COVER_FOREST][i] +
                                    cover[PLANET_COVER_MARSH][i]);
        float felled = life * cover[PLANET_COVER_FOREST][i] * values->levelled[i];
        cover[PLANET_COVER_GRASS][i] = life * cover[PLANET_COVER_GRASS][i] + felled;
        cover[PLANET_COVER_FOREST][i] = life * cover[PLANET_COVER_FOREST][i] - felled;
        cover[PLANET_COVER_MARSH][i] *= life;
        cover[PLANET_COVER_SOIL][i] = loose * (1 - stony);
        cover[PLANET_COVER_SCREE][i] += loose * stony;
    }
}

/* Dunes, salt flats and cliffs, which show in the palette's own hues. */
static void add_landforms(const palette *colors, const habitat *place, size_t count,
                          field_values *values) {
    float cliff[BATCH];
    for (size_t i = 0; i < count; i++)
        cliff[i] =
            max_f(ramp_up(0.6F, 1.1F, place->steep[i]), place->crag[i]) * (1 - place->dunes[i]);
    overlay(values, count, PLANET_COVER_SAND, place->dunes);
    overlay(values, count, PLANET_COVER_SOIL, place->salt);
    overlay(values, count, PLANET_COVER_ROCK, cliff);
    if (colors->users_land || !values->landform.known)
        return;
    for (size_t i = 0; i < count; i++) {
        float shade = 0.7F * place->salt[i] + 0.12F * place->dunes[i] - 0.4F * cliff[i];
        if (shade != 0 && !colors->chosen[values->biome[i]] && !colors->spec.lava_skin)
            color_to_bytes(palette_shade(&colors->spec, shade * (1 - values->water.wet[i]),
                                         color_at(values, i)),
                           values->color[i]);
    }
}

static void add_winter(const habitat *place, size_t count, field_values *values) {
    float white[BATCH];
    winter_snow(place, NULL, count, values, white);
    for (size_t i = 0; i < count; i++)
        color_to_bytes(mix4(color_at(values, i), color_from_hex(FRESH_SNOW),
                            white[i] * (1 - values->water.wet[i])),
                       values->color[i]);
}

void painted_paint(const paint_job *job, field_values *values) {
    const palette *colors = &job->box->palette;
    size_t count = job->points->count;
    /* A region keeps its biome on ridges and in hollows. */
    for (size_t i = 0; i < count; i++)
        values->ground.marks[MARK_CREST][i] *= 1 - values->ground.marks[MARK_REGION][i];
    (colors->spec.snow || job->dated ? tint_in_season : tinted_surface.paint)(job, values);
    for (size_t i = 0; i < count; i++)
        set_shares(values, i, usual[values->biome[i]]);
    bool regions = values->ground.marked >> MARK_REGION & 1;
    for (size_t i = 0; (colors->spec.table || regions) && i < count; i++)
        if (values->water.kind[i] == WATER_NONE &&
            (colors->spec.table || values->ground.marks[MARK_REGION][i] >= 0.5F))
            follow_table(colors, values, i);
    if (colors->spec.peak_above > 0)
        add_white_peaks(count, values);
    habitat place;
    habitat_survey(job, values, &place);
    thin_out(&place, count, values);
    add_landforms(colors, &place, count, values);
    if (job->dated && (colors->spec.table || colors->spec.snow || regions) && !colors->users_land)
        add_winter(&place, count, values);
}
