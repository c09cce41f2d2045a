/* What any model of rivers and lakes provides. It runs where a recipe has rivers. */
#ifndef CORE_STAGES_CONTRACTS_WATER_H
#define CORE_STAGES_CONTRACTS_WATER_H

#include "core/stages/contracts/climate.h"
#include "core/stages/values/drainage.h"

/* Metres in a radian along the ground, and in a normalised height of 1. */
typedef struct body_scale {
    double radius, relief;
} body_scale;

/* In spacings: how far a sample sees to each side. */
#define SAMPLE_REACH 0.7

/* In radii: that reach, as streams are drawn with it. Coarser samples show them no wider. */
static inline float stream_footprint(double spacing) {
    const double widest = 0.005;
    return (float)clamp_d(SAMPLE_REACH * spacing, FINEST_SPACING, widest);
}

/* A world's water, as one thread of one field sees it. */
typedef struct water_use {
    const void *state;
    void *workspace; /* this thread's alone; it may make results faster, never different */
    body_scale scale;
} water_use;

/* As field_drain_count, field_drain, field_basins and field_settle_drain. */
typedef struct water_network {
    size_t (*count)(const void *state);
    drain (*at)(const void *state, size_t number);
    void (*find_basins)(const water_use *use, const direction_batch *points, double spacing,
                        uint32_t *out);
    vec3 (*settle)(const water_use *use, size_t number, double room);
} water_network;

typedef struct water_stage {
    size_t state_bytes, workspace_bytes;
    bool needs_sea;
    /* Radians. Finer than this, a point that is far from the last few is slow. 0 if none is. */
    double cheap_spacing;
    /* Fills a zeroed state, and adds what it keeps to *bytes. It may keep `land`. */
    planet_status (*build)(void *state, const ground *land, const climate *air,
                           const stage_context *context, size_t *bytes);
    /* Makes new memory a workspace. NULL where `workspace_bytes` is 0. */
    void (*open)(const void *state, void *workspace);
    /* Raises the layers' highest ground and its bound to the shaped land's. May be NULL. */
    void (*raise)(const void *state, float *highest, float *ceiling);
    /* Reshapes values->ground, and adds rivers and lakes to values->water, which starts dry. */
    void (*shape)(const water_use *use, const direction_batch *points, double spacing,
                  field_values *values);
    /* The most that shaped heights at this spacing differ from full detail, given the layers'. */
    double (*omitted)(const void *state, double spacing, double layers_omitted);
    /* A closer bound, on how far above those heights full detail can lie. May be NULL. */
    double (*rise)(body_scale scale, double spacing, double layers_omitted);
    /* As planet_river_count, planet_river_room and planet_river_trace. */
    size_t (*river_count)(const void *state);
    size_t (*river_room)(const void *state, size_t number);
    planet_river (*river_trace)(const water_use *use, size_t number, planet_river_point *out);
    /* As planet_window_rivers, but the points, which follow each other in memory, are only near
     * their water until `courses_settle` has had them. NULL if the stage has no small streams. */
    planet_status (*courses_find)(const water_use *use, const planet_window *window, size_t wanted,
                                  planet_course **courses, size_t *count);
    void (*courses_settle)(const water_use *use, const planet_window *window,
                           planet_river_point *points, size_t count);
    const water_network *network; /* NULL if the stage shows none */
    /* Called even if `build` failed. */
    void (*release)(void *state);
} water_stage;

#endif
