#include "core/foundations/base/quantile.h"

#include "core/foundations/base/maths.h"

float weighted_quantile(const float *values, const float *weights, size_t count, double share) {
    enum { BINS = 1024 };
    double low = INFINITY, high = -INFINITY, total = 0;
    for (size_t i = 0; i < count; i++) {
        low = min_d(low, values[i]);
        high = max_d(high, values[i]);
        total += weights[i];
    }
    for (int pass = 0; pass < 2 && high > low; pass++) {
        double filled[BINS] = {0}, per_value = BINS / (high - low);
        for (size_t i = 0; i < count; i++)
            filled[(int)clamp_d((values[i] - low) * per_value, 0, BINS - 1)] += weights[i];
        int bin = 0;
        for (double rest = share * total; bin < BINS - 1 && rest > filled[bin]; bin++)
            rest -= filled[bin];
        high = low + (bin + 1) / per_value;
        low += bin / per_value;
    }
    return (float)high;
}
