/* Draws the scene a band at a time with four samples to a pixel, and shades each thing that a
 * pixel shows once. */
#include "core/outputs/view/film.h"
#include "core/outputs/view/shade.h"

enum { ROWS_PER_TASK = 16, SAMPLES = 4 };

/* Some of a pixel's samples, at much the same distance. */
typedef struct fragment {
    float x, y, nearness; /* their means */
    float share;          /* of the pixel */
    uint64_t what;
} fragment;

static float4 sky_light(const scene *world, const fragment *part) {
    float4 way = unit3(camera_ray(&world->eye, part->x, part->y));
    veil sky = overcast_along(&world->overcast, all4(0), way, INFINITY, 1 / world->eye.focal);
    return sky.light + shade_heavens(world, way, sky);
}

/* Between a cell's wet and dry corners, the shore is drawn as sharp as the pixels allow. */
static float wet_share(const site *here, float footprint) {
    float sharpness = clamp_f(0.4F * here->ground->cell / footprint, 1, 8);
    return saturate((here->wet - 0.5F) * sharpness + 0.5F);
}

static lighting lighting_at(const scene *world, float4 point, charted at) {
    const camera *eye = &world->eye;
    float distance = length3(point), footprint = distance / eye->focal;
    float sun_height = dot3(from_vec(chart_up(eye, at.u, at.v)), eye->sun);
    return (lighting){point / distance, footprint,
                      air_sunlight(&world->air, at.height, sun_height) *
                          overcast_sunlight(&world->overcast, point, footprint),
                      air_skylight(&world->air, sun_height)};
}

static veil haze_before(const scene *world, float4 point, const lighting *light) {
    return overcast_along(&world->overcast, all4(0), light->way, length3(point),
                          1 / world->eye.focal);
}

/* Their mean. They share the air and the light of the first. */
static float4 figures_light(const scene *world, const fragment *parts, int count) {
    float4 first = camera_ray(&world->eye, parts->x, parts->y) / parts->nearness, sum = {0};
    const lighting light = lighting_at(world, first, view_to_chart(&world->eye, first));
    for (const fragment *part = parts; part < parts + count; part++)
        sum += shade_figure(world, figure_part_unpack(part->what),
                            camera_ray(&world->eye, part->x, part->y) / part->nearness, &light);
    return seen_through(haze_before(world, first, &light), sum / (float)count);
}

static float4 land_light(const scene *world, const fragment *part, reflection *mirrored) {
    const camera *eye = &world->eye;
    float4 point = camera_ray(eye, part->x, part->y) / part->nearness;
    charted at = view_to_chart(eye, point);
    const patch *ground = land_leaf(world->land.patches[part->what], at.u, at.v);
    const site here = site_at(eye, world->linear, ground, at.u, at.v);
    lighting light = lighting_at(world, point, at);
    float sunlight =
        dot3(here.normal, eye->sun) > -0.05F ? shadows_sunlight(&world->shadows, point, 1) : 0;
    if (sunlight > 0)
        sunlight *= land_sunlight(&world->land, ground, here.point, 1.2F * ground->cell);
    light.sun *= sunlight;
    veil haze = haze_before(world, point, &light);
    float wet = wet_share(&here, light.footprint);
    float4 sum = wet < 1 ? shade_ground(world, &here, &light) * (1 - wet) : all4(0);
    if (wet > 0) {
        mirror water;
        sum += shade_water(world, &here, &light, &water) * wet;
        float4 sky = overcast_along(&world->overcast, here.point, water.way, INFINITY, 0.03F).light;
        sum += sky * (water.share * wet);
        sky = seen_through(haze, sky);
        *mirrored = (reflection){{water.way[0], water.way[1], water.way[2]},
                                 mirrored->share + water.share * wet * part->share,
                                 {sky[0], sky[1], sky[2]},
                                 part->nearness};
    }
    return seen_through(haze, sum);
}

/* Joins a sample to those at much the same distance. Returns the new count. */
static int join(fragment *parts, int count, fragment one) {
    for (fragment *part = parts; part < parts + count; part++)
        if (fabsf(part->nearness - one.nearness) <= 0.03F * one.nearness) {
            part->share += one.share;
            float weight = one.share / part->share;
            part->x = mix(part->x, one.x, weight);
            part->y = mix(part->y, one.y, weight);
            part->nearness = mix(part->nearness, one.nearness, weight);
            return count;
        }
    parts[count] = one;
    return count + 1;
}

static void expose_pixel(const film *self, const canvas *band, int column, int row) {
    size_t pixel = (size_t)row * (size_t)self->world->eye.width + (size_t)column;
    fragment parts[SAMPLES], figures[SAMPLES];
    int count = 0, figure_count = 0;
    float nearness = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int x = 2 * column + i % 2, y = 2 * row + i / 2;
        size_t sample = (size_t)(y - band->first_row) * (size_t)band->width + (size_t)x;
        const fragment one = {0.5F * (float)x + 0.25F, 0.5F * (float)y + 0.25F,
                              band->nearness[sample], 1.0F / SAMPLES, band->what[sample]};
        nearness = max_f(nearness, one.nearness);
        if (figure_part_unpack(one.what).stand_after)
            figures[figure_count++] = one;
        else
            count = join(parts, count, one);
    }
    float4 sum = {0};
    if (figure_count)
        sum = figures_light(self->world, figures, figure_count) * ((float)figure_count / SAMPLES);
    for (const fragment *part = parts; part < parts + count; part++)
        sum += part->share * (part->nearness > 0
                                  ? land_light(self->world, part, &self->reflections[pixel])
                                  : sky_light(self->world, part));
    sum[3] = nearness;
    self->light[pixel] = sum;
}

static planet_status expose_rows(void *data, size_t index) {
    const film *self = data;
    const scene *world = self->world;
    int first = (int)index * ROWS_PER_TASK, rows = min_i(ROWS_PER_TASK, world->eye.rows - first);
    canvas band;
    bool ready = canvas_init(&band, 2, 2 * world->eye.width, 2 * first, 2 * rows);
    if (ready) {
        for (size_t i = 0; i < world->land.count; i++)
            if (!world->land.patches[i]->children)
                canvas_draw_patch(&band, &world->eye, world->land.patches[i], i);
        const lens through = lens_of_eye(&world->eye, band.scale);
        figures_draw(&world->scatter, &through, 0, INFINITY, &band);
        for (int row = first; row < first + rows; row++)
            for (int column = 0; column < world->eye.width; column++)
                expose_pixel(self, &band, column, row);
    }
    canvas_release(&band);
    return ready ? PLANET_OK : PLANET_NO_MEMORY;
}

planet_status film_expose(film *self, const planet_runner *runner) {
    return planet_run(runner, divide_up((size_t)self->world->eye.rows, ROWS_PER_TASK), expose_rows,
                      self);
}
