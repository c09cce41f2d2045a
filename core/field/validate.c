/* What the arithmetic needs in order to be safe, which is looser than what makes a good planet. */
#include "core/field/validate.h"

#include "core/editions/editions.h"
#include "core/stages/stamps/shapes.h"

static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool noise_is_valid(const planet_noise_spec *noise) {
    return noise->noise < PLANET_NOISE_COUNT && noise->fractal < PLANET_FRACTAL_COUNT &&
           within(noise->octaves, 1, PLANET_OCTAVES_MAX) && within(noise->frequency, 1e-3, 1e6) &&
           within(noise->lacunarity, 1, 8) && within(noise->persistence, 0, 1) &&
           within(noise->warp, 0, 4);
}

static bool image_is_valid(const planet_image *image) {
    return image && within(image->width, 1, 32768) && within(image->height, 1, 32768) &&
           within(image->channels, 1, 2);
}

static bool suits_its_type(const planet_layer *layer) {
    bool images = image_is_valid(layer->images[0]);
    for (int face = 1; face < PLANET_FACE_COUNT && layer->images[1]; face++)
        images = images && image_is_valid(layer->images[face]);
    switch (layer->type) {
    case PLANET_LAYER_BRUSHES:
        return (layer->images[0] ? images : layer->brushes & ((1U << SHAPE_COUNT) - 1)) &&
               within(layer->children, 0, 8) && within(layer->count, 0, PLANET_COUNT_MAX) &&
               within(layer->size, 1e-6, 170) && within(layer->variety, 0, 0.99) &&
               planet_layer_coverage(layer) <= PLANET_COVERAGE_MAX;
    case PLANET_LAYER_CELLS:
        return within(layer->count, PLANET_CELLS_MIN, PLANET_COUNT_MAX) &&
               layer->lattice <= PLANET_LATTICE_HEX;
    case PLANET_LAYER_CRATERS:
        return within(layer->size, 1e-4, 60);
    case PLANET_LAYER_HEIGHTMAP:
        return images && within(layer->low, -1e5, layer->high) && layer->high <= 1e5;
    case PLANET_LAYER_BANDS:
        return within(layer->count, 0, PLANET_STORMS_MAX);
    case PLANET_LAYER_FINE:
        return layer->pattern < PLANET_PATTERN_COUNT && within(layer->size, 1e-6, 60);
    default:
        return layer->type < PLANET_LAYER_TYPE_COUNT;
    }
}

static bool layer_is_valid(const planet_layer *layer) {
    const double shares[] = {layer->opacity, layer->erosion, layer->falloff, layer->smoothing,
                             layer->shore,   layer->density, layer->rays,    layer->detail,
                             layer->swirl,   layer->rarity,  layer->spread};
    const double sizes[] = {layer->weight,
                            layer->offset,
                            isnan(layer->clamp_min) ? 0 : layer->clamp_min,
                            isnan(layer->clamp_max) ? 0 : layer->clamp_max,
                            layer->shade,
                            layer->mask.from,
                            layer->mask.to,
                            layer->terraces};
    bool valid =
        suits_its_type(layer) && layer->blend < PLANET_BLEND_COUNT &&
        layer->mask.by < PLANET_MASK_COUNT &&
        (layer->mask.by != PLANET_MASK_NOISE || within(layer->mask.frequency, 1e-3, 1e6)) &&
        (layer->main || layer->type == PLANET_LAYER_BRUSHES || noise_is_valid(&layer->noise));
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        valid = valid && within(shares[i], 0, 1);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        valid = valid && within(sizes[i], -100, 100);
    return valid;
}

static bool edition_has(int number, const planet_layer *layer) {
    return edition_numbered(number)->layer_types[layer->type] &&
           (number > 1 || (layer->rarity == 0 && layer->spread == 0 && layer->low == layer->high));
}

static bool way_is_valid(const planet_stroke *way, double size) {
    bool valid = way->path && !way->image && way->path_count <= PLANET_STATIONS_MAX &&
                 size <= PLANET_WAY_SIZE_MAX &&
                 (way->brush != PLANET_BRUSH_ROAD ||
                  within(way->max_grade, PLANET_GRADE_MIN, PLANET_GRADE_MAX));
    for (size_t i = 0; valid && i < way->path_count; i++)
        valid = within(way->path[i].lat, -90, 90) && within(way->path[i].lon, -360, 360);
    return valid;
}

static bool stroke_is_valid(const planet_recipe *recipe, const planet_stroke *stroke) {
    bool levels = (stroke->brush == PLANET_BRUSH_FLATTEN && !stroke->image) ||
                  stroke->brush == PLANET_BRUSH_CANAL;
    double size = planet_stroke_size(recipe, stroke), height = planet_stroke_height(recipe, stroke);
    if (stroke->brush >= PLANET_BRUSH_COUNT || !within(size, PLANET_STROKE_SIZE_MIN, 170) ||
        !(within(height, -10, 10) || (levels && isnan(height))))
        return false;
    if (planet_stroke_is_way(stroke))
        return recipe->edition > 1 && way_is_valid(stroke, size);
    return (!stroke->image || image_is_valid(stroke->image)) && within(stroke->lat, -90, 90) &&
           within(stroke->lon, -360, 360) && within(stroke->falloff, 0, 1) &&
           within(stroke->rotation, -360, 360);
}

bool strokes_are_valid(const planet_recipe *recipe) {
    bool valid = recipe->stroke_count <= PLANET_STROKES_MAX;
    for (size_t i = 0, total = 0; valid && i < recipe->stroke_count; i++) {
        const planet_stroke *each = &recipe->strokes[i];
        if (!stroke_is_valid(recipe, each))
            return false;
        size_t stations = planet_stroke_stations(recipe, each);
        total += stations;
        valid = total <= PLANET_STATIONS_MAX && (stations > 0 || !planet_stroke_is_way(each));
    }
    return valid;
}

static bool ramp_is_valid(const planet_ramp *colors) {
    bool valid = colors->count <= PLANET_STOPS_MAX;
    for (size_t i = 0; valid && i < colors->count; i++)
        valid = within(colors->stops[i].at, i ? colors->stops[i - 1].at : 0, 1);
    return valid;
}

static bool lists_are_valid(const planet_recipe *recipe) {
    bool valid = recipe->layer_count <= PLANET_LAYERS_MAX &&
                 (!recipe->palette ||
                  (ramp_is_valid(&recipe->palette->land) && ramp_is_valid(&recipe->palette->sea)));
    for (size_t i = 0; valid && i < recipe->layer_count; i++)
        valid =
            layer_is_valid(&recipe->layers[i]) && edition_has(recipe->edition, &recipe->layers[i]);
    return valid;
}

bool recipe_is_valid(const planet_recipe *recipe) {
    bool sea = isnan(recipe->ocean) ? within(recipe->sea_level, -10, 10)
                                    : within(recipe->ocean, 0, 1) && isnan(recipe->sea_level);
    bool air = within(recipe->temperature, -100, 100) && within(recipe->moisture, -1, 1) &&
               within(recipe->tilt, 0, 90) && within(recipe->cloud_min, 0, 1) &&
               within(recipe->cloud_max, recipe->cloud_min, 1) && isfinite(recipe->cloud_speed);
    bool sky = within(recipe->sunlight, 0, 100) && within(recipe->pressure, 0, 100) &&
               recipe->spin < PLANET_SPIN_COUNT;
    bool crust = (!recipe->sketch || (recipe->edition > 1 && image_is_valid(recipe->sketch))) &&
                 within(recipe->plates, 3, PLANET_PLATES_MAX) &&
                 within(recipe->continents, 1, PLANET_CONTINENTS_MAX) &&
                 within(recipe->mountains, 0, 10) && within(recipe->ruggedness, 0, 1);
    return sea && air && sky && crust && memchr(recipe->seed, 0, sizeof recipe->seed) &&
           recipe->preset < PLANET_PRESET_COUNT &&
           within(recipe->edition, 1, PLANET_EDITION_LATEST) && recipe_preset(recipe) &&
           noise_is_valid(&recipe->main_noise) && within(recipe->radius, 1e-9, 1e15) &&
           within(planet_recipe_amplitude(recipe), 0, 0.5) && lists_are_valid(recipe);
}

bool recipe_has_samples(const planet_recipe *recipe) {
    bool all = !recipe->sketch || recipe->sketch->samples;
    for (size_t i = 0; i < recipe->layer_count; i++)
        for (int face = 0; face < layer_image_count(&recipe->layers[i]); face++)
            all = all && recipe->layers[i].images[face]->samples;
    return all;
}
