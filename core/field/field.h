/* The one function of direction and spacing that every output samples. */
#ifndef CORE_FIELD_FIELD_H
#define CORE_FIELD_FIELD_H

#include "core/foundations/lookup/voronoi.h"
#include "core/stages/values/drainage.h"
#include "core/stages/values/values.h"

/* The traits that outputs may read. Heights are normalised. */
struct planet_field {
    const planet_world *world;
    struct field_parts *parts;
    const noise_kernel *kernel;
    uint64_t seed;
    int month; /* 0 for the whole year */
    double radius;
    double relief;        /* metres in a normalised height of 1 */
    float floor, ceiling; /* no height lies outside */
    float natural_span;   /* between those two, were there no strokes */
    float lowest_surface; /* about the lowest of ground or sea */
    float summit;         /* about the greatest height, for framing a picture */
    float shore, uplands; /* where the land's colours start, and the height that they span */
    bool has_ground, has_sea;
    bool has_water; /* a sea that is not lava */
    bool sea_freezes;
    bool rough_sites;       /* as in the edition */
    bool strokes_are_local; /* they change no mesh that they do not touch */
    bool has_cover;         /* which comes with the colour */
    double rock_slope;      /* degrees: a blend's default; NaN where the cover knows the slopes */
    double cheap_spacing;   /* finer than this, a point far from the last few is slow; often 0 */
    size_t stroke_count;    /* a way counts as several, each round a part of it */
    size_t river_count;
    const voronoi *regions; /* NULL unless a layer has them */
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

/* The height of the ground, or of the water over it, whatever the query's water. */
static inline float field_top(const field_values *values, size_t i) {
    return values->depth[i] <= 0                ? values->ground.height[i]
           : values->water.kind[i] == WATER_SEA ? 0
                                                : values->water.level[i];
}

void field_evaluate(const planet_field *field, const field_query *query,
                    const direction_batch *points, field_values *out);

/* Metres: the most that full detail can lie above the ground at this spacing, leaving
 * out strokes. */
double field_rise(const planet_field *field, double spacing);

/* The layers' heights alone, which are cheap at any spacing. */
void field_layers(const planet_field *field, const direction_batch *points, double spacing,
                  layer_values *out);

/* Normals of the surface that the query shows, from four samples one spacing away. */
void field_normals(const planet_field *field, const field_query *query,
                   const direction_batch *points, vec3 *normals);

/* Those four samples' places, and the normal from their heights. */
enum { STENCIL = 4 };
void field_stencil(vec3 up, double spacing, vec3 probes[STENCIL]);
vec3 field_stencil_normal(const planet_field *field, const vec3 probes[STENCIL],
                          const float heights[STENCIL]);

size_t field_river_room(const planet_field *field, size_t number);
planet_river field_river_trace(const planet_field *field, size_t number, planet_river_point *out);

/* As in water_stage. Finding is PLANET_INVALID if the edition has no small streams. */
planet_status field_courses_find(const planet_field *field, const planet_window *window,
                                 size_t wanted, planet_course **courses, size_t *count);
void field_courses_settle(const planet_field *field, const planet_window *window,
                          planet_river_point *points, size_t count);

/* The network of the great valleys. It is empty without rivers, and in edition 1. */
size_t field_drain_count(const planet_field *field);
drain field_drain(const planet_field *field, size_t number);

/* The basin that each point's rain runs to; DRAIN_NONE where that is only a brook into the sea. */
void field_basins(const planet_field *field, const direction_batch *points, double spacing,
                  uint32_t *out);

/* Within `room` radians of where the drain's water is at full detail. */
vec3 field_settle_drain(const planet_field *field, size_t number, double room);

/* The same planet with no strokes or month, a radius of 1 and its preset's amplitude. It borrows
 * from `field`, and is not freed. */
planet_field field_natural(const planet_field *field);

/* That with the amplitude of the preset's real size. */
planet_field field_lifelike(const planet_field *field);

/* Where a stroke lies and what it can do there. Lengths along the ground are shares of the radius,
 * and heights are metres. */
typedef struct stroke_extent {
    vec3 centre;
    double radius;
    double size; /* the most that it moves the ground */
    bool flattens;
    double plane_reach; /* inside this, a flattened site is a true plane */
    double low, high;   /* of that plane */
} stroke_extent;

stroke_extent field_stroke_extent(const planet_field *field, size_t number);

/* The first stroke from `from` on that may come within `reach` of a place; else the count. */
size_t field_next_stroke(const planet_field *field, size_t from, vec3 centre, double reach);

/* A range of heights to size things by, which no distant stroke alters if strokes are local. */
static inline float field_height_span(const planet_field *field) {
    return field->strokes_are_local ? field->natural_span : field->ceiling - field->floor;
}

/* The colours of a separate surface for the sea, in values->color. Alpha is its opacity. */
void field_paint_sea(const planet_field *field, const direction_batch *points, double spacing,
                     field_values *values);

/* sRGB and opacity, all 0 to 255, at even steps from the rings' inner edge to the outer. */
void field_paint_rings(const planet_field *field, uint8_t out[RING_STEPS][4]);

/* Only for a field with seasons. `air` and `water` are what it gave for these points. */
void field_koppen(const planet_field *field, const direction_batch *points,
                  const climate_values *air, uint8_t *out);
void field_flows(const planet_field *field, const direction_batch *points,
                 const water_values *water, climate_flows *out);

/* Opacity, 0 to 1. */
void field_clouds(const planet_field *field, const direction_batch *points, double spacing,
                  double time, float *opacity);

#endif
