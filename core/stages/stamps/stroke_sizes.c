/* A stroke's measures, in whichever units it gives them. */
#include "core/stages/stamps/stations.h"

/* Metres, and the share of the radius that a way keeps within on a small planet. */
#define ROAD_WIDTH 8.0
#define CANAL_WIDTH 20.0
#define WIDEST_DEFAULT 0.01

static bool is_given(double metres) {
    return metres != 0 && !isnan(metres);
}

bool planet_stroke_is_way(const planet_stroke *stroke) {
    return stroke->brush == PLANET_BRUSH_ROAD || stroke->brush == PLANET_BRUSH_CANAL;
}

double planet_stroke_size(const planet_recipe *recipe, const planet_stroke *stroke) {
    if (is_given(stroke->size_m))
        return stroke->size_m / recipe->radius / DEGREE;
    if (!planet_stroke_is_way(stroke) || !isnan(stroke->size))
        return stroke->size;
    double metres = stroke->brush == PLANET_BRUSH_ROAD ? ROAD_WIDTH : CANAL_WIDTH;
    return clamp_d(metres / recipe->radius / DEGREE, PLANET_STROKE_SIZE_MIN,
                   WIDEST_DEFAULT / DEGREE);
}

double planet_stroke_height(const planet_recipe *recipe, const planet_stroke *stroke) {
    return is_given(stroke->height_m)
               ? stroke->height_m / (recipe->radius * planet_recipe_amplitude(recipe))
               : stroke->height;
}

size_t planet_stroke_stations(const planet_recipe *recipe, const planet_stroke *stroke) {
    return planet_stroke_is_way(stroke)
               ? stations_place(stroke, planet_stroke_size(recipe, stroke) * DEGREE, NULL)
               : 0;
}
