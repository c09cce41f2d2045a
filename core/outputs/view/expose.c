/* Draws the scene a band at a time with four samples to a pixel, and shades each thing that a
 * pixel shows once. */
#include "core/outputs/view/film.h"
#include "core/outputs/view/shade.h"

enum { ROWS_PER_TASK = 16, SAMPLES = 4 };

/* Some of a pixel's samples, at much the same distance. */
typedef struct fragment {
    float x, y, nearness; /* their means */
    float share;          /* of the pixel */
    uint32_t what;
} fragment;

static float4 sky_light(const scene *world, const fragment *part) {
    float4 way = unit3(camera_ray(&world->eye, part->x, part->y));
    veil sky = air_along(&world->air, all4(0), way, INFINITY);
    return sky.light + shade_heavens(world, way, sky);
}

/* Between a cell's wet and dry corners, the shore is drawn as sharp as the pixels allow. */
static float wet_share(const site *here, float footprint) {
    float sharpness = clamp_f(0.4F * here->ground->cell / footprint, 1, 8);
    return saturate((here->wet - 0.5F) * sharpness + 0.5F);
}

static float4 land_light(const scene *world, const fragment *part, reflection *mirrored) {
    const camera *eye = &world->eye;
    float4 point = camera_ray(eye, part->x, part->y) / part->nearness;
    float distance = length3(point);
    charted at = view_to_chart(eye, point);
    const patch *ground = land_leaf(world->land.patches[part->what], at.u, at.v);
    const site here = site_at(eye, world->linear, ground, at.u, at.v);
    float sun_height = dot3(here.up, eye->sun);
    lighting light = {.way = point / distance,
                      .footprint = distance / eye->focal,
                      .sky = air_skylight(&world->air, sun_height)};
    if (dot3(here.normal, eye->sun) > -0.05F)
        light.sun = air_sunlight(&world->air, here.height, sun_height) *
                    land_sunlight(&world->land, ground, here.point, 1.2F * ground->cell);
    veil haze = air_along(&world->air, all4(0), light.way, distance);
    float wet = wet_share(&here, light.footprint);
    float4 sum = wet < 1 ? shade_ground(world, &here, &light) * (1 - wet) : all4(0);
    if (wet > 0) {
        mirror water;
        sum += shade_water(world, &here, &light, &water) * wet;
        float4 sky = shade_sky(world, here.point, water.way);
        sum += sky * (water.share * wet);
        sky = seen_through(haze, sky);
        *mirrored = (reflection){{water.way[0], water.way[1], water.way[2]},
                                 mirrored->share + water.share * wet * part->share,
                                 {sky[0], sky[1], sky[2]},
                                 part->nearness};
    }
    return seen_through(haze, sum);
}

static int gather(const canvas *band, int column, int row, fragment parts[SAMPLES]) {
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int x = 2 * column + i % 2, y = 2 * row + i / 2, found = 0;
        size_t sample = (size_t)(y - band->first_row) * (size_t)band->width + (size_t)x;
        fragment one = {0.5F * (float)x + 0.25F, 0.5F * (float)y + 0.25F, band->nearness[sample],
                        1.0F / SAMPLES, band->what[sample]};
        while (found < count && fabsf(parts[found].nearness - one.nearness) > 0.03F * one.nearness)
            found++;
        if (found == count) {
            parts[count++] = one;
            continue;
        }
        fragment *part = &parts[found];
        part->share += one.share;
        float weight = one.share / part->share;
        part->x = mix(part->x, one.x, weight);
        part->y = mix(part->y, one.y, weight);
        part->nearness = mix(part->nearness, one.nearness, weight);
    }
    return count;
}

static void expose_pixel(const film *self, const canvas *band, int column, int row) {
    size_t pixel = (size_t)row * (size_t)self->world->eye.width + (size_t)column;
    fragment parts[SAMPLES];
    float4 sum = {0};
    float nearness = 0;
    for (int i = gather(band, column, row, parts); i-- > 0;) {
        const fragment *part = &parts[i];
        sum += part->share * (part->nearness > 0
                                  ? land_light(self->world, part, &self->reflections[pixel])
                                  : sky_light(self->world, part));
        nearness = max_f(nearness, part->nearness);
    }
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
                canvas_draw_patch(&band, &world->eye, world->land.patches[i], (uint32_t)i);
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
