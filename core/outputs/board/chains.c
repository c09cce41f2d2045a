/* Each reach of a river is walked from cell to cell, and a cell keeps the greatest reach that
 * leaves it. That only grows downstream, so chains never loop, and a cell that two rivers cross
 * follows the larger. */
#include "core/outputs/board/chains.h"

#include <stdlib.h>

#include "core/foundations/base/earth.h"

/* Metres of runoff a year. A river shows if it carries that of a cell's area at Earth's size. */
#define SHOWING_RUNOFF 0.3
#define EARTH_AREA 5.1e14

/* Where a river meets a gulf too narrow to have cells, it goes on through so many more. */
enum { GULF_STEPS = 4 };

/* Greater further downstream. */
typedef struct standing {
    float flow, area;
    uint32_t step;
} standing;

typedef struct chains {
    planet_board *board;
    standing *standings;
    uint8_t *from_sea; /* steps, up to one more than GULF_STEPS */
} chains;

/* The neighbour whose centre is nearest to a direction, or the cell itself if none is nearer. */
static uint32_t cell_towards(const planet_board *board, uint32_t cell, vec3 direction) {
    const planet_cell *own = &board->cells[cell];
    double nearest = vec_dot(own->centre, direction);
    for (int side = 0; side < own->sides; side++) {
        double nearness = vec_dot(board->cells[own->neighbours[side]].centre, direction);
        cell = nearness > nearest ? own->neighbours[side] : cell;
        nearest = max_d(nearness, nearest);
    }
    return cell;
}

uint32_t cell_holding(const planet_board *board, uint32_t from, vec3 direction) {
    for (uint32_t next; (next = cell_towards(board, from, direction)) != from;)
        from = next;
    return from;
}

static void measure_from_sea(const chains *self) {
    const planet_cell *cells = self->board->cells;
    for (size_t i = 0; i < self->board->count; i++)
        self->from_sea[i] = cells[i].sea ? 0 : GULF_STEPS + 1;
    for (int steps = 0; steps < GULF_STEPS; steps++)
        for (size_t i = 0; i < self->board->count; i++)
            for (int side = 0; self->from_sea[i] == steps && side < cells[i].sides; side++)
                if (self->from_sea[cells[i].neighbours[side]] > steps)
                    self->from_sea[cells[i].neighbours[side]] = (uint8_t)(steps + 1);
}

/* Of the neighbours that are a step nearer to the sea, the wettest, or that nearest to
 * the mouth. */
static uint32_t cell_seaward(const chains *self, uint32_t cell, vec3 mouth) {
    const planet_cell *own = &self->board->cells[cell];
    uint32_t best = PLANET_NO_CELL;
    double most = -INFINITY;
    for (int side = 0; side < own->sides; side++) {
        uint32_t next = own->neighbours[side];
        double pull = vec_dot(self->board->cells[next].centre, mouth) -
                      (self->from_sea[next] ? self->board->plots[next].land_share : 0);
        if (self->from_sea[next] < self->from_sea[cell] && pull > most) {
            most = pull;
            best = next;
        }
    }
    return best;
}

static void leave_cell(const chains *self, uint32_t cell, uint32_t next, const drain *by,
                       uint32_t step) {
    standing *held = &self->standings[cell];
    bool greater = by->flow != held->flow   ? by->flow > held->flow
                   : by->area != held->area ? by->area > held->area
                                            : step > held->step;
    if (!greater || self->board->cells[cell].sea)
        return;
    planet_plot *plot = &self->board->plots[cell];
    *held = (standing){by->flow, by->area, step};
    plot->flows_to = next;
    plot->discharge = by->flow;
    plot->river = by->river;
}

static void walk_reach(const chains *self, const drain *reach, uint32_t cell) {
    uint32_t step = 0;
    for (uint32_t next; (next = cell_towards(self->board, cell, reach->onward)) != cell;
         cell = next)
        leave_cell(self, cell, next, reach, step++);
    if (reach->receiver != DRAIN_NONE)
        return;
    while (reach->meets_sea && self->from_sea[cell] > 0 && self->from_sea[cell] <= GULF_STEPS) {
        uint32_t next = cell_seaward(self, cell, reach->onward);
        leave_cell(self, cell, next, reach, step++);
        cell = next;
    }
    leave_cell(self, cell, PLANET_NO_CELL, reach, step);
}

/* From the heads down, so that a drowned valley or a lake knows which river runs into it. */
static void walk_rivers(const chains *self, const planet_field *field, uint32_t *rivers) {
    double least = SHOWING_RUNOFF * EARTH_AREA / SECONDS_A_YEAR / (double)self->board->count;
    uint32_t cell = 0;
    memset(rivers, 0xFF, field_drain_count(field) * sizeof *rivers);
    for (size_t number = field_drain_count(field); number-- > 0;) {
        drain reach = field_drain(field, number);
        reach.river = reach.river == DRAIN_NONE ? rivers[number] : reach.river;
        if (reach.river == DRAIN_NONE || reach.flow < least)
            continue;
        if (reach.receiver != DRAIN_NONE && reach.river < rivers[reach.receiver])
            rivers[reach.receiver] = reach.river;
        cell = cell_holding(self->board, cell, reach.place);
        walk_reach(self, &reach, cell);
    }
}

planet_status chains_lay(planet_board *board, const planet_field *field) {
    const chains self = {board, calloc(board->count, sizeof(standing)), malloc(board->count)};
    uint32_t *rivers = malloc((field_drain_count(field) + 1) * sizeof *rivers);
    bool allocated = self.standings && self.from_sea && rivers;
    if (allocated) {
        measure_from_sea(&self);
        walk_rivers(&self, field, rivers);
        for (planet_plot *plot = board->plots; plot < board->plots + board->count; plot++)
            plot->lake |= plot->discharge > 0 && plot->flows_to == PLANET_NO_CELL;
    }
    free(self.standings);
    free(self.from_sea);
    free(rivers);
    return allocated ? PLANET_OK : PLANET_NO_MEMORY;
}
