/* The sizes of the mesh's cells. */
#ifndef CORE_STAGES_VALLEYS_COUNTRY_LEVELS_H
#define CORE_STAGES_VALLEYS_COUNTRY_LEVELS_H

#include "core/stages/valleys/country/country.h"

enum {
    STREAM_LEVELS = 10, /* new streams form down to here */
    CARVED_LEVELS = 12, /* and dry gullies */
    FINEST_LEVEL = 16
};

/* Radians between the nodes of level 0: 78 km. */
#define TRUNK_CELL (PI / 256)

/* Carved levels shrink by less than half, which lets short edges wait while long ones catch up. */
static inline float cell_metres(int level) {
    static const float cells[FINEST_LEVEL + 1] = {78184, 39500, 20200, 10400, 5400, 2800,
                                                  1460,  760,   396,   206,   107,  55.6F,
                                                  29,    14.5F, 7.25F, 3.63F, 1.81F};
    return cells[level];
}

/* Of the ground that one node stands for. */
static inline float cell_area(int level) {
    return 0.9F * cell_metres(level) * cell_metres(level);
}

/* The level that a spacing is read at. Between two, the finer is fading in. */
float level_at(double spacing);

#endif
