/* Lays out the cells, and fills in their plots. */
#include <stdlib.h>

#include "core/foundations/base/random.h"
#include "core/outputs/board/chains.h"
#include "core/outputs/board/resources.h"
#include "core/outputs/features/cells.h"

double planet_board_spacing(double radius) {
    return (float)NODE_SPACING * radius;
}

static planet_status group_land(planet_board *board) {
    uint32_t *links = malloc(board->count * sizeof *links);
    if (!links)
        return PLANET_NO_MEMORY;
    for (uint32_t i = 0; i < board->count; i++) {
        const planet_cell *cell = &board->cells[i];
        links[i] = i;
        for (int side = 0; !cell->sea && side < cell->sides; side++) {
            if (cell->neighbours[side] > i || board->cells[cell->neighbours[side]].sea)
                continue;
            uint32_t a = root_of(links, i), b = root_of(links, cell->neighbours[side]);
            links[a] = links[b] = a < b ? a : b;
        }
    }
    for (uint32_t i = 0; i < board->count; i++)
        board->plots[i].land_group = board->cells[i].sea ? PLANET_NO_CELL : root_of(links, i);
    free(links);
    return PLANET_OK;
}

static planet_status fill_plots(planet_board *board, const planet_field *field, double spacing,
                                const planet_runner *runner) {
    survey *ground;
    division lands = {0};
    planet_status status = survey_create(field, runner, &ground);
    if (status == PLANET_OK)
        status = division_find(&lands, ground, PLANET_FEATURE_LANDMASS);
    planet_field year = *field;
    year.month = 0;
    tally_job job = {&year,  ground,
                     &lands, max_d(field_spacing(field, spacing), (float)NODE_SPACING),
                     board,  .makeups = planet_alloc(board->count * sizeof(makeup))};
    if (status == PLANET_OK)
        status = job.makeups ? tally_cells(&job, runner) : PLANET_NO_MEMORY;
    uint64_t seed = seed_named(field->seed, "resources");
    for (size_t i = 0; status == PLANET_OK && field->has_ground && i < board->count; i++)
        board->plots[i].resources = resources_in(&board->cells[i], &board->plots[i],
                                                 &job.makeups[i], seed_numbered(seed, i));
    free(job.makeups);
    division_release(&lands);
    free(ground);
    return status;
}

planet_status planet_board_create(const planet_field *field, planet_lattice lattice, int count,
                                  double spacing, const planet_runner *runner, planet_board *out) {
    *out = (planet_board){0};
    if (!planet_field_has_atlas(field) || isnan(spacing))
        return planet_cells_create(field, lattice, count, spacing, runner, &out->cells,
                                   &out->count);
    planet_status status = cells_lay_out(field, lattice, count, runner, &out->cells, &out->count);
    if (status != PLANET_OK)
        return status;
    out->plots = planet_alloc(out->count * sizeof *out->plots);
    status = out->plots ? fill_plots(out, field, spacing, runner) : PLANET_NO_MEMORY;
    if (status == PLANET_OK)
        status = chains_lay(out, field);
    return status == PLANET_OK ? group_land(out) : status;
}

void planet_board_free(planet_board *board) {
    free(board->cells);
    free(board->plots);
    *board = (planet_board){0};
}

uint32_t planet_board_land_cell(const planet_board *board, planet_vec3 direction) {
    uint32_t holder = cell_holding(board, 0, direction), best = PLANET_NO_CELL;
    const planet_cell *own = &board->cells[holder];
    if (!own->sea)
        return holder;
    for (int side = 0; side < own->sides; side++) {
        const planet_cell *next = &board->cells[own->neighbours[side]];
        if (!next->sea &&
            (best == PLANET_NO_CELL ||
             vec_dot(next->centre, direction) > vec_dot(board->cells[best].centre, direction)))
            best = own->neighbours[side];
    }
    return best;
}
