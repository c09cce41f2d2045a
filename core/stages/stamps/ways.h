/* Roads and canals on the ground.
 *
 * Each stretch between two stations allows the ground only so far above or below its level: not at
 * all on its level part, then by the slope of a cutting or a bank, which steepens to a wall at the
 * limit of its reach. The ground is held between the tightest of those bounds, and takes their mean
 * where they cross, as they do on a grade. So bends and ends have no steps. A stretch has no say
 * where another is much nearer, so the legs of a zigzag each stay level, with walls between. */
#ifndef CORE_STAGES_STAMPS_WAYS_H
#define CORE_STAGES_STAMPS_WAYS_H

#include "core/foundations/base/earth.h"
#include "core/stages/stamps/stations.h"
#include "core/stages/terrain/ground.h"
#include "core/stages/values/values.h"

/* Radians in one of landform_values' metres. */
#define PER_METRE (1 / (double)EARTH_RADIUS)

typedef struct way_form {
    double width;      /* radians: of the paving, or of the water */
    double per_radian; /* normalised heights */
    float water;       /* a canal's level */
    bool is_canal, has_sea;
} way_form;

/* Radians from its middle to the end of its level part: a verge, or a towpath. */
static inline double way_edge(const way_form *form) {
    return (form->is_canal ? 0.75 : 0.625) * form->width;
}

/* A normalised height, as a share of its width. */
static inline float way_rise(const way_form *form, double widths) {
    return (float)(widths * form->width * form->per_radian);
}

/* Of a road over still water beside it. */
static inline float road_freeboard(const way_form *form) {
    return way_rise(form, 0.02);
}

static inline float way_lowest(const way_form *form) {
    return form->has_sea ? road_freeboard(form) : DEEPEST;
}

static inline float canal_freeboard(const way_form *form) {
    return way_rise(form, 0.05);
}

static inline float canal_depth(const way_form *form) {
    return way_rise(form, 0.15);
}

/* What one way asks of one point. */
typedef struct way_claim {
    double upper, lower; /* bounds on the height */
    double distance;     /* to its middle */
    double reach;        /* of the nearest stretch's banks */
    double say;          /* stretches have none from further beyond their level parts than this */
} way_claim;

#define NO_CLAIM ((way_claim){INFINITY, -INFINITY, INFINITY, 0, INFINITY})

/* Each adds `count` stretches, from the first station on. All must be measured before any is
 * gathered. */
void way_measure(const way_form *form, const station *stations, size_t count, vec3 point,
                 way_claim *claim);
void way_gather(const way_form *form, const station *stations, size_t count, vec3 point,
                way_claim *claim);

/* How much can be heaped on dry ground within `round` radians of point i, without blocking the
 * water beside it. `natural` is its height before any stroke. */
float way_room_to_fill(const way_form *form, const field_values *values, size_t i, float natural,
                       double round);

/* Reshapes point i and its water. */
void way_lay(const way_form *form, const way_claim *claim, double spacing, float natural, size_t i,
             field_values *values);

#endif
