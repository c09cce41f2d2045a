/* What samples spread over a cell add up to. */
#ifndef CORE_OUTPUTS_BOARD_TALLY_H
#define CORE_OUTPUTS_BOARD_TALLY_H

#include "core/outputs/atlas/divisions.h"

/* Shares of a cell's area, besides what its plot says. */
typedef struct makeup {
    float shelf, deep; /* of open sea */
    float lake;
    float lowland, dry_basin;
    float cover[PLANET_COVER_COUNT]; /* of land */
    float summer;                    /* Celsius */
} makeup;

typedef struct tally_job {
    const planet_field *field;
    const survey *ground;
    const division *lands;
    double spacing; /* radians */
    planet_board *board;
    makeup *makeups;
    bool *closed_basins; /* for each basin, whether it ends inland */
} tally_job;

/* Fills in each cell's sample, its makeup, and its plot but for rivers, resources and groups. */
planet_status tally_cells(tally_job *job, const planet_runner *runner);

#endif
