#ifndef CORE_FOUNDATIONS_BASE_QUANTILE_H
#define CORE_FOUNDATIONS_BASE_QUANTILE_H

#include <stddef.h>

/* The value that this share of the total weight lies below, to a millionth of the range. */
float weighted_quantile(const float *values, const float *weights, size_t count, double share);

#endif
