/* Many rays, taken in an order in which neighbours share the working out of their valleys. */
#include <stdlib.h>

#include "core/foundations/sphere/tour.h"
#include "core/outputs/rays/line.h"
#include "core/outputs/rays/march.h"

enum { RAYS_PER_TASK = 16 };

typedef struct cast_job {
    ray_ground ground;
    const planet_ray *rays;
    size_t count;
    tour_stop *tour;
    planet_hit *out;
} cast_job;

double planet_ray_sweep(const planet_ray *ray, double inner, double outer) {
    const ray_line line = ray_line_of(ray);
    const stretch part = ray_in_shell(&line, inner, outer);
    return part.from < part.to
               ? DEGREE * vec_angle(ray_point(&line, part.from), ray_point(&line, part.to))
               : 0;
}

static planet_status cast_some(void *data, size_t index) {
    const cast_job *job = data;
    uint32_t *near_strokes = calloc(job->ground.field->stroke_count + 1, sizeof *near_strokes);
    planet_status status = near_strokes ? PLANET_OK : PLANET_NO_MEMORY;
    for (size_t i = index * RAYS_PER_TASK;
         status == PLANET_OK && i < min_size((index + 1) * RAYS_PER_TASK, job->count); i++) {
        size_t number = job->tour[i].number;
        status = ray_march(&job->ground, &job->rays[number], near_strokes, &job->out[number]);
    }
    free(near_strokes);
    return status;
}

/* By a place a little way past where each first comes as low as any ground. */
static tour_stop *plan_tour(const planet_field *field, const planet_ray *rays, size_t count) {
    vec3 *places = calloc(count + 1, sizeof *places);
    for (size_t i = 0; places && i < count; i++) {
        const ray_line line = ray_line_of(&rays[i]);
        const stretch low = ray_in_ball(&line, field->radius + field->ceiling * field->relief);
        places[i] = ray_point(&line, min_d(low.to, low.from + 1e-3 * field->radius));
        if (!planet_normalize(&places[i]))
            places[i] = rays[i].direction;
    }
    tour_stop *tour = places ? tour_plan(places, count) : NULL;
    free(places);
    return tour;
}

planet_status planet_raycast(const planet_field *field, const planet_ray *rays, size_t count,
                             double spacing, bool water, const planet_runner *runner,
                             planet_hit *out) {
    bool valid = spacing >= 0;
    for (const planet_ray *ray = rays; ray < rays + count; ray++)
        valid &= isfinite(vec_dot(ray->origin, ray->origin)) && ray->length >= 0 &&
                 fabs(vec_length(ray->direction) - 1) < 1e-12;
    if (!valid)
        return PLANET_INVALID;
    stroke_extent *strokes = calloc(field->stroke_count + 1, sizeof *strokes);
    for (size_t i = 0; strokes && i < field->stroke_count; i++)
        strokes[i] = field_stroke_extent(field, i);
    cast_job job = {{field, runner, field_spacing(field, spacing), water, strokes},
                    rays,
                    count,
                    plan_tour(field, rays, count),
                    out};
    planet_status status =
        strokes && job.tour ? planet_run(runner, divide_up(count, RAYS_PER_TASK), cast_some, &job)
                            : PLANET_NO_MEMORY;
    free(strokes);
    free(job.tour);
    return status;
}
