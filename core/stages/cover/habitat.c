#include "core/stages/cover/habitat.h"

static void read_landform(size_t count, const landform_values *restrict land,
                          habitat *restrict out) {
    for (size_t i = 0; i < count; i++) {
        out->steep[i] = sqrtf(land->slope[i] * land->slope[i] + land->rugged[i] * land->rugged[i]);
        out->uneven[i] = 0.4F * land->rugged[i];
        out->shady[i] = land->poleward[i] / (0.25F + out->steep[i]);
        out->floor[i] = land->floor[i];
        out->crag[i] = land->crag[i];
        out->dunes[i] = land->sand[i];
        out->salt[i] = land->salt[i];
    }
}

/* With no stage to shape the land, the layers' marks say where it is steep. */
static void guess_landform(size_t count, const layer_values *restrict ground,
                           habitat *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float crest = ground->marks[MARK_CREST][i], rugged = ground->marks[MARK_RUGGED][i];
        out->steep[i] = 0.04F + rugged * max_f(0.6F + 0.5F * crest, 0);
        out->uneven[i] = 0.1F * rugged;
        out->shady[i] = -0.5F * crest;
        out->floor[i] = out->crag[i] = out->dunes[i] = out->salt[i] = 0;
    }
}

void habitat_survey(const paintbox *box, size_t count, const field_values *restrict values,
                    habitat *restrict out) {
    if (values->landform.known)
        read_landform(count, &values->landform, out);
    else
        guess_landform(count, &values->ground, out);
    const climate_values *air = &values->air;
    float inland = box->has_sea ? 0 : 1e6F;
    for (size_t i = 0; i < count; i++) {
        float natural = 1 - values->levelled[i], moisture = air->moisture[i];
        out->steep[i] *= natural;
        out->uneven[i] *= natural;
        out->shady[i] *= natural;
        out->crag[i] *= natural;
        float wet = moisture + 0.16F * out->shady[i] * min_f(3 * moisture, 1);
        out->wet[i] = mix(wet, max_f(wet, 0.85F), values->water.banks[i]);
        out->life[i] = smoothstep(50, 38, air->temperature[i]) *
                       smoothstep(58, 46, air->summer[i]) * smoothstep(0.01F, 0.1F, out->wet[i]);
        out->frost[i] = smoothstep(0.004F, 0.035F, moisture);
        out->shore[i] = max_f(values->ground.height[i] * METRES, inland);
    }
}
