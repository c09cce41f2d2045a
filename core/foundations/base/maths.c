#include "core/foundations/base/maths.h"

#define LN_2 0.69314718055994530942

/* 1 - x2/(k(k+1)) (1 - x2/((k+2)(k+3)) (...)): the Taylor series of cos (k = 1) or sinc (k = 2). */
static double alternating_series(double x2, int k) {
    double sum = 1;
    for (int n = k + 16; n >= k; n -= 2)
        sum = 1 - x2 * sum * (1.0 / (n * (n + 1)));
    return sum;
}

void sin_cos_degrees(double angle, double *sine, double *cosine) {
    double turn = fmod(angle, 360);
    double quadrant = floor(turn / 90 + 0.5);
    double x = (turn - 90 * quadrant) * DEGREE;
    double s = x * alternating_series(x * x, 2), c = alternating_series(x * x, 1);
    /* Subtracting from zero keeps negative zeros out of the results. */
    const double cycle[5] = {s, c, 0 - s, 0 - c, s};
    int phase = (int)quadrant & 3;
    *sine = cycle[phase];
    *cosine = cycle[phase + 1];
}

/* x + sign x^3/3 + x^5/5 + ...: atan for sign -1, artanh for +1. Needs |x| under 0.21. */
static double odd_series(double x, double sign) {
    double sum = 0, x2 = sign * x * x;
    for (int n = 23; n >= 1; n -= 2)
        sum = 1.0 / n + x2 * sum;
    return x * sum;
}

double atan2_degrees(double y, double x) {
    double small = min_d(fabs(x), fabs(y)), large = max_d(fabs(x), fabs(y));
    if (large == 0)
        return 0;
    double t = small / large;
    for (int halving = 0; halving < 2; halving++)
        t /= 1 + sqrt(1 + t * t);
    double angle = 4 * odd_series(t, -1) / DEGREE;
    if (fabs(y) > fabs(x))
        angle = 90 - angle;
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

double portable_exp(double x) {
    x = clamp_d(x, -700, 700);
    double twos = floor(x / LN_2 + 0.5), rest = x - twos * LN_2, sum = 1;
    for (int n = 13; n >= 1; n--)
        sum = 1 + rest * sum * (1.0 / n);
    return ldexp(sum, (int)twos);
}

double portable_log(double x) {
    int twos;
    double mantissa = frexp(x, &twos);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        twos--;
    }
    return 2 * odd_series((mantissa - 1) / (mantissa + 1), 1) + twos * LN_2;
}
