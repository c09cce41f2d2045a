/* Scores every cell that a player could start on, and slides a window of 15% down the scores. In
 * each it spreads the players out, furthest first and then by moving each in turn. The best window
 * is far apart and rich. */
#include <stdlib.h>

#include "core/foundations/base/vec.h"

/* A little under 15%, for scores that are rounded. */
#define FAIR_RATIO 1.149

/* Boards of fewer cells score one ring of neighbours, and others two. */
enum { FINE_BOARD = 2000, NEAR_MAX = 1 + PLANET_SIDES_MAX + PLANET_SIDES_MAX * PLANET_SIDES_MAX };

/* Each window's best score is this share of the last's. It is thinned to at most so many cells. */
#define WINDOW_STEP 0.96
enum { WINDOWS = 48, CHOICES_MAX = 1500, ROUNDS = 4 };

/* Starts are at least this share of the side of a square of each player's land apart. */
#define ELBOW_ROOM 0.5

/* If there is a choice, nobody starts on an island with less than this of a player's share. */
#define ISLAND_SHARE 0.5

typedef struct option {
    vec3 place;
    double score;
    uint32_t cell;
} option;

typedef struct spread {
    const option *chosen[PLANET_PLAYERS_MAX];
    double chord; /* between the nearest two; 0 if there are too few */
} spread;

typedef struct search {
    option *options; /* the best first */
    size_t count, players;
    spread windows[WINDOWS + 1]; /* the last ignores scores */
} search;

static double worth_of(const planet_plot *plot) {
    double worth = plot->fertility + 0.1 * plot->land_share + (plot->discharge > 0 ? 0.25 : 0);
    for (unsigned rest = plot->resources; rest; rest &= rest - 1)
        worth += 0.25;
    return worth;
}

static double score_round(const planet_board *board, uint32_t middle, int reach) {
    uint32_t near[NEAR_MAX] = {middle};
    size_t count = 1;
    for (size_t done = 0; reach > 0; reach--)
        for (size_t end = count; done < end; done++) {
            const planet_cell *cell = &board->cells[near[done]];
            for (int side = 0; side < cell->sides; side++) {
                size_t at = 0;
                while (at < count && near[at] != cell->neighbours[side])
                    at++;
                near[at] = cell->neighbours[side];
                count += at == count;
            }
        }
    double score = 0;
    for (size_t i = 0; i < count; i++)
        score += worth_of(&board->plots[near[i]]);
    return score;
}

static bool is_livable(const planet_board *board, size_t i) {
    return !board->cells[i].sea && board->plots[i].habitable_share >= 0.5F;
}

static int best_first(const void *first, const void *second) {
    const option *a = first, *b = second;
    return a->score != b->score ? (a->score < b->score ? 1 : -1)
                                : (a->cell > b->cell) - (a->cell < b->cell);
}

/* On a planet with nowhere to live, any solid ground will do. */
static void list_options(search *self, const planet_board *board, int reach) {
    bool any_livable = false;
    for (size_t i = 0; i < board->count; i++)
        any_livable |= is_livable(board, i);
    for (uint32_t i = 0; i < board->count; i++)
        if (board->plots[i].landmass && board->cells[i].sample.biome != PLANET_BIOME_LAKE &&
            (is_livable(board, i) || !any_livable))
            self->options[self->count++] =
                (option){board->cells[i].centre, score_round(board, i, reach), i};
    qsort(self->options, self->count, sizeof *self->options, best_first);
}

/* Keeps their order. `sizes` has a zero for each cell. */
static void drop_small_islands(search *self, const planet_board *board, uint32_t *sizes) {
    size_t count = self->count;
    double least = ISLAND_SHARE * (double)count / (double)self->players;
    for (size_t i = 0; i < count; i++)
        sizes[board->plots[self->options[i].cell].land_group]++;
    self->count = 0;
    for (size_t i = 0; i < count; i++)
        if (sizes[board->plots[self->options[i].cell].land_group] >= least)
            self->options[self->count++] = self->options[i];
}

/* The cosine to the nearest of the first `count` that are chosen, but for one; or just any that is
 * as near as `enough`. */
static double crowding(const spread *self, size_t count, size_t but, vec3 place, double enough) {
    double most = -1;
    for (size_t i = 0; i < count && most < enough; i++)
        most = i == but ? most : max_d(most, vec_dot(self->chosen[i]->place, place));
    return most;
}

static void choose(spread *self, size_t count, size_t player, const option *first, size_t size) {
    size_t stride = divide_up(size, CHOICES_MAX);
    double least = 2;
    for (size_t i = 0; i < size; i += stride) {
        double crowded = crowding(self, count, player, first[i].place, least);
        self->chosen[player] = crowded < least ? &first[i] : self->chosen[player];
        least = min_d(least, crowded);
    }
}

static spread spread_over(const option *first, size_t size, size_t players) {
    spread self = {{first}, 0};
    if (size < players)
        return self;
    for (size_t player = 1; player < players; player++) {
        self.chosen[player] = first;
        choose(&self, player, player, first, size);
    }
    for (size_t turn = 0; turn < ROUNDS * players; turn++)
        choose(&self, players, turn % players, first, size);
    double nearest = -1;
    for (size_t player = 0; player < players; player++)
        nearest = max_d(nearest, crowding(&self, players, player, self.chosen[player]->place, 2));
    self.chord = sqrt(max_d(2 - 2 * nearest, 0));
    return self;
}

static planet_status try_window(void *data, size_t index) {
    search *self = data;
    const option *first = self->options, *end = first + self->count, *last = end;
    if (index < WINDOWS) {
        double top = first->score;
        for (size_t i = 0; i < index; i++)
            top *= WINDOW_STEP;
        while (first < end && first->score > top)
            first++;
        for (last = first; last < end && last->score * FAIR_RATIO >= first->score;)
            last++;
    }
    self->windows[index] = spread_over(first, (size_t)(last - first), self->players);
    return PLANET_OK;
}

static double angle_of(double chord) {
    return 2 * DEGREE * atan2_degrees(chord, sqrt(max_d(4 - chord * chord, 0)));
}

static void take_best(const search *self, planet_starts *out) {
    const spread *best = NULL;
    double most = 0;
    for (const spread *each = self->windows; each < self->windows + WINDOWS; each++) {
        if (angle_of(each->chord) < out->least_separation)
            continue;
        double merit = each->chord * each->chosen[0]->score;
        best = merit > most ? each : best;
        most = max_d(merit, most);
    }
    if (!best) {
        bool roomy = angle_of(self->windows[WINDOWS].chord) >= out->least_separation;
        out->outcome = roomy ? PLANET_STARTS_TOO_UNEQUAL : PLANET_STARTS_TOO_CLOSE;
        return;
    }
    out->outcome = PLANET_STARTS_FOUND;
    out->separation = angle_of(best->chord);
    for (; out->count < self->players; out->count++)
        out->starts[out->count] =
            (struct planet_start){best->chosen[out->count]->cell, best->chosen[out->count]->score};
}

static planet_status try_windows(search *self, const planet_runner *runner, planet_starts *out) {
    if (self->count < self->players)
        return PLANET_OK;
    planet_status status = planet_run(runner, WINDOWS + 1, try_window, self);
    take_best(self, out);
    return status;
}

planet_status planet_starts_find(const planet_board *board, size_t players,
                                 const planet_runner *runner, planet_starts *out) {
    *out = (planet_starts){.outcome = PLANET_STARTS_TOO_FEW_CELLS,
                           .reach = board->count < FINE_BOARD ? 1 : 2};
    if (!board->plots || players < 1 || players > PLANET_PLAYERS_MAX)
        return PLANET_INVALID;
    search *self = calloc(1, sizeof *self);
    option *options = malloc(board->count * sizeof *options);
    uint32_t *sizes = calloc(board->count, sizeof *sizes);
    planet_status status = self && options && sizes ? PLANET_OK : PLANET_NO_MEMORY;
    if (status == PLANET_OK) {
        self->options = options;
        self->players = players;
        list_options(self, board, out->reach);
        double pitch = sqrt(4 * PI / (double)board->count);
        out->eligible = self->count;
        out->least_separation =
            pitch *
            max_d(2 * out->reach + 1, ELBOW_ROOM * sqrt((double)self->count / (double)players));
        out->least_separation = min_d(out->least_separation, PI / 2);
        drop_small_islands(self, board, sizes);
        status = try_windows(self, runner, out);
    }
    if (status == PLANET_OK && out->count == 0 && self->count < out->eligible) {
        self->count = 0;
        list_options(self, board, out->reach);
        status = try_windows(self, runner, out);
    }
    free(sizes);
    free(options);
    free(self);
    return status;
}
