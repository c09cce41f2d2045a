#include "core/outputs/image/globe.h"

#include <stdlib.h>

enum { ROWS_PER_TASK = 4 };

static double depth(double squared) {
    return 1 - squared * (0.5 + 0.27 * squared);
}

static float4 unit3(float4 a) {
    return a * (1 / sqrtf(dot3(a, a)));
}

static double coordinate(const globe *self, int node) {
    return (node - (self->size - 1) / 2.0) * self->step;
}

/* The first column of a row that is inside the disc, less a margin in nodes; rows are symmetric. */
static int row_start(const globe *self, int row, double margin) {
    double t = coordinate(self, row), radius = self->extent - margin * self->step;
    double half = fabs(t) < radius ? sqrt(radius * radius - t * t) / self->step : -1;
    return (int)ceil((self->size - 1) / 2.0 - half);
}

static void sample_run(const globe *self, int row, int first, int count) {
    const planet_field *field = self->field;
    direction_batch view, points;
    field_values values;
    double t = -coordinate(self, row);
    batch_seal(&view, (size_t)count);
    batch_seal(&points, (size_t)count);
    for (int i = 0; i < count; i++) {
        double s = coordinate(self, first + i);
        vec3 v = vec_unit((vec3){s, t, depth(s * s + t * t)});
        batch_set(&view, (size_t)i, v);
        batch_set(
            &points, (size_t)i,
            vec_step(vec_step(vec_scale(self->right, v.x), self->up, v.y), self->toward, v.z));
    }
    const field_query query = {field_spacing(field, self->spec->spacing), PLANET_WATER_FLAT,
                               FIELD_COLOR};
    field_evaluate(field, &query, &points, &values);
    float opacity[BATCH] = {0};
    if (self->spec->clouds)
        field_clouds(field, &points, query.spacing, self->spec->time, opacity);
    double amplitude = field->relief / field->radius;
    size_t node = (size_t)row * (size_t)self->size + (size_t)first;
    for (size_t i = 0; i < points.count; i++, node++) {
        float *position = self->position[node];
        vec_store(position, vec_scale(batch_get(&view, i), 1 + amplitude * values.elevation[i]));
        self->reach[node] = sqrtf(position[0] * position[0] + position[1] * position[1]);
        const uint8_t *srgb = values.color[i];
        self->light[node] = (float4){self->linear[srgb[0]], self->linear[srgb[1]],
                                     self->linear[srgb[2]], values.gloss[i] - values.glow[i]};
        self->cloud[node] = opacity[i];
    }
}

static planet_status sample_rows(void *data, size_t index) {
    const globe *self = data;
    for (int row = (int)index * ROWS_PER_TASK;
         row < min_i((int)(index + 1) * ROWS_PER_TASK, self->size); row++) {
        int start = row_start(self, row, 0), end = self->size - start;
        for (int first = start; first < end; first += BATCH)
            sample_run(self, row, first, min_i(BATCH, end - first));
    }
    return PLANET_OK;
}

static float4 position_of(const globe *self, size_t node) {
    const float *xyz = self->position[node];
    return (float4){xyz[0], xyz[1], xyz[2], 0};
}

static float4 light_node(const globe *self, size_t node, size_t sunward) {
    size_t size = (size_t)self->size;
    float4 up = unit3(position_of(self, node)), color = self->light[node];
    float4 a = position_of(self, node + 1) - position_of(self, node - 1);
    float4 b = position_of(self, node - size) - position_of(self, node + size);
    float4 normal = unit3((float4){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                   a[0] * b[1] - a[1] * b[0], 0});

    float sun_height = dot3(up, GLOBE_SUN), day = smoothstep(-0.22F, 0.18F, sun_height);
    float shadow = 1 - 0.55F * self->cloud[sunward];
    float direct = max_f(dot3(normal, GLOBE_SUN) + 0.06F, 0) * day * shadow;
    const float4 sunlight = {1.22F, 1.17F, 1.08F, 0}, skylight = {0.035F, 0.042F, 0.06F, 0};
    float4 light = color * (sunlight * direct + skylight);

    float glint = max_f(dot3(up, unit3(GLOBE_SUN + (float4){0, 0, 1, 0})), 0);
    for (int squaring = 0; squaring < 5; squaring++)
        glint *= glint;
    float core = glint * glint * glint * glint;
    light += sunlight * (max_f(color[3], 0) * shadow * (0.05F * glint + 0.3F * core * core));
    light = mix4(light, 1.1F * color, min_f(max_f(-1.6F * color[3], 0), 1));

    float4 cloud_light = sunlight * (0.82F * max_f(sun_height + 0.12F, 0) * day) + skylight;
    light = mix4(light, cloud_light * self->cloud_color, 0.96F * self->cloud[node]);
    if (!self->hazy)
        return light;
    float slant = 1 - max_f(up[2], 0);
    return mix4(light, self->air * (0.04F + 0.9F * smoothstep(-0.35F, 0.6F, sun_height)),
                0.015F + 0.6F * slant * slant * slant);
}

static planet_status light_rows(void *data, size_t index) {
    const globe *self = data;
    /* Clouds cast their shadow a little way down and to the right. */
    int cast = min_i((int)(0.008 / self->step + 0.5), self->size / 100 + 1);
    for (int row = (int)index * ROWS_PER_TASK;
         row < min_i((int)(index + 1) * ROWS_PER_TASK, self->size); row++) {
        size_t start = (size_t)row * (size_t)self->size;
        size_t sunward_row = (size_t)max_i(row - cast, 0) * (size_t)self->size;
        for (int first = row_start(self, row, 1.01), column = first; column < self->size - first;
             column++)
            self->light[start + (size_t)column] = light_node(
                self, start + (size_t)column, sunward_row + (size_t)max_i(column - cast, 0));
    }
    return PLANET_OK;
}

planet_status globe_render(globe *self, const planet_field *field, const planet_preview_spec *spec,
                           double pixel, const planet_runner *runner) {
    double amplitude = field->relief / field->radius;
    double lowest = 1 + amplitude * field->lowest_surface;
    double highest = max_d(1 + amplitude * field->summit, lowest);
    *self = (globe){.field = field, .spec = spec};
    self->toward = planet_direction(spec->lat, spec->lon);
    self->right = planet_direction(0, spec->lon + 90);
    self->up = vec_cross(self->toward, self->right);
    /* The limb is at 1.1; the highest peak shows from this far behind it. */
    double limb = min_d(1.1 + 0.36 * sqrt(highest * highest / (lowest * lowest) - 1), 1.5);
    double extent = min_d(limb, 0.71 * spec->width * pixel / lowest * (1 + 0.2 / spec->zoom));
    self->step = max_d(pixel / highest, extent / (0.85 * spec->width));
    self->extent = extent + 4 * self->step;
    self->size = 2 * (int)(self->extent / self->step) + 3;

    uint16_t linear[256];
    planet_linear_table(linear);
    for (int byte = 0; byte < 256; byte++)
        self->linear[byte] = (float)linear[byte] / 65535;
    const planet_info info = planet_field_info(field);
    self->hazy = spec->atmosphere && info.has_air;
    for (int channel = 0; channel < 3; channel++) {
        self->air[channel] = self->linear[info.atmosphere_color[channel]];
        self->cloud_color[channel] = self->linear[info.cloud_color[channel]];
    }

    size_t nodes = (size_t)self->size * (size_t)self->size;
    self->position = planet_alloc(nodes * sizeof *self->position);
    self->light = planet_alloc(nodes * sizeof *self->light);
    self->reach = calloc(nodes, sizeof *self->reach);
    self->cloud = calloc(nodes, sizeof *self->cloud);
    if (!self->position || !self->light || !self->reach || !self->cloud)
        return PLANET_NO_MEMORY;
    size_t tasks = divide_up((size_t)self->size, ROWS_PER_TASK);
    planet_status status = planet_run(runner, tasks, sample_rows, self);
    return status == PLANET_OK ? planet_run(runner, tasks, light_rows, self) : status;
}

void globe_release(globe *self) {
    free(self->position);
    free(self->light);
    free(self->reach);
    free(self->cloud);
}
