#include "api/routes/terrain_pictures.h"

#include <stdio.h>

#include "api/routes/map_source.h"

/* Pictures come in this order, and any packed weights after the grey ones. */
enum { COLOR, WATER, WEIGHTS, PACKED = 4 };
enum { PICTURES_MAX = WEIGHTS + PLANET_COVER_COUNT + (PLANET_COVER_COUNT + PACKED - 1) / PACKED };

typedef struct picture_set {
    const planet_field *field;
    const planet_map_spec *spec;
    terrain_weights weights;
    size_t packs;
} picture_set;

terrain_weights terrain_weights_of(const planet_field *field) {
    if (!planet_field_has_cover(field))
        return (terrain_weights){
            {PLANET_COVER_SAND, PLANET_COVER_GRASS, PLANET_COVER_ROCK, PLANET_COVER_SNOW}, PACKED};
    terrain_weights all = {.count = PLANET_COVER_COUNT};
    for (planet_cover kind = 0; kind < PLANET_COVER_COUNT; kind++)
        all.kinds[kind] = kind;
    return all;
}

static planet_status render_rows(const void *data, int first_row, int rows,
                                 uint8_t *const *pixels) {
    const picture_set *self = data;
    void *out[PLANET_MAP_COUNT] = {
        [PLANET_MAP_COLOR] = pixels[COLOR], [PLANET_MAP_WATER] = pixels[WATER]};
    for (size_t i = 0; i < self->weights.count; i++)
        out[PLANET_MAP_COVER + self->weights.kinds[i]] = pixels[WEIGHTS + i];
    planet_status status = planet_map_render(self->field, self->spec, first_row, rows, out);
    size_t count = (size_t)rows * (size_t)self->spec->width;
    for (size_t weight = 0; status == PLANET_OK && weight < PACKED * self->packs; weight++) {
        uint8_t *channel =
            pixels[WEIGHTS + self->weights.count + weight / PACKED] + weight % PACKED;
        for (size_t i = 0; i < count; i++)
            channel[PACKED * i] = weight < self->weights.count ? pixels[WEIGHTS + weight][i] : 0;
    }
    return status;
}

planet_status terrain_pictures_add(const planet_field *field, const planet_map_spec *spec,
                                   bool packs_weights, const planet_runner *runner,
                                   zip_archive *archive) {
    picture_set self = {.field = field, .spec = spec, .weights = terrain_weights_of(field)};
    self.packs = packs_weights ? slice_count(self.weights.count, PACKED) : 0;
    size_t greys = WEIGHTS + self.weights.count, count = greys + self.packs;
    png_image images[PICTURES_MAX];
    body files[PICTURES_MAX] = {0};
    for (size_t i = 0; i < count; i++)
        images[i] = (png_image){.width = spec->width,
                                .height = spec->width,
                                .least_rows = MAP_BAND_ROWS,
                                .pixel_bytes = i == COLOR  ? 3
                                               : i < greys ? 1
                                                           : PACKED};
    planet_status status = png_write_set(images, count, render_rows, &self, runner, files);
    for (size_t i = 0; i < count; i++) {
        char name[48];
        if (i < WEIGHTS) {
            snprintf(name, sizeof name, "%s.png", i == COLOR ? "color" : "water");
        } else if (i < greys) {
            const char *kind = planet_cover_names[self.weights.kinds[i - WEIGHTS]];
            snprintf(name, sizeof name, "weights/%s.png", kind);
        } else {
            snprintf(name, sizeof name, "splat_%zu.png", i - greys);
        }
        zip_add(archive, name, &files[i], false);
    }
    return status;
}
