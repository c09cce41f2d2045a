/* Projects a lit globe into a picture. In an orthographic view, what a pixel shows lies on one
 * spoke of the globe's grid: the first node outwards whose reach gets to the pixel. */
#include "core/outputs/image/globe.h"

enum { ROWS_PER_TASK = 8, SRGB_STEPS = 4096 };

typedef struct picture {
    globe globe;
    int width;
    float pixel;     /* in radii, like the next two */
    float top;       /* nothing solid is further out */
    float air_depth; /* 0 for no atmosphere */
    uint8_t *rgba;
    uint8_t rings[RING_STEPS][4];
    uint8_t srgb[SRGB_STEPS + 1];
} picture;

/* A place between four nodes. */
typedef struct between {
    size_t node;
    float right, down;
} between;

static between along_spoke(const globe *grid, float x, float y, float nodes_out) {
    float middle = (float)(grid->size - 1) / 2, column = middle + x * nodes_out,
          row = middle - y * nodes_out;
    int left = (int)column, top = (int)row;
    return (between){(size_t)top * (size_t)grid->size + (size_t)left, column - (float)left,
                     row - (float)top};
}

static float reach_at(const globe *grid, between at) {
    const float *upper = &grid->reach[at.node], *lower = upper + grid->size;
    return mix(mix(upper[0], upper[1], at.right), mix(lower[0], lower[1], at.right), at.down);
}

static float4 light_at(const globe *grid, between at) {
    const float4 *upper = &grid->light[at.node], *lower = upper + grid->size;
    return mix4(mix4(upper[0], upper[1], at.right), mix4(lower[0], lower[1], at.right), at.down);
}

/* The ground's light at this distance along the unit vector (x, y), and how much of the pixel it
 * covers. */
static float4 trace(const picture *self, float x, float y, float distance, float *cover) {
    const globe *grid = &self->globe;
    float last = (float)(grid->extent / grid->step) - 2.5F,
          per_node = 1.15F * self->top * (float)grid->step;
    float out = min_f(distance / per_node, last), before = out, reach_before = 0, furthest = 0,
          at_furthest = out;
    float seen = -1;
    while (true) {
        float reach = reach_at(grid, along_spoke(grid, x, y, out));
        if (reach > furthest) {
            furthest = reach;
            at_furthest = out;
        }
        if (seen < 0 && reach >= distance)
            seen = mix(before, out, (distance - reach_before) / max_f(reach - reach_before, 1e-9F));
        if (furthest >= distance + self->pixel / 2 || out >= last)
            break;
        before = out;
        reach_before = reach;
        out = min_f(out + max_f((distance - reach) / per_node, 0.8F), last);
    }
    *cover = saturate((furthest - distance) / self->pixel + 0.5F);
    return light_at(grid, along_spoke(grid, x, y, seen < 0 ? at_furthest : seen));
}

/* Lays the rings over or under what the pixel holds. */
static void add_rings(const picture *self, float x, float y, float4 *light, float *alpha) {
    const globe *grid = &self->globe;
    if (fabs(grid->toward.y) < 1e-3)
        return;
    float z = (float)(-y * grid->up.y / grid->toward.y), radius = sqrtf(x * x + y * y + z * z);
    float outward = (radius - RINGS_INNER) / (RINGS_OUTER - RINGS_INNER);
    if (outward <= 0 || outward >= 1)
        return;
    const uint8_t *dust = self->rings[(int)(outward * (RING_STEPS - 1) + 0.5F)];
    float sunward = x * GLOBE_SUN[0] + y * GLOBE_SUN[1] + z * GLOBE_SUN[2];
    float lit = sunward > 0
                    ? 1
                    : 0.04F + 0.96F * smoothstep(0.94F, 1.06F, radius * radius - sunward * sunward);
    float share = (float)dust[3] / 255 * (z > 0 ? 1 : 1 - *alpha);
    *alpha += share * (z > 0 ? 1 - *alpha : 1);
    if (share > 0)
        *light = mix4(
            *light,
            lit * (float4){grid->linear[dust[0]], grid->linear[dust[1]], grid->linear[dust[2]], 0},
            share / *alpha);
}

static void draw_pixel(const picture *self, float x, float y, uint8_t *out) {
    float distance = max_f(sqrtf(x * x + y * y), 1e-9F), cover = 0;
    x /= distance;
    y /= distance;
    float4 light = {0};
    if (distance < self->top + self->pixel)
        light = trace(self, x, y, distance, &cover);
    float alpha = cover;
    if (cover < 1 && self->air_depth > 0) {
        float density = saturate(1 - (distance - 1) / self->air_depth);
        float lit = smoothstep(-0.45F, 0.6F, x * GLOBE_SUN[0] + y * GLOBE_SUN[1]);
        float glow = (1 - cover) * density * density * density * (0.12F + 0.8F * lit);
        alpha += glow;
        if (glow > 0)
            light = mix4(light, self->globe.air * (0.15F + 0.85F * lit), glow / alpha);
    }
    if (self->globe.spec->rings)
        add_rings(self, x * distance, y * distance, &light, &alpha);
    out[3] = unit_to_byte(alpha);
    for (int channel = 0; channel < 3; channel++)
        out[channel] = out[3] ? self->srgb[(int)(saturate(light[channel]) * SRGB_STEPS)] : 0;
}

static planet_status draw_rows(void *data, size_t index) {
    const picture *self = data;
    float middle = (float)(self->width - 1) / 2;
    for (int row = (int)index * ROWS_PER_TASK;
         row < min_i((int)(index + 1) * ROWS_PER_TASK, self->width); row++) {
        uint8_t *out = self->rgba + 4 * (size_t)row * (size_t)self->width;
        for (int column = 0; column < self->width; column++, out += 4)
            draw_pixel(self, ((float)column - middle) * self->pixel,
                       (middle - (float)row) * self->pixel, out);
    }
    return PLANET_OK;
}

static void invert_linear_table(const float linear[256], uint8_t srgb[SRGB_STEPS + 1]) {
    for (int step = 0, byte = 0; step <= SRGB_STEPS; step++) {
        while (byte < 255 && (linear[byte] + linear[byte + 1]) * SRGB_STEPS < (float)(2 * step + 1))
            byte++;
        srgb[step] = (uint8_t)byte;
    }
}

double planet_preview_spacing(int width, double zoom, double radius) {
    return (float)(2.2 / (width * zoom)) * radius;
}

planet_status planet_preview_render(const planet_field *field, const planet_preview_spec *spec,
                                    const planet_runner *runner, uint8_t *rgba) {
    if (spec->width < 8 || isnan(spec->spacing) || !(spec->zoom >= 1))
        return PLANET_INVALID;
    const planet_info info = planet_field_info(field);
    picture self = {.width = spec->width, .rgba = rgba};
    self.top = 1 + (float)(max_f(field->summit, 0) * field->relief / info.radius);
    /* The frame is the same with or without the atmosphere. */
    float air_depth = info.has_air ? (float)(info.atmosphere_height / info.radius) : 0.01F;
    float frame = max_f(max_f(1 + air_depth, self.top), spec->rings ? RINGS_OUTER : 0);
    if (spec->rings)
        field_paint_rings(field, self.rings);
    self.pixel = 2 * frame / (float)((spec->width - 2) * spec->zoom);
    self.air_depth = spec->atmosphere && info.has_air ? air_depth : 0;
    planet_status status = globe_render(&self.globe, field, spec, self.pixel, runner);
    if (status == PLANET_OK) {
        invert_linear_table(self.globe.linear, self.srgb);
        status =
            planet_run(runner, divide_up((size_t)spec->width, ROWS_PER_TASK), draw_rows, &self);
    }
    globe_release(&self.globe);
    return status;
}
