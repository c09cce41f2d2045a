/* The rivers as lines: the great ones from the trunks (trace.c), and a window's from the mesh
 * (streams.c). */
#ifndef CORE_STAGES_VALLEYS_TRACE_H
#define CORE_STAGES_VALLEYS_TRACE_H

#include "core/stages/contracts/water.h"
#include "core/stages/valleys/mesh/mesh.h"

/* A run of trunk nodes, each the greatest feeder of the next. */
typedef struct trunk_river {
    uint32_t head, last, length;
    uint32_t rank; /* of `last` in the trunks' order */
    uint32_t joins;
    float discharge;
    planet_river_mouth mouth;
} trunk_river;

/* Starts zeroed. Release `rivers` with free(). */
typedef struct river_list {
    trunk_river *rivers; /* from the greatest down */
    size_t count;
} river_list;

planet_status rivers_list(river_list *self, const valley_model *model);

/* As in water_stage. */
size_t valleys_river_room(const void *state, size_t number);
planet_river valleys_river_trace(const water_use *use, size_t number, planet_river_point *out);
planet_status valleys_courses_find(const water_use *use, const planet_window *window, size_t wanted,
                                   planet_course **courses, size_t *count);
void valleys_courses_settle(const water_use *use, const planet_window *window,
                            planet_river_point *points, size_t count);

#endif
