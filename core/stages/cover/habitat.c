#include "core/stages/cover/habitat.h"

#include "core/foundations/base/earth.h"

/* Metres: a usual beach ends this high, or this far from the water. Flood plains have little. */
#define BEACH_HEIGHT 2.4F
#define BEACH_WIDTH 250.0F

/* The share of the land that is a valley's floor, and the spacing in metres that hides half. */
#define USUAL_FLOOR 0.1F
#define FLOOR_WIDTH 1500.0F

/* Metres of spacing at which single crags are lost, and at which the streams show as veins. */
static const threshold crags_unseen = {70, 420}, veins_seen = {70000, 12000};

/* Metres from a stream: a vein reaches one spacing, within these. */
#define NARROWEST_VEIN 1
#define WIDEST_VEIN 9000

/* Metres that a slope runs for before it turns. */
#define LONGEST_SLOPE 1500

static void read_landform(size_t count, float metres, const landform_values *restrict land,
                          habitat *restrict out) {
    float blurred = metres / (metres + FLOOR_WIDTH), unseen = ramp_past(crags_unseen, metres);
    float reach = clamp_f(metres, NARROWEST_VEIN, WIDEST_VEIN),
          veined = blurred * ramp_past(veins_seen, metres);
    for (size_t i = 0; i < count; i++) {
        float hidden = land->rugged[i];
        out->steep[i] = sqrtf(land->slope[i] * land->slope[i] + hidden * hidden);
        out->uneven[i] = 0.6F * hidden * hidden / (out->steep[i] + 0.001F);
        out->shady[i] = land->poleward[i] / (0.25F + out->steep[i]);
        out->floor[i] = mix(land->floor[i], USUAL_FLOOR, blurred);
        out->hollow[i] = veined * (reach / (reach + max_f(land->bank[i], 0)) - 0.4F);
        /* From afar, outcrops are as common as steep ground makes them. */
        out->crag[i] = mix(land->crag[i], ramp_up(0.25F, 0.8F, out->steep[i]), unseen);
        out->dunes[i] = land->sand[i];
        out->salt[i] = land->salt[i];
        out->gravel[i] = land->gravel[i];
        out->varnish[i] = land->gravel[i] * land->varnish[i];
        out->inland[i] =
            max_f(land->bank[i], 0) * (1 / BEACH_WIDTH) + 0.55F * land->floor[i] + land->silt[i];
    }
}

/* With no stage to shape the land, the layers' marks say where it is steep. */
static void guess_landform(size_t count, const layer_values *restrict ground,
                           habitat *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float crest = ground->marks[MARK_CREST][i], rugged = ground->marks[MARK_RUGGED][i];
        out->steep[i] = 0.04F + rugged * max_f(0.6F + 0.5F * crest, 0);
        out->uneven[i] = 0.25F * rugged;
        out->shady[i] = 0;
        out->hollow[i] = -0.3F * crest;
        out->floor[i] = out->crag[i] = out->dunes[i] = out->salt[i] = out->inland[i] = 0;
        out->gravel[i] = out->varnish[i] = 0;
    }
}

static void add_strokes(size_t count, const field_values *restrict values, habitat *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float natural = 1 - values->levelled[i];
        out->steep[i] = max_f(out->steep[i] * natural, values->sculpted[i]);
        out->uneven[i] *= natural;
        out->shady[i] *= natural;
        out->crag[i] *= natural;
    }
}

static void survey(const paint_job *job, const field_values *restrict values,
                   habitat *restrict out) {
    size_t count = job->points->count;
    out->kernel = job->kernel;
    float metres = EARTH_RADIUS * (float)job->spacing;
    if (values->landform.known)
        read_landform(count, metres, &values->landform, out);
    else
        guess_landform(count, &values->ground, out);
    add_strokes(count, values, out);
    float no_sea = job->box->has_sea ? 0 : 100;
    float run = 0.6F * metres;
    run *= LONGEST_SLOPE / (run + LONGEST_SLOPE);
    for (size_t i = 0; i < count; i++) {
        float moisture = values->air.moisture[i];
        float gathered = 0.17F * out->shady[i] + 0.07F * out->floor[i] + 0.25F * out->hollow[i];
        /* Salt is left by water, so a hollow that has never had rain holds only dust. */
        out->salt[i] *= ramp_up(0, 0.002F, moisture);
        out->relief[i] = run * out->steep[i];
        out->wet[i] = moisture + gathered * min_f(3 * moisture, 1);
        out->watered[i] = values->water.banks[i];
        out->life[i] =
            bearable(&values->air, i) * ramp_up(0.01F, 0.1F, out->wet[i] + out->watered[i]);
        out->inland[i] += fabsf(values->ground.height[i]) * (TRUE_RELIEF / BEACH_HEIGHT) + no_sea;
    }
}
BUILD_WIDE(survey,
           (const paint_job *job, const field_values *restrict values, habitat *restrict out),
           (job, values, out))

void habitat_survey(const paint_job *job, const field_values *values, habitat *out) {
    WIDE(job->kernel, survey)(job, values, out);
}
