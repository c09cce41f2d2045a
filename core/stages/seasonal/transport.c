/* Heat, vapour and vorticity all move alike. Each cell takes from the cell upstream and from all
 * four neighbours, and sweeps in turning directions carry that as far as the flow does. */
#include <string.h>

#include "core/stages/seasonal/model.h"

#define SECONDS_A_DAY 86400.0F

static void weigh(model *restrict self, carriage by) {
    static const monthly still;
    EACH_CELL(self, c) {
        const float *restrict east = by.carrier ? by.carrier->east[c.at] : still,
                              *restrict north = by.carrier ? by.carrier->north[c.at] : still;
        float open = 1 / (1 + by.blocking * self->height[c.at]);
        float per_speed = open * by.speed * (SECONDS_A_DAY / 1000 / CELL_KM),
              mixing = open * by.spread *
                       (1 - by.storms * self->cosine[c.row] * self->cosine[c.row]) *
                       (SECONDS_A_DAY / (CELL_KM * CELL_KM));
        float narrowing = self->narrowing[c.row], across = mixing * narrowing * narrowing;
        /* The side of a cell that faces the equator is the longer. */
        float skew = 0.5F * (float)PI / ROWS * self->sine[c.row] / self->cosine[c.row];
        struct exchange *out = &self->sums.weights[c.at];
        EACH_MONTH(m) {
            float u = east[m] * per_speed * narrowing, v = north[m] * per_speed;
            float from_west = across + positive(u), from_east = across + positive(-u),
                  from_south = mixing * (1 + skew) + positive(v),
                  from_north = mixing * (1 - skew) + positive(-v);
            float share =
                1 / (from_west + from_east + from_south + from_north + self->sums.loss[c.at][m]);
            out->west[m] = from_west * share;
            out->east[m] = from_east * share;
            out->south[m] = from_south * share;
            out->north[m] = from_north * share;
            out->own[m] = self->sums.gain[c.at][m] * share;
        }
    }
}

static void sweep_row(const model *self, int row, int column, bool westward, monthly *values) {
    for (int i = 0; i < self->columns; i++) {
        const cell c = cell_at(self, row, column);
        column += (westward ? c.west : c.east) - c.at;
        const struct exchange *from = &self->sums.weights[c.at];
        monthly sum;
        EACH_MONTH(m) {
            sum[m] = (from->own[m] + from->south[m] * values[c.south][m] +
                      from->north[m] * values[c.north][m]) +
                     (from->west[m] * values[c.west][m] + from->east[m] * values[c.east][m]);
        }
        memcpy(values[c.at], sum, sizeof sum);
    }
}

void transport(model *self, carriage by, int sweeps, monthly *values) {
    weigh(self, by);
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (int i = 0; i < ROWS; i++) {
            int row = sweep % 2 ? ROWS - 1 - i : i;
            /* No one longitude is always the last to hear. */
            int first = (sweep * 37 + row * 23) % self->columns;
            sweep_row(self, row, first, true, values);
            sweep_row(self, row, first, false, values);
        }
}
