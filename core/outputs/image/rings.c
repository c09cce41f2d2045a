/* A planet's rings as a texture. */
#include "core/field/field.h"

/* `outward` runs from 0 at the inner edge to 1 at the outer. `blur` is a pixel's width in that. */
static void paint(uint8_t rings[RING_STEPS][4], float outward, float blur, uint8_t *out) {
    enum { TAPS = 4 };
    float sums[4] = {0};
    for (int tap = 0; tap < TAPS; tap++) {
        float at =
            saturate(outward + blur * ((float)tap + 0.5F - 0.5F * TAPS) / TAPS) * (RING_STEPS - 1);
        int step = min_i((int)at, RING_STEPS - 2);
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += mix(rings[step][channel], rings[step + 1][channel], at - (float)step);
    }
    for (int channel = 0; channel < 4; channel++)
        out[channel] = (uint8_t)(sums[channel] / TAPS + 0.5F);
}

planet_status planet_rings_render(const planet_field *field, int width, bool strip, int first_row,
                                  int row_count, uint8_t *rgba) {
    if (width < 1 || first_row < 0 || row_count < 0 || row_count > (strip ? 1 : width) - first_row)
        return PLANET_INVALID;
    uint8_t rings[RING_STEPS][4];
    field_paint_rings(field, rings);
    const float span = RINGS_OUTER - RINGS_INNER, pixel = 2 * RINGS_OUTER / (float)width;
    for (int row = first_row; row < first_row + row_count; row++)
        for (int column = 0; column < width; column++, rgba += 4) {
            float x = ((float)column + 0.5F) * pixel - RINGS_OUTER,
                  y = ((float)row + 0.5F) * pixel - RINGS_OUTER;
            if (strip)
                paint(rings, ((float)column + 0.5F) / (float)width, 1 / (float)width, rgba);
            else
                paint(rings, (sqrtf(x * x + y * y) - RINGS_INNER) / span, pixel / span, rgba);
        }
    return PLANET_OK;
}
