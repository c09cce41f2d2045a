/* Starts from the region's highest nodes. Round each it looks at a small patch, keeps the best few
 * places, and looks again more closely. It may miss a summit that stands on lower ground. */
#include "core/outputs/atlas/peaks.h"

enum { SIDE = 5, PATCH = SIDE * SIDE, STARTS_MAX = BATCH / PATCH, LOOKS = 8 };

/* Radians between the points of the first patch, and how much closer each look is. */
#define FIRST_GAP (0.45 * NODE_GAP)
#define CLOSER 0.4

/* Starts are sought within this many rows of the highest node, and this far below it. */
enum { SEARCH_ROWS = 45 };
#define CONTENDER 0.85F

typedef struct place {
    vec3 direction;
    float height;
} place;

/* The highest first. */
typedef struct shortlist {
    place places[STARTS_MAX];
    size_t count, room;
    double apart; /* radians; of two that are nearer, only the higher is kept */
} shortlist;

static void consider(shortlist *self, place found) {
    size_t at = self->count;
    if (at == self->room && found.height <= self->places[at - 1].height)
        return;
    for (size_t i = 0; i < self->count && at == self->count; i++)
        if (vec_length(vec_sub(self->places[i].direction, found.direction)) < self->apart)
            at = i;
    if (at < self->count && found.height <= self->places[at].height)
        return;
    if (at == self->count)
        at = self->count < self->room ? self->count++ : at - 1;
    for (; at > 0 && self->places[at - 1].height < found.height; at--)
        self->places[at] = self->places[at - 1];
    self->places[at] = found;
}

static bool is_inside(const regions *map, uint32_t label, vec3 direction) {
    uint32_t round[4];
    nodes_round(direction, round);
    for (int i = 0; i < 4; i++)
        if (map->labels[round[i]] != label)
            return false;
    return true;
}

static void list_starts(shortlist *self, const survey *ground, const regions *map, uint32_t top) {
    int row = (int)(top / COLUMNS);
    float shore = ground->field.shore, least = shore + CONTENDER * (ground->heights[top] - shore);
    consider(self, (place){node_direction(ground, top), ground->heights[top]});
    for (uint32_t node = node_at(max_i(row - SEARCH_ROWS, 0), 0);
         node < node_at(min_i(row + SEARCH_ROWS, ROWS - 1), 0); node++)
        if (map->labels[node] == map->labels[top] && ground->heights[node] > least)
            consider(self, (place){node_direction(ground, node), ground->heights[node]});
}

static void lay_patches(const shortlist *round, double gap, direction_batch *points) {
    for (size_t i = 0; i < round->count * PATCH; i++) {
        vec3 up = round->places[i / PATCH].direction, east = vec_east(up);
        int across = (int)(i % SIDE) - SIDE / 2, along = (int)(i % PATCH / SIDE) - SIDE / 2;
        batch_set(points, i,
                  across || along ? vec_unit(vec_step(vec_step(up, east, gap * across),
                                                      vec_cross(up, east), gap * along))
                                  : up);
    }
    batch_seal(points, round->count * PATCH);
}

void peak_climb(const planet_field *field, const survey *ground, const regions *map, uint32_t top,
                planet_peak *out) {
    /* More trouble is taken over what may be the planet's highest. */
    float eminence = (ground->heights[top] - field->shore) / field->uplands;
    shortlist best = {.room = eminence > 0.6F ? STARTS_MAX : 2, .apart = 2 * NODE_GAP};
    list_starts(&best, ground, map, top);
    double gap = FIRST_GAP;
    for (int look = 0; look < LOOKS; look++, gap *= CLOSER) {
        direction_batch points;
        field_values values;
        lay_patches(&best, gap, &points);
        field_evaluate(field,
                       &(field_query){look + 1 < LOOKS ? gap : 0, PLANET_WATER_NONE, FIELD_SHAPE},
                       &points, &values);
        best = (shortlist){.room = (2 * best.room + 1) / 3, .apart = 1.5 * gap};
        best.room -= best.room == 2 && look > 2;
        for (size_t i = 0; i < points.count; i++)
            if (i % PATCH == PATCH / 2 || is_inside(map, map->labels[top], batch_get(&points, i)))
                consider(&best, (place){batch_get(&points, i), values.ground.height[i]});
    }
    out->direction = best.places[0].direction;
    out->height = best.places[0].height * field->relief;
}
