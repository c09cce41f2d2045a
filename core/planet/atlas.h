/* The geography of a planet, from edition 2 on. Part of planet.h. */
#ifndef CORE_PLANET_ATLAS_H
#define CORE_PLANET_ATLAS_H

/* ASCII. One word of it is made up, and is in no other name on the planet, but that a basin has its
 * river's. */
typedef struct planet_name {
    char text[32];
} planet_name;

/* False in edition 1, which has none of what follows. */
bool planet_recipe_has_atlas(const planet_recipe *recipe);
bool planet_field_has_atlas(const planet_field *field);

/* In PLANET_MAP_BASIN. No two basins share one. */
void planet_basin_color(uint32_t basin, uint8_t color[3]);

/* The names of the first `count` great rivers. */
planet_status planet_river_names(const planet_field *field, size_t count, planet_name *out);

/* For each of a window's streams, the great river that it is part of, or PLANET_JOINS_NONE. */
void planet_courses_identify(const planet_field *field, const planet_course *courses, size_t count,
                             size_t *rivers);

typedef enum planet_site_kind {
    PLANET_SITE_HARBOR,
    PLANET_SITE_CONFLUENCE, /* of two great rivers */
    PLANET_SITE_VALLEY,     /* of one */
    PLANET_SITE_PLAIN,
    PLANET_SITE_OUTPOST, /* on a planet with nowhere habitable */
    PLANET_SITE_KIND_COUNT
} planet_site_kind;

extern const char *const planet_site_kind_names[PLANET_SITE_KIND_COUNT];

typedef struct planet_town {
    planet_name name;
    planet_site_kind kind;
    float fertility; /* 0 to 1, of the country round it */
} planet_town;

/* planet_sites_find, with more about each. `towns` may be NULL. */
planet_status planet_towns_find(const planet_field *field, size_t wanted, double spacing,
                                const planet_runner *runner, planet_site *sites, planet_town *towns,
                                size_t *found);

typedef struct planet_lon_lat {
    double lon, lat;
} planet_lon_lat;

/* Its last point is its first. As in RFC 7946, it never crosses the date line, and what it bounds
 * is on its left. */
typedef struct planet_ring {
    const planet_lon_lat *points;
    size_t count;
    bool hole; /* in the last ring that is not one */
} planet_ring;

typedef enum planet_feature_kind {
    PLANET_FEATURE_LANDMASS,
    PLANET_FEATURE_SEA,
    PLANET_FEATURE_LAKE,
    PLANET_FEATURE_RANGE,
    PLANET_FEATURE_BASIN,
    PLANET_FEATURE_KIND_COUNT
} planet_feature_kind;

extern const char *const planet_feature_kind_names[PLANET_FEATURE_KIND_COUNT + 1];

typedef struct planet_peak {
    planet_name name;
    planet_vec3 direction;
    double height; /* at full detail */
} planet_peak;

typedef struct planet_feature {
    uint32_t id; /* never 0; the same for any radius, amplitude, or strokes elsewhere */
    planet_feature_kind kind;
    const char *rank; /* such as "continent" or "gulf"; NULL but for a landmass or a sea */
    planet_name name;
    int language;
    double area;        /* square metres at sea level */
    planet_vec3 middle; /* its furthest place from its edge */
    uint32_t landmass;  /* the id of the one that its middle is on, or 0 */
    const planet_ring *rings;
    size_t ring_count;
    double level;     /* a lake's */
    planet_peak peak; /* a range's */
    struct planet_outlet {
        size_t river; /* or PLANET_JOINS_NONE */
        double discharge;
        bool at_sea;
        uint8_t color[3]; /* in PLANET_MAP_BASIN */
    } outlet;             /* a basin's */
} planet_feature;

typedef struct planet_atlas {
    planet_feature *features;
    size_t count;
    struct planet_atlas_store *store; /* of the rings */
} planet_atlas;

/* The largest feature of each kind that has a bit in `kinds`, then the second largest, and so on up
 * to `wanted`. Call planet_atlas_free whatever this returns. */
planet_status planet_atlas_create(const planet_field *field, unsigned kinds, size_t wanted,
                                  const planet_runner *runner, planet_atlas *out);
void planet_atlas_free(planet_atlas *atlas);

enum { PLANET_SUMMARY_LANDMASSES = 8 };

typedef struct planet_summary {
    size_t landmass_count, continent_count;
    planet_feature landmasses[PLANET_SUMMARY_LANDMASSES]; /* the largest, without their rings */
    planet_peak highest_peak;                             /* nameless if there is no land */
    struct planet_longest_river {
        planet_name name; /* empty if there is no river */
        size_t number;
        double length, discharge;
    } longest_river;
    double mean_temperature;
    double habitable_share; /* of the land */
} planet_summary;

planet_status planet_field_summary(const planet_field *field, const planet_runner *runner,
                                   planet_summary *out);

#endif
