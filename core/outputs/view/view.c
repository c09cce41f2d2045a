/* The land in perspective: the steps from a spec to its pixels. */
#include <stdlib.h>

#include "core/outputs/view/compose.h"
#include "core/outputs/view/film.h"

static bool open_or_within(double value, double low, double high) {
    return isnan(value) || (value >= low && value <= high);
}

static bool is_valid(const planet_view_spec *spec) {
    return min_i(spec->width, spec->height) >= 1 &&
           max_i(spec->width, spec->height) <= PLANET_VIEW_SIDE_MAX && fabs(spec->time) <= 1e13 &&
           spec->fov >= PLANET_VIEW_FOV_MIN && spec->fov <= PLANET_VIEW_FOV_MAX &&
           !isnan(spec->lat) == !isnan(spec->lon) && open_or_within(spec->lat, -90, 90) &&
           open_or_within(spec->lon, -360, 360) && open_or_within(spec->altitude, 0, 1e15) &&
           open_or_within(spec->heading, -360, 360) && open_or_within(spec->pitch, -90, 90) &&
           open_or_within(spec->sun_azimuth, -360, 360) &&
           open_or_within(spec->sun_elevation, -90, 90);
}

size_t planet_view_samples(int width, int height) {
    return land_room((double)width * height) * PATCH_NODES;
}

size_t planet_view_peak_bytes(int width, int height) {
    size_t pixels = (size_t)width * (size_t)height;
    return sizeof(scene) + land_room((double)pixels) * sizeof(patch) +
           scatter_room((double)pixels) * sizeof(figure) +
           shadows_room((double)pixels) * sizeof(float) +
           pixels * (sizeof(float4) + sizeof(reflection) + 8);
}

static planet_status set_scene(scene *world, const planet_view_spec *spec,
                               const planet_runner *runner) {
    planet_status status = land_build(&world->land, world->field, &world->eye, runner);
    if (status == PLANET_OK && spec->clouds)
        status = overcast_build(&world->overcast, world->field, &world->air, &world->grain,
                                world->linear, spec->time, runner);
    if (status == PLANET_OK && spec->trees)
        status = scatter_build(&world->scatter, &world->land, world->linear, runner);
    return status == PLANET_OK
               ? shadows_build(&world->shadows, &world->eye, &world->scatter, runner)
               : status;
}

static planet_status photograph(const scene *world, const planet_runner *runner, uint8_t *rgb) {
    film picture;
    planet_status status =
        film_init(&picture, world, rgb) ? film_expose(&picture, runner) : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = film_develop(&picture, runner);
    film_release(&picture);
    return status;
}

planet_status planet_view_render(const planet_field *field, const planet_view_spec *spec,
                                 const planet_runner *runner, uint8_t *rgb) {
    if (!is_valid(spec))
        return PLANET_INVALID;
    scene *world = calloc(1, sizeof *world);
    if (!world)
        return PLANET_NO_MEMORY;
    uint16_t linear[256];
    planet_linear_table(linear);
    for (int byte = 0; byte < 256; byte++)
        world->linear[byte] = (float)linear[byte] / 65535;
    const planet_view_spec whole = view_compose(field, *spec);
    world->field = field;
    world->overcast.air = &world->air;
    world->eye = camera_from(field, &whole);
    air_init(&world->air, field, &world->eye, world->linear);
    grain_init(&world->grain, &world->eye, field->seed);
    planet_status status = set_scene(world, spec, runner);
    if (status == PLANET_OK)
        status = photograph(world, runner, rgb);
    shadows_release(&world->shadows);
    scatter_release(&world->scatter);
    overcast_release(&world->overcast);
    land_release(&world->land);
    free(world);
    return status;
}
