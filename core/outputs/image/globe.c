#include "core/outputs/image/globe.h"

#include <stdlib.h>

#include "core/foundations/kernel/wide.h"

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
    const double *const axes[3] = {view.x, view.y, view.z};
    for (int axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < points.count; i++)
            self->position[axis][node + i] =
                (float)(axes[axis][i] * (1 + amplitude * values.elevation[i]));
    const float *x = self->position[0] + node, *y = self->position[1] + node;
    for (size_t i = 0; i < points.count; i++)
        self->reach[node + i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
    memcpy(self->cloud + node, opacity, points.count * sizeof *opacity);
    for (size_t i = 0; i < points.count; i++) {
        const uint8_t *srgb = values.color[i];
        self->light[node + i] = (float4){self->linear[srgb[0]], self->linear[srgb[1]],
                                         self->linear[srgb[2]], values.gloss[i] - values.glow[i]};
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

/* How the sun falls on a run of nodes. */
typedef struct lighting {
    float shadow[BATCH];               /* 1 where no cloud is in the way */
    float direct[BATCH], glint[BATCH]; /* on the ground */
    float on_cloud[BATCH], on_air[BATCH];
    float haze[BATCH];
} lighting;

static inline float dot_with(float x, float y, float z, float4 way) {
    return x * way[0] + y * way[1] + z * way[2];
}

/* Needs the shadows. */
static void find_lighting(const globe *self, size_t first, size_t count, lighting *restrict out) {
    const float *x = self->position[0], *y = self->position[1], *z = self->position[2];
    const float4 halfway = unit3(GLOBE_SUN + (float4){0, 0, 1, 0});
    size_t size = (size_t)self->size;
    for (size_t i = 0, node = first; i < count; i++, node++) {
        float per_height = 1 / sqrtf(x[node] * x[node] + y[node] * y[node] + z[node] * z[node]);
        float up_x = x[node] * per_height, up_y = y[node] * per_height, up_z = z[node] * per_height;
        const float a[3] = {x[node + 1] - x[node - 1], y[node + 1] - y[node - 1],
                            z[node + 1] - z[node - 1]};
        const float b[3] = {x[node - size] - x[node + size], y[node - size] - y[node + size],
                            z[node - size] - z[node + size]};
        const float n[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                            a[0] * b[1] - a[1] * b[0]};
        float per_area = 1 / sqrtf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        float facing = dot_with(n[0] * per_area, n[1] * per_area, n[2] * per_area, GLOBE_SUN);

        float sun_height = dot_with(up_x, up_y, up_z, GLOBE_SUN),
              day = smoothstep(-0.22F, 0.18F, sun_height);
        out->direct[i] = max_f(facing + 0.06F, 0) * day * out->shadow[i];
        float glint = max_f(dot_with(up_x, up_y, up_z, halfway), 0);
        for (int squaring = 0; squaring < 5; squaring++)
            glint *= glint;
        float core = glint * glint * glint * glint;
        out->glint[i] = 0.05F * glint + 0.3F * core * core;
        out->on_cloud[i] = 0.82F * max_f(sun_height + 0.12F, 0) * day;
        out->on_air[i] = 0.04F + 0.9F * smoothstep(-0.35F, 0.6F, sun_height);
        float slant = 1 - max_f(up_z, 0);
        out->haze[i] = 0.015F + 0.6F * slant * slant * slant;
    }
}

static void light_run(const globe *self, int row, int first, size_t count) {
    const float4 sunlight = {1.22F, 1.17F, 1.08F, 0}, skylight = {0.035F, 0.042F, 0.06F, 0};
    /* Clouds cast their shadow a little way down and to the right. */
    int cast = min_i((int)(0.008 / self->step + 0.5), self->size / 100 + 1);
    const float *sunward = self->cloud + (size_t)max_i(row - cast, 0) * (size_t)self->size;
    size_t node = (size_t)row * (size_t)self->size + (size_t)first;
    lighting sun;
    for (size_t i = 0; i < count; i++)
        sun.shadow[i] = 1 - 0.55F * sunward[max_i(first + (int)i - cast, 0)];
    find_lighting(self, node, count, &sun);
    for (size_t i = 0; i < count; i++, node++) {
        float4 color = self->light[node], light = color * (sunlight * sun.direct[i] + skylight);
        light += sunlight * (max_f(color[3], 0) * sun.shadow[i] * sun.glint[i]);
        light = mix4(light, 1.1F * color, min_f(max_f(-1.6F * color[3], 0), 1));
        light = mix4(light, (sunlight * sun.on_cloud[i] + skylight) * self->cloud_color,
                     0.96F * self->cloud[node]);
        self->light[node] =
            self->hazy ? mix4(light, self->air * sun.on_air[i], sun.haze[i]) : light;
    }
}
BUILD_WIDE(light_run, (const globe *self, int row, int first, size_t count),
           (self, row, first, count))

static planet_status light_rows(void *data, size_t index) {
    const globe *self = data;
    for (int row = (int)index * ROWS_PER_TASK;
         row < min_i((int)(index + 1) * ROWS_PER_TASK, self->size); row++) {
        int start = row_start(self, row, 1.01), end = self->size - start;
        for (int first = start; first < end; first += BATCH) {
            size_t count = (size_t)min_i(BATCH, end - first);
            WIDE(self->field->kernel, light_run)(self, row, first, count);
        }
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
    self->position[0] = planet_alloc(3 * nodes * sizeof(float));
    self->light = planet_alloc(nodes * sizeof *self->light);
    self->reach = calloc(nodes, sizeof *self->reach);
    self->cloud = calloc(nodes, sizeof *self->cloud);
    if (!self->position[0] || !self->light || !self->reach || !self->cloud)
        return PLANET_NO_MEMORY;
    self->position[1] = self->position[0] + nodes;
    self->position[2] = self->position[1] + nodes;
    size_t tasks = divide_up((size_t)self->size, ROWS_PER_TASK);
    planet_status status = planet_run(runner, tasks, sample_rows, self);
    return status == PLANET_OK ? planet_run(runner, tasks, light_rows, self) : status;
}

void globe_release(globe *self) {
    free(self->position[0]);
    free(self->light);
    free(self->reach);
    free(self->cloud);
}
