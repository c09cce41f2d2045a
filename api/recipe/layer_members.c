#include "api/recipe/layer_members.h"

#include "api/params/spec.h"

static const char *const layer_type_names[] = {"noise",     "plates", "brushes", "cells", "craters",
                                               "heightmap", "bands",  "fine",    NULL};

#define AT(name) offsetof(planet_layer, name)
#define OF(type) (1U << PLANET_LAYER_##type)
#define BROAD (~OF(FINE))
#define NOISY (OF(NOISE) | OF(PLATES) | OF(HEIGHTMAP) | OF(BANDS))

// clang-format off
static const member layer_members[] = {
    [LAYER_TYPE] = {EVERY_KIND, 0, {"type", KEYWORD(AT(type), layer_type_names), 0,
        "The kind of layer.", .newer_words = NEWER_WORDS({"fine", 2})}},
    [LAYER_MASK] = {EVERY_KIND, 0, {"mask", OTHER, 0, "Where the layer shows: see below."}},
    [LAYER_IMAGE] = {OF(BRUSHES) | OF(HEIGHTMAP), 0, {"image", OTHER, 0,
        "A PNG or JPEG in base64: your own brush, or an equirectangular height map."}},
    [LAYER_FACES] = {OF(HEIGHTMAP), 0, {"faces", OTHER, 0,
        "Six images in place of image: an object or list of px, nx, py, ny, pz and nz."}},
    [LAYER_BRUSH] = {OF(BRUSHES), 0, {"brush",
        SET(AT(brushes), WORDS("mountain", "ridge", "mesa", "volcano", "crater", "canyon", "dune", "hill")),
        0, "The built-in brushes that stamps are drawn from."}},
    [LAYER_MAIN] = {NOISY, 0, {"main", SWITCH(AT(main)), 0,
        "Uses the recipe's noise parameters in place of its own."}},
    {NOISY, 0, {"noise", KEYWORD(AT(noise.noise), noise_names), 0, "The basis."}},
    {NOISY, 0, {"fractal", KEYWORD(AT(noise.fractal), fractal_names), 0, "How octaves are shaped."}},
    {NOISY | OF(CRATERS) | OF(FINE), 0, {"octaves", WHOLE(AT(noise.octaves), 1, PLANET_OCTAVES_MAX), 0,
        "The most levels of detail, within the recipe's octaves."}},
    {NOISY, 0, {"frequency", REAL(AT(noise.frequency), 0.01, 1e6), 0,
        "Features per radius in the first octave."}},
    {NOISY, 0, {"lacunarity", REAL(AT(noise.lacunarity), 1, 8), 0,
        "Each octave's frequency over the one before."}},
    {NOISY, 0, {"persistence", REAL(AT(noise.persistence), 0, 1), 0,
        "Each octave's strength over the one before."}},
    {NOISY, 0, {"warp", REAL(AT(noise.warp), 0, 4), 0,
        "How far more noise pushes the noise about."}},

    [LAYER_NOISE_END] = {BROAD, 0, {"blend",
        KEYWORD(AT(blend), WORDS("add", "multiply", "min", "max", "alpha")), 0,
        "How the value meets the height below. alpha replaces it."}},
    {EVERY_KIND, 0, {"weight", REAL(AT(weight), -10, 10), 0, "Scales the layer's own height."}},
    {BROAD, 0, {"offset", REAL(AT(offset), -10, 10), 0, "Added after the weight."}},
    {EVERY_KIND, 0, {"opacity", REAL(AT(opacity), 0, 1), 0, "How much of the blend's result is kept."}},
    {BROAD, 0, {"clamp_min", REAL(AT(clamp_min), -10, 10), 0,
        "The least that the layer's own height may be."}},
    {BROAD, 0, {"clamp_max", REAL(AT(clamp_max), -10, 10), 0, "And the most."}},
    {EVERY_KIND, 0, {"shade", REAL(AT(shade), -100, 100), 0,
        "Bleaches the ground by this times the value, or stains it where that is negative."}},
    {EVERY_KIND, 0, {"seed", WHOLE(AT(seed), 0, 1e9), 0,
        "Mixed with the recipe's. 0 takes the layer's place in the stack, counting from 1."}},

    {OF(NOISE), 0, {"erosion", REAL(AT(erosion), 0, 1), 0, "Weakens octaves on steep ground."}},
    {OF(NOISE), 0, {"terraces", WHOLE(AT(terraces), 0, 100), 0, "Steps in a height of 1."}},
    {OF(BRUSHES), 0, {"count", WHOLE(AT(count), 0, PLANET_COUNT_MAX), 0, "The number of stamps."}},
    {OF(BRUSHES), 0, {"size", REAL(AT(size), 0.001, 150), 0, "The largest stamp's diameter, in degrees."}},
    {OF(BRUSHES), 0, {"variety", REAL(AT(variety), 0, 0.99), 0,
        "The share by which stamps may be smaller."}},
    {OF(BRUSHES), 0, {"children", WHOLE(AT(children), 0, 8), 0, "Smaller stamps round each one."}},
    {OF(BRUSHES), 0, {"falloff", REAL(AT(falloff), 0, 1), 0,
        "The share of a stamp's radius over which it fades."}},
    {OF(CELLS), 0, {"count", WHOLE(AT(count), PLANET_CELLS_MIN, PLANET_COUNT_MAX), 0,
        "The number of regions."}},
    {OF(CELLS), 0, {"frequency", REAL(AT(noise.frequency), 0.01, 1e6), 0,
        "Features per radius of the lands and seas that regions gather into."}},
    {OF(CELLS), 0, {"grid", KEYWORD(AT(lattice), lattice_names), 0, "As for cells.json."}},
    {OF(CELLS), 0, {"smoothing", REAL(AT(smoothing), 0, 1), 0,
        "From hard plateaus to fully interpolated heights and colours."}},
    {OF(CELLS), 0, {"biomes", SWITCH(AT(biomes)), 0, "Gives each region its own biome."}},
    {OF(CELLS), 0, {"shore", REAL(AT(shore), 0, 1), 0,
        "Moves regions this far up or down from the sea, so that each is all land or all water."}},
    {OF(CRATERS), 0, {"size", REAL(AT(size), 0.001, 60), 0,
        "The largest crater's diameter, in degrees. Each octave halves it."}},
    {OF(CRATERS), 0, {"density", REAL(AT(density), 0, 1), 0, "How thickly they lie."}},
    {OF(CRATERS), 0, {"rays", REAL(AT(rays), 0, 1), 0, "The brightness of fresh craters and their rays."}},
    {OF(HEIGHTMAP) | OF(BANDS), 0, {"detail", REAL(AT(detail), 0, 1), 0, "The weight of the noise on top."}},
    {OF(BANDS), 0, {"storms", WHOLE(AT(count), 0, PLANET_STORMS_MAX), 0, "The number of oval storms."}},
    {OF(BANDS), 0, {"swirl", REAL(AT(swirl), 0, 1), 0, "How much the bands are stirred."}},

    {~OF(CELLS), 0, {"rarity", REAL(AT(rarity), 0, 1), 0,
        "The share of seeds whose planets lack the layer.", .since = 2}},
    {EVERY_KIND, 0, {"spread", REAL(AT(spread), 0, 1), 0,
        "How far the recipe's seed varies the layer's strength, scale and mask.", .since = 2}},
    {OF(FINE), 0, {"pattern",
        KEYWORD(AT(pattern), WORDS("hills", "hummocks", "craters", "boulders", "dunes", "ridges")), 0,
        "What the ground is made of.", .since = 2}},
    {OF(FINE), 0, {"size", REAL(AT(size), 0.00001, 60), 0,
        "The largest feature's width, in degrees. Each octave is smaller.", .since = 2}},
    {OF(FINE), 0, {"density", REAL(AT(density), 0, 1), 0,
        "How thickly craters, boulders, dunes or ridges lie.", .since = 2}},
    {OF(HEIGHTMAP), 0, {"low", REAL(AT(low), -1e5, 1e5), 0,
        "The metres that black stands for, on a planet of Earth's size. With low and high, blend "
        "defaults to alpha and the sea lies at 0.", .since = 2}},
    {OF(HEIGHTMAP), 0, {"high", REAL(AT(high), -1e5, 1e5), 0, "And white.", .since = 2}},
};

static const member mask_members[] = {
    {EVERY_KIND, 0, {"by",
        KEYWORD(offsetof(planet_mask, by), WORDS("none", "noise", "height", "latitude")), 0,
        "A noise of about -1 to 1, the raw height below, or degrees from the equator."}},
    {~1U, 0, {"from", REAL(offsetof(planet_mask, from), -90, 90), 0, "Where the layer is hidden."}},
    {~1U, 0, {"to", REAL(offsetof(planet_mask, to), -90, 90), 0,
        "Where it shows in full. It may be below from."}},
    {1U << PLANET_MASK_NOISE, 0, {"frequency", REAL(offsetof(planet_mask, frequency), 0.01, 1e6), 0,
        "Of a noise mask."}},
};
// clang-format on

RECORD_FITS(layer_members, PLANET_LAYER_TYPE_COUNT);
RECORD_FITS(mask_members, PLANET_MASK_COUNT);
_Static_assert(COUNT_OF(layer_type_names) == PLANET_LAYER_TYPE_COUNT + 1, "name each type");

const record_type layer_record = {layer_members, COUNT_OF(layer_members)};
const record_type mask_record = {mask_members, COUNT_OF(mask_members)};

planet_mask mask_default(planet_mask_source by) {
    static const planet_mask defaults[PLANET_MASK_COUNT] = {{0},
                                                            {PLANET_MASK_NOISE, -0.2, 0.2, 2},
                                                            {PLANET_MASK_HEIGHT, 0, 0.3, 2},
                                                            {PLANET_MASK_LATITUDE, 50, 70, 2}};
    return defaults[by];
}
