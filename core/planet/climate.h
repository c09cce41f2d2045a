/* Seasons and Koppen's classes, from edition 2 on. Part of planet.h. */
#ifndef CORE_PLANET_CLIMATE_H
#define CORE_PLANET_CLIMATE_H

/* The numbers are stored in maps: add to the end only. */
typedef enum planet_koppen {
    PLANET_KOPPEN_AF,
    PLANET_KOPPEN_AM,
    PLANET_KOPPEN_AS,
    PLANET_KOPPEN_AW,
    PLANET_KOPPEN_BWH,
    PLANET_KOPPEN_BWK,
    PLANET_KOPPEN_BSH,
    PLANET_KOPPEN_BSK,
    PLANET_KOPPEN_CSA,                         /* then Csb, Csc, and the same for Cw and Cf */
    PLANET_KOPPEN_DSA = PLANET_KOPPEN_CSA + 9, /* then Dsb, Dsc, Dsd, and the same for Dw and Df */
    PLANET_KOPPEN_ET = PLANET_KOPPEN_DSA + 12,
    PLANET_KOPPEN_EF,
    PLANET_KOPPEN_NONE, /* on a gas giant */
    PLANET_KOPPEN_COUNT
} planet_koppen;

typedef struct planet_koppen_info {
    const char *name, *description;
    uint8_t color[3]; /* sRGB: the customary one */
} planet_koppen_info;

extern const planet_koppen_info planet_koppens[PLANET_KOPPEN_COUNT];

/* By the rules of Kottek and others (2006). Celsius and millimetres, for each month. */
planet_koppen planet_koppen_of(const float temperature[PLANET_MONTHS],
                               const float rain[PLANET_MONTHS]);

/* False in edition 1, which takes no month and has none of what follows. */
bool planet_field_has_seasons(const planet_field *field);

/* 1 is the northern winter, and 0, which a field starts with, the whole year. It changes
 * temperature, rain, colour, snow, ice and clouds. No other thread may be using the field. */
planet_status planet_field_set_month(planet_field *field, int month);

typedef struct planet_climate {
    planet_koppen koppen;
    double height;
    float temperature, rain; /* the year's mean, and its millimetres */
    struct planet_month {
        float temperature, rain;
        float snow;                /* the share of the surface under snow or ice */
        float wind[2], current[2]; /* metres a second, to the east and the north */
    } months[PLANET_MONTHS];
} planet_climate;

planet_status planet_sample_climate(const planet_field *field, planet_vec3 direction,
                                    double spacing, planet_climate *out);

#endif
