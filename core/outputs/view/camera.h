/* Where a view is seen from.
 *
 * View space has its origin at the eye, with x east, y north and z up. Its lengths are scene
 * metres: true ones on a large planet, and smaller on a small one, which is drawn as a model of a
 * large one. The chart is the stereographic projection of the sphere about the point under the eye:
 * one flat sheet for all that can be seen, on which small squares are square. */
#ifndef CORE_OUTPUTS_VIEW_CAMERA_H
#define CORE_OUTPUTS_VIEW_CAMERA_H

#include "core/field/field.h"
#include "core/outputs/view/quick.h"

typedef struct camera {
    vec3 east, north, up; /* in planet space */
    double radius;
    float relief;    /* scene metres in a normalised height of 1 */
    double height;   /* of the eye, over sea level */
    double altitude; /* over the surface */
    float4 right, above, ahead;
    float4 sun; /* towards it */
    int width, rows;
    float focal; /* in pixels */
} camera;

/* A place on the chart, and a height over sea level. */
typedef struct charted {
    double u, v, height;
} charted;

/* True metres in a scene metre. */
double scene_metre(const planet_field *field);

/* The spec has no NaN. */
camera camera_from(const planet_field *field, const planet_view_spec *spec);

/* Of the ground under the eye or its water, in true metres. */
double surface_height(const planet_field *field, vec3 direction);

/* Through a place in the picture, in pixels from its top left corner. Its part ahead is 1. */
static inline float4 camera_ray(const camera *self, float x, float y) {
    float per_pixel = 1 / self->focal;
    return self->ahead + self->right * ((x - 0.5F * (float)self->width) * per_pixel) +
           self->above * ((0.5F * (float)self->rows - y) * per_pixel);
}

/* x and y in pixels, then nearness: 1 over the distance ahead, or 0 for what is not ahead. */
static inline float4 camera_project(const camera *self, float4 point) {
    float ahead = dot3(point, self->ahead), nearness = ahead > 1e-3F ? 1 / ahead : 0;
    float scale = self->focal * nearness;
    return (float4){0.5F * (float)self->width + dot3(point, self->right) * scale,
                    0.5F * (float)self->rows - dot3(point, self->above) * scale, nearness, 0};
}

/* Whether any of a ball may be in the picture. */
bool camera_sees(const camera *self, float4 centre, float radius);

/* Length along the sphere for each length on the chart. */
static inline double chart_scale(const camera *self, double u, double v) {
    double span = 4 * self->radius * self->radius;
    return span / (span + u * u + v * v);
}

/* The vertical at a place, in view space. */
static inline vec3 chart_up(const camera *self, double u, double v) {
    double scale = chart_scale(self, u, v), per_radius = scale / self->radius;
    return (vec3){u * per_radius, v * per_radius, 2 * scale - 1};
}

static inline float4 chart_to_view(const camera *self, charted at) {
    vec3 point = vec_scale(chart_up(self, at.u, at.v), self->radius + at.height);
    point.z -= self->radius + self->height;
    return from_vec(point);
}

static inline charted view_to_chart(const camera *self, float4 point) {
    vec3 from_centre = {point[0], point[1], point[2] + (self->radius + self->height)};
    double distance = vec_length(from_centre);
    double scale = 2 * self->radius / max_d(distance + from_centre.z, 1e-9 * self->radius);
    return (charted){from_centre.x * scale, from_centre.y * scale, distance - self->radius};
}

static inline vec3 turn_to_planet(const camera *self, vec3 way) {
    return vec_step(vec_step(vec_scale(self->east, way.x), self->north, way.y), self->up, way.z);
}

static inline vec3 turn_to_view(const camera *self, vec3 way) {
    return (vec3){vec_dot(way, self->east), vec_dot(way, self->north), vec_dot(way, self->up)};
}

#endif
