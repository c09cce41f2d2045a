/* Worlds, fields and point queries. Part of planet.h. */
#ifndef CORE_PLANET_FIELD_H
#define CORE_PLANET_FIELD_H

typedef struct planet_world planet_world;
typedef struct planet_field planet_field;

/* Release *out with planet_world_free, after its fields. */
planet_status planet_world_create(const planet_recipe *recipe, planet_isa isa,
                                  const planet_runner *runner, planet_world **out);
/* About the most memory that creating the world takes. */
size_t planet_world_peak_bytes(const planet_recipe *recipe);

/* About how long it takes to create the world, and one sample: from orbit, or at a spacing in
 * metres. A sample of edition 1's earth takes 1. */
double planet_world_effort(const planet_recipe *recipe);
double planet_recipe_effort(const planet_recipe *recipe);
double planet_recipe_effort_at(const planet_recipe *recipe, double spacing);

/* In edition 2's valleys, a point that is far from the last few is slow. Elsewhere these are 0. */
typedef struct planet_lone_cost {
    double spacing;       /* metres: it is so at any finer spacing */
    double effort;        /* of one such point */
    size_t scratch_bytes; /* for each thread */
} planet_lone_cost;

planet_lone_cost planet_recipe_lone_cost(const planet_recipe *recipe);

size_t planet_world_bytes(const planet_world *world);
void planet_world_free(planet_world *world);

/* Cheap, but for its strokes. Borrows the world, which must come from a recipe with the same world
 * members: any other is PLANET_INVALID. The images of its layers and sketch need no
 * samples here. */
planet_status planet_field_create(const planet_world *world, const planet_recipe *recipe,
                                  planet_field **out);
void planet_field_free(planet_field *field);

/* Edition 2's valleys are worked out in memory that each thread keeps until the field is freed.
 * Fields that share a scratch, on any threads, reuse that memory and what it holds. No result
 * changes. NULL without memory; free it after its fields. */
typedef struct planet_scratch planet_scratch;
planet_scratch *planet_scratch_create(void);
void planet_scratch_free(planet_scratch *scratch);
planet_status planet_field_create_with(const planet_world *world, const planet_recipe *recipe,
                                       planet_scratch *scratch, planet_field **out);

/* Making a field fits its strokes to the ground, which takes time if they are many or long. These
 * do that once for any number of fields. Edits borrow nothing.
 *
 * `earlier` may be NULL. Otherwise its recipe has this world, radius and amplitude, and the same
 * first `shared` strokes, which are then not fitted again. No result changes. */
typedef struct planet_edits planet_edits;
planet_status planet_edits_create(const planet_world *world, const planet_recipe *recipe,
                                  const planet_edits *earlier, size_t shared,
                                  planet_scratch *scratch, const planet_runner *runner,
                                  planet_edits **out);
size_t planet_edits_bytes(const planet_edits *edits);
void planet_edits_free(planet_edits *edits);

/* Borrows the edits, which may be NULL if the recipe has no strokes, and does not read the recipe's
 * own. */
planet_status planet_field_create_edited(const planet_world *world, const planet_recipe *recipe,
                                         const planet_edits *edits, planet_scratch *scratch,
                                         planet_field **out);

typedef struct planet_circle {
    planet_vec3 centre;
    double size; /* its diameter, in degrees */
} planet_circle;

typedef struct planet_changes {
    bool everywhere;        /* and so there are no circles */
    bool rescaled;          /* the range of heights differs */
    planet_circle *circles; /* nothing differs outside them; free() it */
    size_t count;
} planet_changes;

/* Where two fields differ whose recipes are alike but for their strokes. */
planet_status planet_field_changes(const planet_field *field, const planet_field *earlier,
                                   planet_changes *out);

typedef struct planet_info {
    double radius;
    double height_min, height_max; /* no point at any spacing lies outside */
    bool has_sea, has_air;
    bool glows;                                                /* the sea is lava */
    uint8_t sea_color[3], atmosphere_color[3], cloud_color[3]; /* sRGB */
    double cloud_height, atmosphere_height;                    /* above sea level */
    double cloud_speed;
} planet_info;

planet_info planet_field_info(const planet_field *field);

/* The most that a height at this spacing can differ from the height at full detail. */
double planet_field_error(const planet_field *field, double spacing);

typedef struct planet_census {
    double ocean; /* shares of the surface */
    double biomes[PLANET_BIOME_COUNT];
} planet_census;

planet_status planet_field_census(const planet_field *field, const planet_runner *runner,
                                  planet_census *out);

planet_vec3 planet_direction(double lat, double lon);
void planet_lat_lon(planet_vec3 direction, double *lat, double *lon);

/* Scales a finite vector of any size to length 1. False for the zero vector. */
bool planet_normalize(planet_vec3 *vector);

typedef struct planet_sample {
    planet_vec3 position, normal; /* of the ground */
    double height;
    double water; /* depth over the ground */
    double slope;
    float temperature, moisture;
    planet_biome biome;
    uint8_t color[3]; /* sRGB, as seen from above */
} planet_sample;

/* Directions have length 1. Detail too fine for the spacing fades out; 0 is full detail. */
planet_status planet_sample_points(const planet_field *field, const planet_vec3 *directions,
                                   size_t count, double spacing, const planet_runner *runner,
                                   planet_sample *out);

/* What edition 2 and later add to a sample. */
typedef struct planet_ground {
    float cover[PLANET_COVER_COUNT]; /* shares that sum to 1 */
    double discharge; /* of the stream here, or 0: cubic metres a second, at Earth's size */
    float rain;       /* millimetres in the year, or in the field's month */
    uint8_t koppen;   /* a planet_koppen */
} planet_ground;

/* False in edition 1, and for a planet of gas. */
bool planet_field_has_cover(const planet_field *field);

/* planet_sample_points, with the ground at each point. What a field lacks is zero. */
planet_status planet_sample_ground(const planet_field *field, const planet_vec3 *directions,
                                   size_t count, double spacing, const planet_runner *runner,
                                   planet_sample *out, planet_ground *ground);

/* 65535 x the linear intensity of each sRGB byte. */
void planet_linear_table(uint16_t table[256]);

#endif
