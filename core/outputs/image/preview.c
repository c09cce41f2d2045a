/* Projects a lit globe into a picture. In an orthographic view, what a pixel shows lies on one
 * spoke of the globe's grid: the first node outwards whose reach gets to the pixel. */
#include "core/foundations/kernel/wide.h"
#include "core/outputs/image/globe.h"

enum { ROWS_PER_TASK = 8, RAYS = 16, SRGB_STEPS = 4096 };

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

/* Neighbouring pixels, which are traced together as vectors. */
typedef struct rays {
    float x[RAYS], y[RAYS]; /* a unit vector: the spoke */
    float distance[RAYS];   /* along it */
    float cover[RAYS];      /* how much of the pixel the ground covers */
    float4 light[RAYS];
} rays;

/* Places between four nodes. */
typedef struct between {
    int left[RAYS], top[RAYS];
    float right[RAYS], down[RAYS];
} between;

static void along_spokes(const globe *grid, const rays *cast, const float *nodes_out,
                         between *restrict at) {
    float middle = (float)(grid->size - 1) / 2;
    for (int i = 0; i < RAYS; i++) {
        float column = middle + cast->x[i] * nodes_out[i], row = middle - cast->y[i] * nodes_out[i];
        at->left[i] = (int)column;
        at->top[i] = (int)row;
        at->right[i] = column - (float)at->left[i];
        at->down[i] = row - (float)at->top[i];
    }
}

static size_t first_node(const globe *grid, const between *at, int i) {
    return (size_t)at->top[i] * (size_t)grid->size + (size_t)at->left[i];
}

static void find_reaches(const globe *grid, const between *at, float *restrict out) {
    float upper[2][RAYS], lower[2][RAYS];
    for (int i = 0; i < RAYS; i++)
        for (int side = 0; side < 2; side++) {
            const float *corner = &grid->reach[first_node(grid, at, i)] + side;
            upper[side][i] = corner[0];
            lower[side][i] = corner[grid->size];
        }
    for (int i = 0; i < RAYS; i++)
        out[i] = mix(mix(upper[0][i], upper[1][i], at->right[i]),
                     mix(lower[0][i], lower[1][i], at->right[i]), at->down[i]);
}

static float4 light_at(const globe *grid, const between *at, int i) {
    const float4 *upper = &grid->light[first_node(grid, at, i)], *lower = upper + grid->size;
    return mix4(mix4(upper[0], upper[1], at->right[i]), mix4(lower[0], lower[1], at->right[i]),
                at->down[i]);
}

/* Finds the ground's light and cover. A ray that has arrived stays put, which changes nothing. */
static void trace(const picture *self, rays *restrict cast) {
    const globe *grid = &self->globe;
    float last = (float)(grid->extent / grid->step) - 2.5F,
          per_node = 1.15F * self->top * (float)grid->step;
    float out[RAYS], before[RAYS], at_furthest[RAYS], seen[RAYS]; /* in nodes */
    float reach[RAYS], reach_before[RAYS] = {0}, furthest[RAYS] = {0};
    between at;
    for (int i = 0; i < RAYS; i++) {
        out[i] = before[i] = at_furthest[i] = min_f(cast->distance[i] / per_node, last);
        seen[i] = -1;
    }
    for (int moving = RAYS; moving > 0;) {
        along_spokes(grid, cast, out, &at);
        find_reaches(grid, &at, reach);
        moving = 0;
#pragma GCC unroll 1
        for (int i = 0; i < RAYS; i++) {
            float distance = cast->distance[i];
            at_furthest[i] = reach[i] > furthest[i] ? out[i] : at_furthest[i];
            furthest[i] = max_f(reach[i], furthest[i]);
            float crossing =
                mix(before[i], out[i],
                    (distance - reach_before[i]) / max_f(reach[i] - reach_before[i], 1e-9F));
            seen[i] = ((seen[i] < 0) & (reach[i] >= distance)) ? crossing : seen[i];
            bool arrived = (furthest[i] >= distance + self->pixel / 2) | (out[i] >= last);
            float next = min_f(out[i] + max_f((distance - reach[i]) / per_node, 0.8F), last);
            before[i] = out[i];
            reach_before[i] = reach[i];
            out[i] = arrived ? out[i] : next;
            moving += !arrived;
        }
    }
    for (int i = 0; i < RAYS; i++) {
        cast->cover[i] = saturate((furthest[i] - cast->distance[i]) / self->pixel + 0.5F);
        seen[i] = seen[i] < 0 ? at_furthest[i] : seen[i];
    }
    along_spokes(grid, cast, seen, &at);
    for (int i = 0; i < RAYS; i++)
        cast->light[i] = light_at(grid, &at, i);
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

static bool may_meet_ground(const picture *self, float distance) {
    return distance < self->top + self->pixel;
}

static void draw_pixel(const picture *self, const rays *cast, int i, uint8_t *restrict out) {
    float x = cast->x[i], y = cast->y[i], distance = cast->distance[i];
    bool traced = may_meet_ground(self, distance);
    float4 light = traced ? cast->light[i] : (float4){0};
    float cover = traced ? cast->cover[i] : 0;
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

static void draw_row(const picture *self, int row) {
    float middle = (float)(self->width - 1) / 2, y = (middle - (float)row) * self->pixel;
    uint8_t *out = self->rgba + 4 * (size_t)row * (size_t)self->width;
    rays cast = {0};
    for (int first = 0; first < self->width; first += RAYS) {
        int near = 0;
        for (int i = 0; i < RAYS; i++) {
            float x = ((float)(first + i) - middle) * self->pixel;
            cast.distance[i] = max_f(sqrtf(x * x + y * y), 1e-9F);
            cast.x[i] = x / cast.distance[i];
            cast.y[i] = y / cast.distance[i];
            near += may_meet_ground(self, cast.distance[i]);
        }
        if (near > 0)
            trace(self, &cast);
        for (int i = 0; i < min_i(RAYS, self->width - first); i++, out += 4)
            draw_pixel(self, &cast, i, out);
    }
}
BUILD_WIDE(draw_row, (const picture *self, int row), (self, row))

static planet_status draw_rows(void *data, size_t index) {
    const picture *self = data;
    for (int row = (int)index * ROWS_PER_TASK;
         row < min_i((int)(index + 1) * ROWS_PER_TASK, self->width); row++)
        WIDE(self->globe.field->kernel, draw_row)(self, row);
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
