/* The user's own heights: one equirectangular image or six cube faces, with noise on top. */
#include <stdlib.h>

#include "core/foundations/lookup/pyramid.h"
#include "core/foundations/noise/fractal.h"
#include "core/stages/layers/layers.h"

typedef struct heightmap_state {
    pyramid images[PLANET_FACE_COUNT];
    int count;
    float low, high;                       /* of the grey */
    float poles[PYRAMID_LEVELS_MAX][2][2]; /* the first and last rows' mean grey and alpha */
    warped_fractal noise;
    float detail;
} heightmap_state;

static void measure_poles(heightmap_state *self) {
    for (int level = 0; level < self->images->count; level++) {
        const planet_image *image = &self->images->levels[level];
        for (int south = 0; south < 2; south++) {
            double sums[2] = {0};
            for (int column = 0; column < image->width; column++) {
                float read[2];
                image_sample(image, EDGES_SPHERE, (column + 0.5) / image->width, south, read);
                sums[0] += read[0];
                sums[1] += read[1];
            }
            self->poles[level][south][0] = (float)(sums[0] / image->width);
            self->poles[level][south][1] = (float)(sums[1] / image->width);
        }
    }
}

/* One of six square faces that are stacked from top to bottom. */
static planet_image face_of_strip(const planet_image *strip, int face) {
    size_t samples = (size_t)strip->width * (size_t)strip->width * (size_t)strip->channels;
    return (planet_image){strip->width, strip->width, strip->channels,
                          strip->samples + (size_t)face * samples};
}

static planet_status prepare(void *state, const planet_layer *spec, const stage_context *context,
                             size_t *bytes) {
    heightmap_state *self = state;
    self->low = 1;
    const planet_image *first = spec->images[0];
    bool strip = !spec->images[1] && first->height == PLANET_FACE_COUNT * first->width;
    for (; self->count < PLANET_FACE_COUNT && (strip || spec->images[self->count]); self->count++) {
        pyramid *image = &self->images[self->count];
        const planet_image source =
            strip ? face_of_strip(first, self->count) : *spec->images[self->count];
        if (pyramid_init(image, &source) != PLANET_OK)
            return PLANET_NO_MEMORY;
        *bytes += image->bytes;
        self->low = min_f(self->low, image->low);
        self->high = max_f(self->high, image->high);
    }
    if (self->count == 1)
        measure_poles(self);
    self->detail = (float)spec->detail;
    warped_fractal_init(&self->noise, &context->noise, context->seed, context->kernel);
    return PLANET_OK;
}

static int level_for(const heightmap_state *self, const pyramid *image, double spacing) {
    return pyramid_level(image, spacing * image->levels[0].width / (self->count == 1 ? 2 * PI : 2));
}

static void read_equirect(const heightmap_state *self, vec3 direction, double spacing,
                          float out[2]) {
    int level = level_for(self, self->images, spacing);
    const planet_image *image = &self->images->levels[level];
    double lat, lon;
    planet_lat_lon(direction, &lat, &lon);
    image_sample(image, EDGES_SPHERE, lon / 360 + 0.5, 0.5 - lat / 180, out);
    /* Inside the last row of texels, every longitude must come to one value. */
    float polar = smoothstep(0.5F, 0, (float)((90 - fabs(lat)) * image->height / 180));
    for (int part = 0; part < 2; part++)
        out[part] = mix(out[part], self->poles[level][lat < 0][part], polar);
}

/* Faces are cross-faded over the half texel on each side of an edge. */
static void read_cube(const heightmap_state *self, vec3 direction, double spacing, float out[2]) {
    float total = 0;
    out[0] = out[1] = 0;
    for (planet_face face = 0; face < PLANET_FACE_COUNT; face++) {
        if (vec_dot(direction, cube_faces[face].centre) < 0.4)
            continue;
        const cube_spot spot = cube_project(face, direction);
        const planet_image *image =
            &self->images[face].levels[level_for(self, &self->images[face], spacing)];
        float half = min_f(1 / (float)max_i(image->width, image->height), 0.2F), read[2];
        float weight = smoothstep(half, -half, (float)(fabs(spot.right) - 1)) *
                       smoothstep(half, -half, (float)(fabs(spot.down) - 1));
        if (weight == 0)
            continue;
        image_sample(image, EDGES_EXTEND, 0.5 + 0.5 * spot.right, 0.5 + 0.5 * spot.down, read);
        total += weight;
        for (int part = 0; part < 2; part++)
            out[part] = mix(out[part], read[part], weight / total);
    }
}

static void evaluate(const void *state, const direction_batch *points, double spacing,
                     layer_values *out) {
    const heightmap_state *self = state;
    memset(out->height, 0, sizeof out->height);
    if (self->detail > 0)
        warped_fractal_evaluate(&self->noise, points, spacing, out->height);
    for (size_t i = 0; i < points->count; i++) {
        float read[2];
        (self->count == 1 ? read_equirect : read_cube)(self, batch_get(points, i), spacing, read);
        out->height[i] =
            2 * clamp_f(read[0], self->low, self->high) - 1 + self->detail * out->height[i];
        out->cover[i] = read[1];
    }
}

static layer_bounds bounds(const void *state, double spacing) {
    const heightmap_state *self = state;
    double reach = self->detail * fractal_reach(&self->noise.base), blur = 0;
    for (const pyramid *image = self->images; image < self->images + self->count; image++)
        blur = max_d(blur, pyramid_error(image, level_for(self, image, spacing)));
    return (layer_bounds){2 * self->low - 1 - reach, 2 * self->high - 1 + reach,
                          2 * blur + self->detail * fractal_omitted(&self->noise.base, spacing)};
}

static void release(void *state) {
    for (int face = 0; face < PLANET_FACE_COUNT; face++)
        free(((heightmap_state *)state)->images[face].samples);
}

const layer_type heightmap_layer = {.state_bytes = sizeof(heightmap_state),
                                    .partial = true,
                                    .prepare = prepare,
                                    .evaluate = evaluate,
                                    .bounds = bounds,
                                    .release = release};
