#include "core/outputs/view/shadows.h"

/* The first band ends at this distance, and each after it is twice as far. */
#define FIRST_BAND 10.0F

/* Figures this much nearer or further than a band may shade it. */
#define OVERLAP 90

static float band_end(int band) {
    return band < 0 ? 0 : FIRST_BAND * (float)(1 << band);
}

static size_t band_room(double pixels) {
    return 10000 + (size_t)min_d(0.5 * pixels, 2e6);
}

size_t shadows_room(double pixels) {
    return SHADOW_BANDS * band_room(pixels);
}

static lens lens_of_sun(const camera *eye) {
    float4 right = unit3(cross3(eye->sun, (float4){1e-4F, 0, 1})), down = cross3(eye->sun, right);
    lens self = {0};
    for (int i = 0; i < 3; i++)
        self.axes[i] = (float4){right[i], down[i], -eye->sun[i]};
    return self;
}

static planet_status draw_band(void *data, size_t index) {
    shadows *self = data;
    struct shadow_band *band = &self->bands[index];
    float from = band_end((int)index - 1) - OVERLAP, end = band_end((int)index);
    band->through = lens_of_sun(self->eye);
    float4 low = all4(INFINITY), high = all4(-INFINITY);
    for (const stand *place = self->casters->stands;
         place < self->casters->stands + self->casters->count; place++) {
        float distance = length3(place->ground->centre), reach = place->ground->reach;
        for (size_t i = 0;
             i < place->count && distance + reach > from && distance - reach < end + OVERLAP; i++) {
            float4 foot = lens_turn(&band->through, figure_foot(&place->figures[i]));
            low = min4(low, foot - 1.3F * place->figures[i].height);
            high = max4(high, foot + 1.3F * place->figures[i].height);
        }
    }
    low = max4(low, all4(-end));
    float4 size = min4(high, all4(end)) - low;
    if (!(size[0] > 0 && size[1] > 0))
        return PLANET_OK;
    float room = (float)band_room((double)self->eye->width * self->eye->rows);
    float scale = min_f(0.8F * self->eye->focal / end, sqrtf(room / (size[0] * size[1])));
    band->through.scale = scale;
    /* Nearness must be positive. */
    band->through.origin = (float4){-low[0] * scale, -low[1] * scale, 2 * (end + OVERLAP)};
    if (!canvas_init_plain(&band->map, (int)(size[0] * scale) + 1, (int)(size[1] * scale) + 1))
        return PLANET_NO_MEMORY;
    figures_draw(self->casters, &band->through, from, end + OVERLAP, &band->map);
    return PLANET_OK;
}

planet_status shadows_build(shadows *self, const camera *eye, const scatter *casters,
                            const planet_runner *runner) {
    self->eye = eye;
    self->casters = casters;
    return planet_run(runner, casters->count ? SHADOW_BANDS : 0, draw_band, self);
}

void shadows_release(shadows *self) {
    for (int i = 0; i < SHADOW_BANDS; i++)
        canvas_release(&self->bands[i].map);
}

float shadows_sunlight(const shadows *self, float4 point, float slack) {
    int number =
        (int)max_f(rough_log2(dot3(point, point) / (FIRST_BAND * FIRST_BAND)) / 2 + 1.01F, 0);
    if (number >= SHADOW_BANDS || !self->bands[number].map.nearness)
        return 1;
    const lens *through = &self->bands[number].through;
    const canvas *map = &self->bands[number].map;
    float4 at = lens_turn(through, point) * (float4){through->scale, through->scale, -1} +
                through->origin + (float4){-0.5F, -0.5F, slack / through->scale};
    if (!(at[0] >= 0 && at[0] < (float)(map->width - 1) && at[1] >= 0 &&
          at[1] < (float)(map->rows - 1)))
        return 1;
    int column = (int)at[0], row = (int)at[1];
    const float *upper = &map->nearness[(size_t)row * (size_t)map->width + (size_t)column],
                *lower = upper + map->width;
    float across = at[0] - (float)column;
    return mix(mix(upper[0] < at[2], upper[1] < at[2], across),
               mix(lower[0] < at[2], lower[1] < at[2], across), at[1] - (float)row);
}
