/* The one function of direction and spacing that every output samples. */
#ifndef CORE_FIELD_FIELD_H
#define CORE_FIELD_FIELD_H

#include "core/field/world.h"
#include "core/stages/clouds/clouds.h"
#include "core/stages/stamps/strokes.h"
#include "core/stages/values/values.h"

struct planet_field {
    const planet_world *world;
    double radius;
    double relief;        /* metres in a normalised height of 1 */
    float floor, ceiling; /* the world's, widened for strokes */
    size_t river_count;
    strokes strokes;
    paintbox box;
    clouds clouds;
};

/* Each stage includes those before it. */
typedef enum field_stage { FIELD_NOTHING, FIELD_SHAPE, FIELD_CLIMATE, FIELD_COLOR } field_stage;

typedef struct field_query {
    double spacing; /* share of the radius */
    planet_water water;
    field_stage stage;
} field_query;

/* Metres to a share of the radius. Rounding to float undoes the error of dividing, so a spacing
 * scaled with the radius gives the same bits. */
static inline double field_spacing(const planet_field *field, double metres) {
    return (float)min_d(metres / field->radius, 1e6);
}

static inline vec3 field_position(const planet_field *field, vec3 direction, float height) {
    return vec_scale(direction, field->radius + field->relief * height);
}

/* Gives flattened sites the ground's height where they have none of their own, and widens the
 * range of heights to what the strokes reach. */
void field_settle_strokes(planet_field *self);

/* The land with its rivers and lakes, before strokes and the sea. */
void field_natural_ground(const planet_field *field, const direction_batch *points, double spacing,
                          layer_values *land, water_values *water);

void field_evaluate(const planet_field *field, const field_query *query,
                    const direction_batch *points, field_values *out);

/* Normals of the surface that the query shows, from four samples one spacing away. */
void field_normals(const planet_field *field, const field_query *query,
                   const direction_batch *points, vec3 *normals);

size_t field_river_room(const planet_field *field, size_t number);
planet_river field_river_trace(const planet_field *field, size_t number, planet_river_point *out);

/* Opacity, 0 to 1. */
void field_clouds(const planet_field *field, const direction_batch *points, double spacing,
                  double time, float *opacity);

#endif
