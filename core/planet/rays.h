/* Where rays meet the planet. Part of planet.h. */
#ifndef CORE_PLANET_RAYS_H
#define CORE_PLANET_RAYS_H

typedef struct planet_ray {
    planet_vec3 origin, direction; /* the second has length 1 */
    double length;                 /* may be infinite */
} planet_ray;

typedef struct planet_hit {
    double distance; /* NaN if nothing was hit; 0 if the ray starts under the surface */
    planet_vec3 position, normal;
    bool water;
} planet_hit;

/* The first hit of each on the ground at this spacing, or with `water` on that too. */
planet_status planet_raycast(const planet_field *field, const planet_ray *rays, size_t count,
                             double spacing, bool water, const planet_runner *runner,
                             planet_hit *out);

/* The radians of ground that a ray passes over between two distances from the centre, before it
 * reaches the first. Casting takes time in proportion. */
double planet_ray_sweep(const planet_ray *ray, double inner, double outer);

#endif
