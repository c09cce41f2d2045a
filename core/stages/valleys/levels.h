/* The mesh halves its cells from one level to the next. */
#ifndef CORE_STAGES_VALLEYS_LEVELS_H
#define CORE_STAGES_VALLEYS_LEVELS_H

#include "core/stages/valleys/country.h"

enum {
    CARVED_LEVELS = 9, /* new streams form down to here, where cells are 153 m */
    FINEST_LEVEL = 16  /* 1.2 m */
};

/* Radians between the nodes of level 0: 78 km. */
#define TRUNK_CELL (PI / 256)

static inline float cell_metres(int level) {
    return (float)(TRUNK_CELL * EARTH_RADIUS) / (float)(1 << level);
}

/* Of the ground that one node stands for. */
static inline float cell_area(int level) {
    return 0.9F * cell_metres(level) * cell_metres(level);
}

#define SECONDS_A_YEAR 3.156e7F

#endif
