#include "core/outputs/mesh/blend.h"

enum { SAND, GRASS, ROCK, SNOW };

static float cosine_of(double degrees) {
    double sine, cosine;
    sin_cos_degrees(degrees, &sine, &cosine);
    return (float)cosine;
}

blend_rule blend_rule_for(const planet_field *field, const planet_blend_spec *spec) {
    float shore = field->shore, span = field->uplands;
    float usual_sand = field->has_cover ? -INFINITY : shore + 0.03F * span,
          usual_snow = field->has_cover ? INFINITY : shore + 0.65F * span;
    double per_metre = 1 / max_d(field->relief, 1e-12),
           rock_slope = isnan(spec->rock_slope) ? field->rock_slope : spec->rock_slope;
    bool by_slope = !isnan(rock_slope);
    return (blend_rule){
        .by_cover = field->has_cover,
        .by_slope = by_slope,
        .sand_height =
            isnan(spec->sand_height) ? usual_sand : (float)(spec->sand_height * per_metre),
        .snow_height =
            isnan(spec->snow_height) ? usual_snow : (float)(spec->snow_height * per_metre),
        .sand_fade = 0.01F * span,
        .snow_fade = 0.05F * span,
        .gentle_cosine = by_slope ? cosine_of(0.8 * rock_slope) : 0,
        .steep_cosine = by_slope ? cosine_of(1.2 * rock_slope) : -1};
}

static float snow_at(const blend_rule *rule, float height) {
    return smoothstep(-rule->snow_fade, rule->snow_fade, height - rule->snow_height);
}

static float sand_at(const blend_rule *rule, float height) {
    return smoothstep(rule->sand_fade, -rule->sand_fade, height - rule->sand_height);
}

/* `soft` is all but rock. Rounding running totals keeps the sum exact. */
static void store_weights(float snow, float sand, float soft, uint8_t out[4]) {
    int to_snow = unit_to_byte(snow), to_sand = unit_to_byte(snow + sand);
    int to_grass = max_i(unit_to_byte(soft), to_sand);
    out[SAND] = (uint8_t)(to_sand - to_snow);
    out[GRASS] = (uint8_t)(to_grass - to_sand);
    out[ROCK] = (uint8_t)(255 - to_grass);
    out[SNOW] = (uint8_t)to_snow;
}

void blend_begin(const blend_rule *rule, const field_values *values, size_t count, uint8_t *out) {
    if (!rule->by_cover) {
        memcpy(out, values->ground.height, count * sizeof(float));
        return;
    }
    const float(*cover)[BATCH] = values->cover;
    for (size_t i = 0; i < count; i++) {
        float high = snow_at(rule, values->ground.height[i]),
              low = sand_at(rule, values->ground.height[i]);
        float bare = cover[PLANET_COVER_SAND][i] + cover[PLANET_COVER_SOIL][i],
              stony = cover[PLANET_COVER_ROCK][i] + cover[PLANET_COVER_SCREE][i] +
                      cover[PLANET_COVER_ROAD][i];
        store_weights(mix(cover[PLANET_COVER_SNOW][i] * (1 - low), 1, high),
                      mix(bare, 1, low) * (1 - high), 1 - stony * (1 - low) * (1 - high),
                      &out[4 * i]);
    }
}

void blend_finish(const blend_rule *rule, float slope_cosine, uint8_t weights[4]) {
    if (!rule->by_slope)
        return;
    float soft = smoothstep(rule->steep_cosine, rule->gentle_cosine, slope_cosine);
    if (rule->by_cover) {
        soft /= 255;
        store_weights(soft * (float)weights[SNOW], soft * (float)weights[SAND],
                      soft * (float)(255 - weights[ROCK]), weights);
        return;
    }
    float height;
    memcpy(&height, weights, sizeof height);
    float snow = soft * snow_at(rule, height);
    store_weights(snow, (soft - snow) * sand_at(rule, height), soft, weights);
}
