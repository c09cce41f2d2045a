/* From height and climate to biome and colour. */
#include "core/field/field.h"

/* The lower of the two table cells that a value lies between, and how far it is towards the next.
 */
static int table_position(float value, float first, float last, int cells, float blur,
                          float *onward) {
    float position = saturate((value - first) / (last - first)) * (float)(cells - 1);
    int cell = min_i((int)position, cells - 2);
    *onward = saturate((position - (float)cell - 0.5F) / blur + 0.5F);
    return cell;
}

static float4 climate_color(const palette *colors, float temperature, float moisture,
                            uint8_t *biome) {
    const palette_spec *spec = colors->spec;
    float warmer, wetter;
    int row =
        table_position(temperature, spec->coldest, spec->hottest, spec->rows, spec->blur, &warmer);
    int column =
        table_position(moisture, spec->driest, spec->wettest, spec->columns, spec->blur, &wetter);
    *biome = (uint8_t)spec->cells[row + (warmer >= 0.5F)][column + (wetter >= 0.5F)].biome;
    const float4 *cold = &colors->cells[row][column], *warm = &colors->cells[row + 1][column];
    return mix4(mix4(cold[0], cold[1], wetter), mix4(warm[0], warm[1], wetter), warmer);
}

static float4 land_color(const planet_field *field, float altitude, field_values *values,
                         size_t i) {
    const palette_spec *spec = field->palette.spec;
    float4 color = ramp_color(&field->palette.land, altitude);
    uint8_t *biome = &values->biome[i];
    *biome = PLANET_BIOME_BARREN;
    if (spec->rows) {
        float4 living =
            climate_color(&field->palette, values->temperature[i], values->moisture[i], biome);
        color = mix4(living * (1 + spec->height_shade * (altitude - 0.3F)), color, color[3]);
    }
    if (altitude > spec->peak_above)
        *biome = PLANET_BIOME_PEAK;
    else if (altitude < spec->beach_below && field->world->has_sea)
        *biome = PLANET_BIOME_BEACH;
    return color;
}

void surface_paint(const planet_field *field, planet_water water, size_t count,
                   field_values *values) {
    const planet_world *world = field->world;
    const ramp *sea = water == PLANET_WATER_FLAT ? &field->palette.sea : &field->palette.sea_floor;
    float shore = world->has_sea ? 0 : world->lowest;
    float per_height = 1 / max_f(world->highest - shore, 1e-6F);
    float per_depth = 1 / min_f(world->lowest, -1e-6F);
    for (size_t i = 0; i < count; i++) {
        float height = values->height[i];
        float4 color;
        if (values->depth[i] > 0) {
            color = ramp_color(sea, saturate(height * per_depth));
            values->biome[i] = PLANET_BIOME_OCEAN;
        } else {
            color = land_color(field, saturate((height - shore) * per_height), values, i);
        }
        values->gloss[i] = water == PLANET_WATER_FLAT ? values->wet[i] : 0;
        color_to_bytes(color, values->color[i]);
    }
}
