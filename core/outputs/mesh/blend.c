#include "core/outputs/mesh/blend.h"

#include "core/field/field.h"

static float cosine_of(double degrees) {
    double sine, cosine;
    sin_cos_degrees(degrees, &sine, &cosine);
    return (float)cosine;
}

blend_rule blend_rule_for(const planet_field *field, const planet_blend_spec *spec) {

    float shore = field->shore, span = field->uplands;
    double per_metre = 1 / max_d(field->relief, 1e-12);
    return (blend_rule){
        .sand_height = isnan(spec->sand_height) ? shore + 0.03F * span
                                                : (float)(spec->sand_height * per_metre),
        .snow_height = isnan(spec->snow_height) ? shore + 0.65F * span
                                                : (float)(spec->snow_height * per_metre),
        .sand_fade = 0.01F * span,
        .snow_fade = 0.05F * span,
        .gentle_cosine = cosine_of(0.8 * spec->rock_slope),
        .steep_cosine = cosine_of(1.2 * spec->rock_slope)};
}

void blend_weights(const blend_rule *rule, float height, float slope_cosine, uint8_t out[4]) {
    float soil = smoothstep(rule->steep_cosine, rule->gentle_cosine, slope_cosine);
    float snow = soil * smoothstep(-rule->snow_fade, rule->snow_fade, height - rule->snow_height);
    float sand =
        (soil - snow) * smoothstep(rule->sand_fade, -rule->sand_fade, height - rule->sand_height);
    /* Rounding running totals keeps the sum exact. */
    int to_snow = unit_to_byte(snow), to_sand = unit_to_byte(snow + sand);
    int to_grass = max_i(unit_to_byte(soil), to_sand);
    out[0] = (uint8_t)(to_sand - to_snow);
    out[1] = (uint8_t)(to_grass - to_sand);
    out[2] = (uint8_t)(255 - to_grass);
    out[3] = (uint8_t)to_snow;
}
