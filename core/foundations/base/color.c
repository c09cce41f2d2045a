#include "core/foundations/base/maths.h"
#include "core/planet.h"

void planet_linear_table(uint16_t table[256]) {
    for (int byte = 0; byte < 256; byte++) {
        double srgb = byte / 255.0;
        double linear = srgb <= 0.04045 ? srgb / 12.92 : portable_pow((srgb + 0.055) / 1.055, 2.4);
        table[byte] = (uint16_t)(linear * 65535 + 0.5);
    }
}
