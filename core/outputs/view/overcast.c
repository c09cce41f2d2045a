#include "core/outputs/view/overcast.h"

#include <stdlib.h>

enum { ROWS_PER_TASK = 8, FINEST_PUFF = 12, LARGEST_PUFF = 21, PUFFS_SHOWN = 9 };

static planet_status sample_rows(void *data, size_t index) {
    const overcast *self = data;
    const camera *eye = self->air->eye;
    size_t size = (size_t)self->size, end = min_size((index + 1) * ROWS_PER_TASK, size) * size;
    double step = 2 * self->reach / (self->size - 1);
    for (size_t first = index * ROWS_PER_TASK * size; first < end; first += BATCH) {
        direction_batch points;
        float opacity[BATCH];
        batch_seal(&points, min_size(BATCH, end - first));
        for (size_t i = 0; i < points.count; i++) {
            size_t row = (first + i) / size, column = (first + i) % size;
            batch_set(&points, i,
                      turn_to_planet(eye, chart_up(eye, (double)column * step - self->reach,
                                                   (double)row * step - self->reach)));
        }
        field_clouds(self->field, &points, (float)(0.6 * step / eye->radius), self->time, opacity);
        memcpy(&self->cover[first], opacity, points.count * sizeof *opacity);
    }
    return PLANET_OK;
}

planet_status overcast_build(overcast *self, const planet_field *field, const air *around,
                             const grain *noise, const float linear[256], double time,
                             const planet_runner *runner) {
    const camera *eye = around->eye;
    const planet_info info = planet_field_info(field);
    const uint8_t *srgb = info.cloud_color;
    *self = (overcast){field,
                       around,
                       noise,
                       time,
                       .height = max_d(0.85 * field->summit * eye->relief,
                                       around->floor - eye->radius + 0.6 * around->thickness),
                       .color = {linear[srgb[0]], linear[srgb[1]], linear[srgb[2]]},
                       .size = clamp_i(max_i(eye->width, eye->rows) * 3 / 8, 32, 768)};
    if (!around->present)
        return PLANET_OK;
    /* The angle round the planet to the furthest cloud that can be seen. */
    double angle = 0, floor = eye->radius + field->lowest_surface * eye->relief, sine, cosine;
    for (int i = 0; i < 2; i++) {
        double radius = max_d(eye->radius + (i ? self->height : eye->height), floor);
        angle += atan2_degrees(sqrt(radius * radius - floor * floor), floor);
    }
    sin_cos_degrees(clamp_d(angle, 0.1, 110) / 2, &sine, &cosine);
    self->reach = 2 * eye->radius * sine / cosine;
    self->cover = malloc((size_t)self->size * (size_t)self->size * sizeof *self->cover);
    return self->cover
               ? planet_run(runner, divide_up((size_t)self->size, ROWS_PER_TASK), sample_rows, self)
               : PLANET_NO_MEMORY;
}

void overcast_release(overcast *self) {
    free(self->cover);
}

static float cover_at(const overcast *self, charted at) {
    float last = (float)(self->size - 1), x = (float)(at.u / self->reach + 1) * last / 2,
          y = (float)(at.v / self->reach + 1) * last / 2;
    if (!(x >= 0 && x < last && y >= 0 && y < last))
        return 0;
    int column = (int)x, row = (int)y;
    const float *near = &self->cover[row * self->size + column], *far = near + self->size;
    x -= (float)column;
    return mix(mix(near[0], near[1], x), mix(far[0], far[1], x), y - (float)row);
}

/* How the cloud's thickness changes, and then its opacity. The field gives the share of the sky
 * that is covered, and this breaks that up into puffs where the pixels can show them. */
static float4 puffs_at(const overcast *self, float4 point, float cover, float footprint,
                       float *thickness) {
    float finest = max_f(grain_octave_of(footprint), FINEST_PUFF - 1), weight = 0.5F;
    int largest = max_i(LARGEST_PUFF, min_i((int)finest + 3, GRAIN_OCTAVES - 1));
    float4 sum = {0};
    for (int i = largest; i > (int)finest && i > largest - PUFFS_SHOWN; i--) {
        float shown =
            saturate((float)i - finest) * (i > LARGEST_PUFF ? saturate(finest + 3 - (float)i) : 1);
        float slope = 0.8F * weight + 0.05F;
        sum += grain_at(self->grain, i, point) * (float4){slope, slope, slope, weight} * shown;
        weight *= i > LARGEST_PUFF ? 1 : i > LARGEST_PUFF - 2 ? 0.8F : 0.64F;
    }
    float unseen = smoothstep(LARGEST_PUFF - 2, LARGEST_PUFF + 2, finest);
    *thickness = sum[3] + 1.3F * sqrtf(cover) - 0.85F;
    sum[3] = mix((1 - decay(7 * max_f(*thickness, 0) * (0.25F + max_f(*thickness, 0)))) *
                     saturate(12 * cover),
                 saturate(cover * (1 + 1.6F * sum[3] * (1 - cover))), unseen);
    return sum;
}

/* The distance along a ray to the layer; infinite if it misses. */
static float distance_to_layer(const overcast *self, float4 from, float4 way) {
    const camera *eye = self->air->eye;
    vec3 start = {from[0], from[1], from[2] + (eye->radius + eye->height)};
    double radius = eye->radius + self->height, nearest = -vec_dot(start, vec_unit(to_vec(way)));
    double outside = vec_dot(start, start) - radius * radius, half = nearest * nearest - outside;
    if (half <= 0 || (outside > 0 && nearest < 0))
        return INFINITY;
    return (float)(outside > 0 ? nearest - sqrt(half) : nearest + sqrt(half));
}

veil overcast_along(const overcast *self, float4 from, float4 way, float length, float blur) {
    const camera *eye = self->air->eye;
    veil whole = air_along(self->air, from, way, length);
    float distance = self->cover ? distance_to_layer(self, from, way) : INFINITY;
    if (!(distance < length))
        return whole;
    float4 point = from + way * distance;
    charted at = view_to_chart(eye, point);
    float cover = cover_at(self, at), thickness;
    if (cover <= 0)
        return whole;
    float4 up = from_vec(chart_up(eye, at.u, at.v));
    float rising = dot3(way, up);
    float4 puffs =
        puffs_at(self, point, cover, distance * blur / sqrtf(fabsf(rising) + 0.01F), &thickness);
    /* A layer with no depth would show its edge to an eye beside it. */
    float opacity = puffs[3] * smoothstep(0, 0.03F, fabsf(rising)) * smoothstep(100, 900, distance);
    if (opacity <= 0)
        return whole;
    float sun_height = dot3(up, eye->sun), to_sun = max_f(dot3(way, eye->sun), 0);
    float shading = clamp_f(1 - 0.45F * dot3(puffs, eye->sun - up * sun_height), 0.5F, 1.5F);
    to_sun *= to_sun * to_sun * to_sun;
    float lit =
        rising < 0
            ? (0.3F + 0.75F * max_f(sun_height, 0)) * mix(1, shading, 0.5F)
            : (0.2F + (0.42F + to_sun * to_sun) * decay(2.2F * max_f(thickness - 0.15F, 0))) *
                  shading;
    float4 light = self->color * (air_sunlight(self->air, self->height, sun_height) * lit +
                                  1.2F * air_skylight(self->air, sun_height));
    return (veil){
        mix4(whole.light, seen_through(air_along(self->air, from, way, distance), light), opacity),
        whole.clear * (1 - opacity)};
}

float overcast_sunlight(const overcast *self, float4 point, float footprint) {
    const camera *eye = self->air->eye;
    float distance = self->cover ? distance_to_layer(self, point, eye->sun) : INFINITY, thickness;
    if (!(distance < INFINITY))
        return 1;
    point += eye->sun * distance;
    float cover = cover_at(self, view_to_chart(eye, point));
    if (cover <= 0)
        return 1;
    /* Under a full sky the shadows are thinner, so that the land keeps its relief. */
    return 1 - (0.7F - 0.4F * cover) *
                   puffs_at(self, point, cover, max_f(footprint, 300), &thickness)[3];
}
