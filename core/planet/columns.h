/* Chosen values at points, as columns of floats. Part of planet.h. */
#ifndef CORE_PLANET_COLUMNS_H
#define CORE_PLANET_COLUMNS_H

/* Each is as in planet_sample or planet_ground, or 0 where the field has none. */
typedef enum planet_column {
    PLANET_COLUMN_HEIGHT,
    PLANET_COLUMN_WATER,
    PLANET_COLUMN_DISCHARGE,
    PLANET_COLUMN_POSITION, /* and the next two */
    PLANET_COLUMN_NORMAL = PLANET_COLUMN_POSITION + 3,
    PLANET_COLUMN_SLOPE = PLANET_COLUMN_NORMAL + 3,
    PLANET_COLUMN_TEMPERATURE,
    PLANET_COLUMN_MOISTURE,
    PLANET_COLUMN_RAIN,
    PLANET_COLUMN_KOPPEN,
    PLANET_COLUMN_BIOME,
    PLANET_COLUMN_COLOR,
    PLANET_COLUMN_COVER = PLANET_COLUMN_COLOR + 3, /* plus a planet_cover */
    PLANET_COLUMN_COUNT = PLANET_COLUMN_COVER + PLANET_COVER_COUNT
} planet_column;

/* As planet_sample_points, but fills each column that is not NULL, and works out no more than those
 * need. */
planet_status planet_sample_columns(const planet_field *field, const planet_vec3 *directions,
                                    size_t count, double spacing, const planet_runner *runner,
                                    float *const out[PLANET_COLUMN_COUNT]);

#endif
