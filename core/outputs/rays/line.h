/* A ray's geometry about the planet's centre. Places on it are metres from its origin. */
#ifndef CORE_OUTPUTS_RAYS_LINE_H
#define CORE_OUTPUTS_RAYS_LINE_H

#include "core/foundations/base/vec.h"

typedef struct ray_line {
    vec3 closest, direction; /* the first is its nearest point to the centre */
    double nearest, miss;    /* where that is, and how far from the centre */
    double length;
} ray_line;

typedef struct stretch {
    double from, to;
} stretch;

static inline ray_line ray_line_of(const planet_ray *ray) {
    double nearest = -vec_dot(ray->origin, ray->direction);
    vec3 closest = vec_step(ray->origin, ray->direction, nearest);
    return (ray_line){closest, ray->direction, nearest, vec_length(closest), ray->length};
}

static inline vec3 ray_point(const ray_line *self, double along) {
    return vec_step(self->closest, self->direction, along - self->nearest);
}

/* The part that lies in a ball. Its ends are the wrong way round if there is none. */
static inline stretch ray_in_ball(const ray_line *self, double radius) {
    if (self->miss >= radius)
        return (stretch){1, 0};
    double half = sqrt((radius - self->miss) * (radius + self->miss));
    return (stretch){max_d(self->nearest - half, 0), min_d(self->nearest + half, self->length)};
}

/* The part between two spheres, before it first reaches the inner. */
static inline stretch ray_in_shell(const ray_line *self, double inner, double outer) {
    stretch part = ray_in_ball(self, outer), core = ray_in_ball(self, inner);
    if (core.from <= core.to)
        part.to = core.from;
    return part;
}

/* The least distance from the centre along a stretch. */
static inline double ray_lowest(const ray_line *self, stretch part) {
    return vec_length(ray_point(self, clamp_d(self->nearest, part.from, part.to)));
}

#endif
