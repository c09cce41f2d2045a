#include "core/stages/waterways/waterways.h"

#include <stdlib.h>

#include "core/stages/waterways/stretches.h"

static planet_status build(void *state, const ground *land, const climate *air,
                           const stage_context *context, size_t *bytes) {
    waterways *self = state;
    self->land = land;
    planet_status status = waterways_lay_out(self, air, context);
    *bytes += self->stretch_count * sizeof(stretch) + self->river_count * sizeof(river_course) +
              cap_index_bytes(&self->index);
    return status;
}

static void shape(const water_use *use, const direction_batch *points, double spacing,
                  field_values *values) {
    waterways_carve(use->state, points, spacing, values->ground.height, &values->water);
}

static double omitted(const void *state, double spacing, double layers_omitted) {
    (void)spacing;
    return layers_omitted * (((const waterways *)state)->stretch_count ? CARVE_GAIN : 1);
}

static size_t river_count(const void *state) {
    return ((const waterways *)state)->river_count;
}

static void release(void *state) {
    waterways *self = state;
    free(self->stretches);
    free(self->rivers);
    cap_index_release(&self->index);
}

const water_stage carved_waterways = {.state_bytes = sizeof(waterways),
                                      .needs_sea = true,
                                      .build = build,
                                      .shape = shape,
                                      .omitted = omitted,
                                      .river_count = river_count,
                                      .river_room = waterways_river_room,
                                      .river_trace = waterways_trace,
                                      .release = release};
