#include "core/outputs/view/camera.h"

#include "core/foundations/noise/fractal.h"

/* A planet with less relief than this, and less radius, is drawn as a model. Metres. */
#define FULL_RELIEF 2500
#define FULL_RADIUS 1e6

double scene_metre(const planet_field *field) {
    return min_d(max_d(field->relief / FULL_RELIEF, field->radius / FULL_RADIUS), 1);
}

double surface_height(const planet_field *field, vec3 direction) {
    direction_batch point;
    field_values values;
    batch_set(&point, 0, direction);
    batch_seal(&point, 1);
    field_evaluate(field, &(field_query){0, PLANET_WATER_FLAT, FIELD_SHAPE}, &point, &values);
    return values.elevation[0] * field->relief;
}

static float4 bearing(double azimuth, double elevation) {
    double east, north, rise, run;
    sin_cos_degrees(azimuth, &east, &north);
    sin_cos_degrees(elevation, &rise, &run);
    return from_vec((vec3){east * run, north * run, rise});
}

camera camera_from(const planet_field *field, const planet_view_spec *spec) {
    double metre = scene_metre(field), sine, cosine;
    sin_cos_degrees(spec->fov / 2, &sine, &cosine);
    camera self = {.up = planet_direction(spec->lat, spec->lon),
                   .east = planet_direction(0, spec->lon + 90),
                   .radius = field->radius / metre,
                   .relief = (float)(field->relief / metre),
                   .right = bearing(spec->heading + 90, 0),
                   .above = bearing(spec->heading, spec->pitch + 90),
                   .ahead = bearing(spec->heading, spec->pitch),
                   .sun = bearing(spec->sun_azimuth, spec->sun_elevation),
                   .width = spec->width,
                   .rows = spec->height,
                   .focal = (float)(0.5 * max_i(spec->width, spec->height) * cosine / sine)};
    self.north = vec_cross(self.up, self.east);
    /* Any lower, the eye would be lost in the rounding of heights; any further, the
     * planet would. */
    self.altitude = clamp_d(spec->altitude / metre, max_d(0.1, FINEST_SPACING * self.radius),
                            PLANET_VIEW_RADII_MAX * self.radius);
    self.height = surface_height(field, self.up) / metre + self.altitude;
    return self;
}

bool camera_sees(const camera *self, float4 centre, float radius) {
    float ahead = dot3(centre, self->ahead);
    float wide = 0.5F * (float)self->width / self->focal,
          tall = 0.5F * (float)self->rows / self->focal;
    return fabsf(dot3(centre, self->right)) - wide * ahead < radius * sqrtf(1 + wide * wide) &&
           fabsf(dot3(centre, self->above)) - tall * ahead < radius * sqrtf(1 + tall * tall);
}
