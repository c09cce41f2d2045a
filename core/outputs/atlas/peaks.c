/* Starts from the region's highest nodes. Round each it looks at a small patch, keeps the best few
 * places, and looks again more closely. It may miss a summit that stands on lower ground. */
#include "core/outputs/atlas/peaks.h"

enum { SIDE_MAX = 5, STARTS_MAX = BATCH / (SIDE_MAX * SIDE_MAX) };

/* Kilometres at Earth's size. Finer ground is mostly the cost, so the spacings are coarse. */
static const struct look {
    int side;
    double gap, spacing;
    size_t kept; /* in an eminent range */
} looks[] = {{5, 14, 13.5, 8}, {5, 5, 7, 6},       {5, 2.2, 3.6, 4}, {5, 0.9, 1.8, 3},
             {5, 0.4, 0.5, 2}, {3, 0.17, 0.27, 1}, {1, 0, 0, 1}};

/* More trouble is taken over a range whose highest node is this share of the planet's. */
#define EMINENT 0.85F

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

/* Each patch starts with its middle. */
static void lay_patches(const shortlist *round, int side, double gap, direction_batch *points) {
    size_t count = 0;
    for (size_t i = 0; i < round->count; i++) {
        vec3 up = round->places[i].direction, east = vec_east(up), north = vec_cross(up, east);
        batch_set(points, count++, up);
        for (int along = -side / 2; along <= side / 2; along++)
            for (int across = -side / 2; across <= side / 2; across++)
                if (along || across)
                    batch_set(
                        points, count++,
                        vec_unit(vec_step(vec_step(up, east, gap * across), north, gap * along)));
    }
    batch_seal(points, count);
}

void peak_climb(const planet_field *field, const survey *ground, const regions *map, uint32_t top,
                planet_peak *out) {
    bool eminent = ground->heights[top] >= mix(field->shore, ground->heights[ground->top], EMINENT);
    shortlist best = {.room = eminent ? STARTS_MAX : 1, .apart = 2 * NODE_GAP};
    list_starts(&best, ground, map, top);
    for (const struct look *look = looks; look < looks + COUNT_OF(looks); look++) {
        direction_batch points;
        field_values values;
        double gap = look->gap / KILOMETRES;
        lay_patches(&best, look->side, gap, &points);
        field_evaluate(field,
                       &(field_query){look->spacing / KILOMETRES, PLANET_WATER_NONE, FIELD_SHAPE},
                       &points, &values);
        best = (shortlist){.room = eminent ? look->kept : 1, .apart = 1.5 * gap};
        for (size_t i = 0; i < points.count; i++)
            if (i % (size_t)(look->side * look->side) == 0 ||
                is_inside(map, map->labels[top], batch_get(&points, i)))
                consider(&best, (place){batch_get(&points, i), values.ground.height[i]});
    }
    out->direction = best.places[0].direction;
    out->height = best.places[0].height * field->relief;
}
