#include "core/surface/palette.h"

static float4 stop_color(const ramp_stop *stop) {
    return color_from_hex(stop->color) + (float4){0, 0, 0, stop->cover};
}

static void ramp_init(ramp *self, const ramp_stop *stops) {
    int last = 0;
    for (; stops[last].at < 1; last++) {
        self->at[last] = stops[last].at;
        self->color[last] = stop_color(&stops[last]);
        self->slope[last] = (stop_color(&stops[last + 1]) - self->color[last]) /
                            (stops[last + 1].at - stops[last].at);
    }
    self->at[last] = INFINITY;
    for (int bucket = 0, stop = 0; bucket <= RAMP_BUCKETS; bucket++) {
        while (self->at[stop + 1] * RAMP_BUCKETS <= (float)bucket)
            stop++;
        self->first_stop[bucket] = (uint8_t)stop;
    }
}

void palette_init(palette *self, const palette_spec *spec) {
    self->spec = spec;
    ramp_init(&self->sea, spec->sea);
    ramp_init(&self->sea_floor, spec->sea_floor);
    ramp_init(&self->land, spec->land);
    for (int row = 0; row < spec->rows; row++)
        for (int column = 0; column < spec->columns; column++)
            self->cells[row][column] = color_from_hex(spec->cells[row][column].color);
}
