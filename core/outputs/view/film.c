#include "core/outputs/view/film.h"

#include <stdlib.h>

#include "core/foundations/base/random.h"

enum { ROWS_PER_TASK = 8 };

/* Light that comes out as pure white. */
#define WHITE 6.0F

/* Like a camera's: a little contrast in the shadows, and a long shoulder. */
static double response(double light) {
    double toe = light * (light + 0.012) / (light + 0.03);
    return toe * (1 + 0.5 * toe) / (1 + 0.62 * toe + 0.5 * toe * toe);
}

/* For the light on the ground under the eye, but so that dusk stays dim. */
static float exposure_for(const scene *world) {
    const camera *eye = &world->eye;
    float aloft = smoothstep(0.005F, 0.2F, (float)(eye->altitude / eye->radius));
    float sun_height = mix(eye->sun[2], 0.75F, aloft);
    float4 light = air_sunlight(&world->air, eye->height - eye->altitude, sun_height) *
                       (0.2F + 0.8F * max_f(sun_height, 0)) +
                   air_skylight(&world->air, sun_height);
    return 1.75F / (float)portable_pow(brightness(light) + 0.02F, 0.7);
}

/* Goes part of the way to making the picture's mean a middle grey. Empty space does not count. */
static float metered(const film *self) {
    size_t pixels = (size_t)self->world->eye.width * (size_t)self->world->eye.rows;
    double sum = 0.2, count = 1, exposure = exposure_for(self->world);
    for (size_t i = 0; i < pixels; i += 7) {
        double light = min_d(brightness(self->light[i]) * exposure, 3);
        sum += light;
        count += min_d(50 * light, 1);
    }
    /* By day the eye opens further, as in a wood or a mountain's shadow. */
    double most = mix(2, 6, smoothstep(0.1F, 0.3F, self->world->eye.sun[2]));
    return (float)(exposure * clamp_d(portable_pow(0.26 * count / sum, 0.55), 0.4, most));
}

bool film_init(film *self, const scene *world, uint8_t *rgb) {
    size_t pixels = (size_t)world->eye.width * (size_t)world->eye.rows;
    *self = (film){.world = world, .rgb = rgb};
    for (int step = 0; step <= FILM_STEPS + 1; step++) {
        double root = (double)step / FILM_STEPS,
               shown = response(root * root * WHITE) / response(WHITE);
        self->curve[step] =
            (float)(255 * (shown < 0.0031308 ? 12.92 * shown
                                             : 1.055 * portable_pow(shown, 1 / 2.4) - 0.055));
    }
    self->light = planet_alloc(pixels * sizeof *self->light);
    self->reflections = calloc(pixels, sizeof *self->reflections);
    return self->light && self->reflections;
}

void film_release(film *self) {
    free(self->light);
    free(self->reflections);
}

static planet_status develop_rows(void *data, size_t index) {
    const film *self = data;
    const camera *eye = &self->world->eye;
    for (int row = (int)index * ROWS_PER_TASK;
         row < min_i((int)(index + 1) * ROWS_PER_TASK, eye->rows); row++)
        for (int column = 0; column < eye->width; column++) {
            size_t pixel = (size_t)row * (size_t)eye->width + (size_t)column;
            float4 light = self->light[pixel];
            if (self->reflections[pixel].share > 0)
                light += film_reflected_land(self, column, row);
            /* Rounding up or down by chance keeps bands out of the sky. */
            float dither = 0.1F + 0.8F * random_part(seed_numbered(0, pixel), 0);
            for (size_t channel = 0; channel < 3; channel++) {
                float at = sqrtf(saturate(light[channel] * (self->exposure / WHITE))) * FILM_STEPS;
                int step = (int)at;
                self->rgb[3 * pixel + channel] = (uint8_t)min_f(
                    mix(self->curve[step], self->curve[step + 1], at - (float)step) + dither, 255);
            }
        }
    return PLANET_OK;
}

planet_status film_develop(film *self, const planet_runner *runner) {
    self->exposure = metered(self);
    return planet_run(runner, divide_up((size_t)self->world->eye.rows, ROWS_PER_TASK), develop_rows,
                      self);
}
