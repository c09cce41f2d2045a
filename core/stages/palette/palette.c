#include "core/stages/palette/palette.h"

#include "core/foundations/base/random.h"

static float4 stop_color(const ramp_stop *stop) {
    return color_from_hex(stop->color) + (float4){0, 0, 0, stop->cover};
}

static void ramp_init(ramp *self, const ramp_stop *stops) {
    int last = 0;
    for (; stops[last].at < 1; last++) {
        self->at[last] = stops[last].at;
        self->color[last] = stop_color(&stops[last]);
        self->slope[last] = (stop_color(&stops[last + 1]) - self->color[last]) /
                            max_f(stops[last + 1].at - stops[last].at, 1e-9F);
    }
    self->at[last] = INFINITY;
    for (int bucket = 0, stop = 0; bucket <= RAMP_BUCKETS; bucket++) {
        while (self->at[stop + 1] * RAMP_BUCKETS <= (float)bucket)
            stop++;
        self->first_stop[bucket] = (uint8_t)stop;
    }
}

static void users_ramp_init(ramp *self, const planet_ramp *given) {
    ramp_stop stops[RAMP_STOPS_MAX] = {{0, given->stops[0].color, 1}};
    for (size_t i = 0; i < given->count; i++)
        stops[i + 1] = (ramp_stop){(float)given->stops[i].at, given->stops[i].color, 1};
    stops[given->count + 1] = (ramp_stop){1, given->stops[given->count - 1].color, 1};
    ramp_init(self, stops);
}

/* About the axis of greys. */
static float4 turn_hue(float4 color, double degrees) {
    double sine, cosine;
    sin_cos_degrees(degrees, &sine, &cosine);
    const vec3 grey = vec_unit((vec3){1, 1, 1}), rgb = {color[0], color[1], color[2]};
    vec3 turned = vec_step(vec_step(vec_scale(rgb, cosine), vec_cross(grey, rgb), sine), grey,
                           vec_dot(grey, rgb) * (1 - cosine));
    return (float4){(float)turned.x, (float)turned.y, (float)turned.z, 0};
}

/* Scales each channel, so that one seed's planet is redder, paler or darker than the next. */
static void tint_land(palette *self, uint64_t *random) {
    float spread = self->spec.tone_spread,
          light = spread * (float)random_between(random, -0.2, 0.06);
    float warm = spread * (float)random_between(random, -0.09, 0.09);
    float green = spread * (float)random_between(random, -0.03, 0.02);
    const float4 tint = {1 + light + min_f(warm, 0), 1 + light - 0.5F * fabsf(warm) + green,
                         1 + light - max_f(warm, 0), 1};
    for (int stop = 0; self->land.at[stop] < INFINITY; stop++) {
        self->land.color[stop] *= tint;
        self->land.slope[stop] *= tint;
    }
}

static void apply_users(palette *self, const planet_palette *users) {
    palette_spec *spec = &self->spec;
    if (users->sea.count) {
        users_ramp_init(&self->sea, &users->sea);
        self->users_sea = true;
        spec->fresh_water = 0;
    }
    if (users->land.count) {
        users_ramp_init(&self->land, &users->land);
        self->users_land = true;
        spec->stain = spec->bleach = 0;
        spec->mottle = spec->crest_shade = 0;
    }
    spec->atmosphere = users->atmosphere ? users->atmosphere : spec->atmosphere;
    spec->clouds = users->clouds ? users->clouds : spec->clouds;
    memcpy(self->chosen, users->biomes, sizeof self->chosen);
    memcpy(self->users_biomes, users->biomes, sizeof self->users_biomes);
    for (int row = 0; row < self->table->rows; row++)
        for (int column = 0; column < self->table->columns; column++) {
            planet_biome biome = self->table->cells[row][column].biome;
            if (!users->biomes[biome] || users->land.count)
                continue;
            self->cells[row][column] = color_from_hex(users->biomes[biome]);
            self->chosen[biome] = spec->table || biome != spec->barren ? 0 : self->chosen[biome];
        }
}

void palette_init(palette *self, const palette_spec *spec, const planet_palette *users,
                  uint64_t seed) {
    self->spec = *spec;
    self->users_land = self->users_sea = false;
    self->spec.barren = spec->barren ? spec->barren : PLANET_BIOME_BARREN;
    self->table = spec->table ? spec->table : &nine_biomes;
    memset(self->chosen, 0, sizeof self->chosen);
    memset(self->users_biomes, 0, sizeof self->users_biomes);
    ramp_init(&self->sea, spec->sea ? spec->sea : blue_sea);
    ramp_init(&self->sea_floor, spec->sea_floor ? spec->sea_floor : sandy_floor);
    ramp_init(&self->land, spec->land);
    double turn = random_between(&seed, -1, 1);
    for (int row = 0; row < self->table->rows; row++)
        for (int column = 0; column < self->table->columns; column++)
            self->cells[row][column] =
                turn_hue(color_from_hex(self->table->cells[row][column].color),
                         spec->hue_spread * turn * fabs(turn));
    if (spec->tone_spread > 0)
        tint_land(self, &seed);
    if (users)
        apply_users(self, users);
}
