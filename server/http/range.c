#include "server/http/range.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* One that is too large holds at the largest. */
static bool read_number(const char **at, size_t *number) {
    char *end;
    if (!isdigit((unsigned char)**at))
        return false;
    *number = strtoull(*at, &end, 10);
    *at = end;
    return true;
}

byte_range range_parse(const char *header, size_t total) {
    static const char unit[] = "bytes=";
    const byte_range whole = {RANGE_WHOLE, 0, total};
    if (!header || strncasecmp(header, unit, strlen(unit)) != 0)
        return whole;
    const char *at = header + strlen(unit);
    at += strspn(at, " \t");
    size_t first = 0, last = SIZE_MAX;
    bool has_first = read_number(&at, &first);
    if (*at++ != '-')
        return whole;
    bool has_last = read_number(&at, &last);
    if (at[strspn(at, " \t")] || !(has_first || has_last) || last < first)
        return whole;
    if (!has_first) {
        first = last < total ? total - last : 0;
        last = SIZE_MAX;
    }
    if (first >= total)
        return (byte_range){.kind = RANGE_UNSATISFIABLE};
    return (byte_range){RANGE_PART, first, (last < total ? last + 1 : total) - first};
}
