#include "core/outputs/view/compose.h"

#include "core/foundations/base/random.h"
#include "core/outputs/view/camera.h"

enum { CANDIDATES = 4, SURVEY_BATCHES = 2, SPOKES = 16 };

/* High ground that is not too cold to be green at its foot. */
static vec3 find_mountain(const planet_field *field, uint64_t *random) {
    const field_query query = {0.02F, PLANET_WATER_FLAT, FIELD_CLIMATE};
    vec3 best = {1, 0, 0};
    float best_score = -INFINITY;
    for (int batch = 0; batch < SURVEY_BATCHES; batch++) {
        direction_batch points;
        field_values values;
        for (size_t i = 0; i < BATCH; i++)
            batch_set(&points, i, random_direction(random));
        batch_seal(&points, BATCH);
        field_evaluate(field, &query, &points, &values);
        for (size_t i = 0; i < BATCH; i++) {
            float height = (values.elevation[i] - field->shore) / field->uplands;
            float score = min_f(height, 0.35F + 0.1F * height) *
                          (0.3F + min_f(values.air.moisture[i], 0.6F)) *
                          (1 + smoothstep(2, 12, values.air.summer[i])) *
                          (1 + values.ground.marks[MARK_RUGGED][i]);
            if (score > best_score) {
                best_score = score;
                best = batch_get(&points, i);
            }
        }
    }
    return best;
}

/* The highest or lowest of the places on spokes round a centre, from half of `reach` to all
 * of it. */
static vec3 extreme_round(const planet_field *field, vec3 centre, double reach, float sign) {
    direction_batch points;
    field_values values;
    vec3 east = vec_east(centre), north = vec_cross(centre, east);
    for (size_t i = 0; i < BATCH; i++) {
        double sine, cosine, out = reach * (0.5 + 0.5 * (double)(i % SPOKES) / SPOKES);
        sin_cos_degrees((double)i * (360.0 / BATCH), &sine, &cosine);
        batch_set(&points, i,
                  vec_unit(vec_step(vec_step(centre, east, out * sine), north, out * cosine)));
    }
    batch_seal(&points, BATCH);
    field_evaluate(field, &(field_query){(float)(reach / SPOKES), PLANET_WATER_FLAT, FIELD_SHAPE},
                   &points, &values);
    size_t best = 0;
    for (size_t i = 1; i < BATCH; i++)
        best = sign * values.elevation[i] > sign * values.elevation[best] ? i : best;
    return batch_get(&points, best);
}

/* From a peak to where it is seen well, in radii. */
static double reach_of(const planet_field *field) {
    return clamp_d(8 * field->relief / field->radius, 0.002, 0.3) *
           (field->relief < 0.004 * field->radius ? 0.3 : 1);
}

/* Stands in a valley and faces a peak. High ground may be a plain, so it takes the boldest of
 * several. */
static void choose_place(const planet_field *field, planet_view_spec *spec) {
    uint64_t random = seed_named(field->seed, "view");
    double reach = reach_of(field), best_rise = -INFINITY;
    vec3 peak = {0}, valley = {0};
    for (int i = 0; i < CANDIDATES; i++) {
        vec3 high = extreme_round(field, find_mountain(field, &random), reach, 1);
        vec3 low = extreme_round(field, high, reach, -1);
        double rise = surface_height(field, high) - surface_height(field, low);
        if (rise > best_rise) {
            best_rise = rise;
            peak = high;
            valley = low;
        }
    }
    planet_lat_lon(valley, &spec->lat, &spec->lon);
    vec3 east = planet_direction(0, spec->lon + 90);
    if (isnan(spec->heading))
        spec->heading = atan2_degrees(vec_dot(peak, east), vec_dot(peak, vec_cross(valley, east)));
}

/* The greatest elevation of the land ahead, in degrees. */
static double skyline(const planet_field *field, const planet_view_spec *spec) {
    enum { STEPS = 48 };
    direction_batch points;
    field_values values;
    vec3 up = planet_direction(spec->lat, spec->lon), east = planet_direction(0, spec->lon + 90);
    double sine, cosine, step = reach_of(field) / 24, highest = -90;
    sin_cos_degrees(spec->heading, &sine, &cosine);
    vec3 ahead = vec_step(vec_scale(east, sine), vec_cross(up, east), cosine);
    for (size_t i = 0; i < STEPS; i++)
        batch_set(&points, i, vec_unit(vec_step(up, ahead, step * (double)(i + 2))));
    batch_seal(&points, STEPS);
    field_evaluate(field, &(field_query){(float)(step / 2), PLANET_WATER_FLAT, FIELD_SHAPE},
                   &points, &values);
    double eye = field->radius + surface_height(field, up) + spec->altitude;
    for (size_t i = 0; i < STEPS; i++) {
        vec3 land = field_position(field, batch_get(&points, i), values.elevation[i]);
        highest = max_d(highest, atan2_degrees(vec_dot(land, up) - eye, vec_dot(land, ahead)));
    }
    return highest;
}

/* Puts the horizon in the upper part of the picture, or from far off the planet in its middle. */
static double pitch_for(const planet_field *field, const planet_view_spec *spec) {
    double rise = spec->altitude / field->radius, dip = atan2_degrees(sqrt(rise * (2 + rise)), 1);
    double tall = spec->fov * spec->height / max_i(spec->width, spec->height);
    if (90 - dip < 0.6 * tall)
        return -90;
    return clamp_d(max_d(-dip - (0.12 + 0.004 * dip) * tall, skyline(field, spec) - 0.28 * tall),
                   -90, 90);
}

planet_view_spec view_compose(const planet_field *field, planet_view_spec spec) {
    if (isnan(spec.lat))
        choose_place(field, &spec);
    if (isnan(spec.heading))
        spec.heading = 0;
    if (isnan(spec.altitude))
        spec.altitude = max_d(0.12 * field->relief, 300 * scene_metre(field));
    if (isnan(spec.pitch))
        spec.pitch = pitch_for(field, &spec);
    if (isnan(spec.sun_azimuth))
        spec.sun_azimuth = spec.heading - 100;
    if (isnan(spec.sun_elevation))
        spec.sun_elevation = 24 + 26 * smoothstep(0.02F, 1, (float)(spec.altitude / field->radius));
    return spec;
}
