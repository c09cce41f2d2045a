#include "api/base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

number_text number_exact(double value) {
    number_text out;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out.digits, sizeof out.digits, "%.*g", digits, value + 0.0);
        if (strtod(out.digits, NULL) == value)
            break;
    }
    return out;
}

double power_of_ten(int exponent) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return powers[exponent];
}

/* value / 10^decimals, without trailing zeros. */
static void add_scaled(text *self, uint64_t value, int decimals, bool negative) {
    char digits[48], *end = digits + sizeof digits, *start = end;
    negative &= value > 0;
    for (; decimals > 0 && value % 10 == 0; decimals--)
        value /= 10;
    for (int place = 0; value > 0 || place <= decimals; place++, value /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + value % 10);
    }
    if (negative)
        *--start = '-';
    text_add_bytes(self, start, (size_t)(end - start));
}

void text_add_whole(text *self, uint64_t value) {
    add_scaled(self, value, 0, false);
}

void text_add_rounded(text *self, double value, int digits) {
    double size = fabs(value);
    if (!(size < 1e15)) {
        text_add(self, number_exact(value).digits);
        return;
    }
    int decimals = 0;
    while (decimals < 22 && size * power_of_ten(decimals) < power_of_ten(digits - 1))
        decimals++;
    add_scaled(self, (uint64_t)(size * power_of_ten(decimals) + 0.5), decimals, value < 0);
}

const char *number_parse(const char *spelling, double *value) {
    static const char unicode_minus[] = "\xE2\x88\x92";
    char clean[400];
    size_t size = 0, end = strlen(spelling), at = strspn(spelling, " \t\r\n");
    while (end > at && isspace((unsigned char)spelling[end - 1]))
        end--;
    if (strncmp(spelling + at, unicode_minus, 3) == 0) {
        clean[size++] = '-';
        at += 3;
    }
    if (end - at >= sizeof clean - 1)
        return "is too long for a number";
    for (; at < end; at++) {
        bool lost_plus = spelling[at] == ' ' && size > 0 && tolower(clean[size - 1]) == 'e';
        clean[size++] = (char)(lost_plus ? '+' : spelling[at]);
    }
    clean[size] = 0;

    char *rest;
    *value = strtod(clean, &rest) + 0.0;
    if (*rest == ',' && rest > clean && isdigit((unsigned char)rest[1]))
        return "has a comma: write decimals with a point, and thousands without separators";
    if (*rest || rest == clean || strpbrk(clean, "xX"))
        return "is not a number";
    return isfinite(*value) ? NULL : "is not a finite number";
}
