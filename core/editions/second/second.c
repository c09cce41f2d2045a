#include "core/editions/second/second.h"

#include "core/editions/first/first.h"
#include "core/stages/cover/cover.h"
#include "core/stages/fine/fine_layer.h"
#include "core/stages/layers/layers.h"
#include "core/stages/seasonal/seasonal.h"
#include "core/stages/tectonics/plates_layer.h"
#include "core/stages/valleys/valleys.h"

/* Bodies this small are game objects, and keep the relief that shows from orbit. Metres. */
#define TOY_RADIUS 1000

/* Falls evenly, on a logarithmic scale, to the true relief at the body's real size. Past that the
 * mountains keep their metres, as gravity would have it. */
static double amplitude_at(const preset *body, double radius) {
    if (body->real_radius == 0 || radius <= TOY_RADIUS)
        return body->amplitude;
    if (radius >= body->real_radius)
        return body->real_relief / radius;
    double grown = portable_log(radius / TOY_RADIUS) / portable_log(body->real_radius / TOY_RADIUS);
    return (float)(body->amplitude *
                   portable_pow(body->real_relief / body->real_radius / body->amplitude, grown));
}

static const planet_layer layers[PLANET_LAYER_TYPE_COUNT] = {
    FIRST_LAYERS, {FINE(HILLS, 1, 0.4, 24), .density = 0.5}};

static const planet_layer sketched = {LAYER(PLATES, 1), .blend = PLANET_BLEND_ALPHA,
                                      .noise = {OCTAVES(24, 5, 0.69), .warp = 0.1}};

const edition second_edition = {
    .presets =
        {
            [PLANET_PRESET_NOISE] = &second_noise,
            [PLANET_PRESET_CLASSIC] = &second_classic,
            [PLANET_PRESET_EARTH] = &second_earth,
            [PLANET_PRESET_BLANK] = &second_blank,
            [PLANET_PRESET_SCULPTED] = &second_sculpted,
            [PLANET_PRESET_REGIONS] = &second_regions,
            [PLANET_PRESET_TOY] = &second_toy,
            [PLANET_PRESET_MOON] = &second_moon,
            [PLANET_PRESET_DESERT] = &second_desert,
            [PLANET_PRESET_ICE] = &second_ice,
            [PLANET_PRESET_LAVA] = &second_lava,
            [PLANET_PRESET_OCEAN] = &second_ocean,
            [PLANET_PRESET_ASTEROID] = &second_asteroid,
            [PLANET_PRESET_GAS] = &second_gas,
            [PLANET_PRESET_VENUS] = &second_venus,
        },
    .recipe = {FIRST_RECIPE, .ruggedness = 0.2},
    .layers = layers,
    .sketched = &sketched,
    .stroke = {FIRST_STROKE, .max_grade = 0.08},
    .rock_slope = NAN,
    .amplitude = amplitude_at,
    .layer_types = {&noise_layer, &broad_plates_layer, &brushes_layer, &cells_layer, &craters_layer,
                    &surveyed_map_layer, &bands_layer, &fine_layer},
    .climate = &seasonal_climate,
    .water = &eroded_valleys,
    .surface = &covered_surface,
    .buries_layers = true,
    .costs = {{10 << 20, 1, 0, 40000, 40000}, {32 << 20, 4, 6000, 280000, 130000}},
};
