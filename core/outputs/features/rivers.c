/* The rivers as lines. */
#include <stdlib.h>

#include "core/field/field.h"

size_t planet_river_count(const planet_field *field) {
    return field->river_count;
}

size_t planet_river_room(const planet_field *field, size_t number) {
    return field_river_room(field, number);
}

planet_river planet_river_trace(const planet_field *field, size_t number, planet_river_point *out) {
    return field_river_trace(field, number, out);
}

typedef struct settle_job {
    const planet_field *field;
    const planet_window *window;
    planet_river_point *points;
    size_t count;
} settle_job;

typedef struct find_job {
    const planet_field *field;
    const planet_window *window;
    size_t wanted, *count;
    planet_course **courses;
} find_job;

/* A task, so that it can be cancelled. */
static planet_status find_courses(void *data, size_t index) {
    (void)index;
    const find_job *job = data;
    return field_courses_find(job->field, job->window, job->wanted, job->courses, job->count);
}

static planet_status settle_batch(void *data, size_t index) {
    const settle_job *job = data;
    field_courses_settle(job->field, job->window, job->points + index * BATCH,
                         min_size(BATCH, job->count - index * BATCH));
    return PLANET_OK;
}

planet_status planet_window_rivers(const planet_field *field, const planet_window *window,
                                   size_t wanted, const planet_runner *runner,
                                   planet_course **courses, size_t *count) {
    *courses = NULL;
    *count = 0;
    if (!(fabs(window->lat) <= 90 && fabs(window->lon) <= 360 && window->size > 0 &&
          window->size <= field->radius))
        return PLANET_INVALID;
    planet_status status =
        planet_run(runner, 1, find_courses, &(find_job){field, window, wanted, count, courses});
    settle_job job = {field, window, *count ? (*courses)->points : NULL, 0};
    for (size_t i = 0; i < *count; i++)
        job.count += (*courses)[i].river.point_count;
    if (status == PLANET_OK)
        status = planet_run(runner, divide_up(job.count, BATCH), settle_batch, &job);
    if (status != PLANET_OK) {
        free(*courses);
        *courses = NULL;
        *count = 0;
    }
    return status;
}
