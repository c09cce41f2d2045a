/* Foretells what finer levels will do round a node, so that coarse ground has the mean height and
 * steepness of full detail. */
#include "core/stages/valleys/mesh/birth.h"

/* The mean height that a level adds, in links of a new stream. */
#define LIFT_PER_LINK 0.39F

/* Each part of the lift is calmed as the ground is so many levels on. */
enum { APPROACH_LEVELS = 4, LASTING_LEVELS = 5 };

/* Metres: the most relief that the fit takes in, and the longest run of a hidden hillside. */
#define FITTED_RELIEF 3000
#define WIDEST_HILLSIDE 900

/* A least-squares fit to over a hundred windows in ranges, hills and deserts, at true relief. */
static const struct correction {
    float scale, by_rock, by_young, by_relief; /* of the links' lift; the last for each kilometre */
    float by_ridge;                            /* of the node's height over its base */
    float by_fall;                             /* of the base's fall to its receiver */
    float slope, young_slope; /* of the hidden hillsides, and what young ranges add */
} corrections[CARVED_LEVELS + 1] = {{0.76F, 0.09F, 0, -0.04F, 0, -0.03F, 0.92F, 0},
                                    {0.83F, 0.07F, 0, -0.04F, -0.82F, -0.01F, 0.95F, 0},
                                    {0.83F, 0.11F, 0, -0.04F, -0.53F, -0.11F, 1, 0},
                                    {0.93F, 0.18F, 0.1F, -0.1F, 0.44F, -1.1F, 1.1F, 0},
                                    {0.78F, 0.21F, 0.31F, -0.05F, 1.03F, -1.38F, 1.18F, 0.17F},
                                    {0.42F, 0.17F, 0.65F, 0.02F, 2.15F, -1.71F, 1.27F, 0.22F},
                                    {0.02F, -0.32F, 0.95F, 0.2F, 2.26F, -1.22F, 1.15F, 0.135F},
                                    {0.1F, -0.94F, 0.74F, -0.04F, 0.38F, -0.4F, 0.78F, 0.17F},
                                    {0.85F, -0.17F, -0.25F, 0, -0.01F, -0.22F, 0.66F, 0},
                                    {0.24F, 0, 0, 0, 0, 0, 0.41F, 0}};

static float lift_of_links(const valley_mesh *self, const node *each, const erosion_rules *rules) {
    float approaches = LIFT_PER_LINK * rules->approaches *
                       self->calm[min_i(each->level + APPROACH_LEVELS, FINEST_LEVEL)];
    float lift =
        max_f(rules->top + each->raised - each->height, 0) * approaches / (1 + 0.75F * approaches) +
        LIFT_PER_LINK * rules->lastings *
            self->calm[min_i(each->level + LASTING_LEVELS, FINEST_LEVEL)];
    float cell = cell_metres(each->level),
          most = 0.28F * rules->steepest * self->per_exaggeration * cell;
    float open = each->stream
                     ? min_f(off_floor(0.5F * cell / each->floor_width), off_floor(each->plain))
                     : off_floor(each->plain);
    return open * soft_limit(lift, most);
}

void mesh_foretell(const valley_mesh *self, node *each, const erosion_rules *rules, float fall) {
    const struct correction *fitted = &corrections[each->level];
    float links = lift_of_links(self, each, rules),
          calm = self->calm[min_i(each->level + APPROACH_LEVELS, FINEST_LEVEL)];
    float ridge = max_f(each->height - each->base - fabsf(each->raised), 0);
    float reshaped =
        (fitted->by_ridge * ridge + fitted->by_fall * fall) * calm / self->calm[each->level];
    const country *land = &each->land;
    float scale = fitted->scale + fitted->by_rock * land->rock + fitted->by_young * land->young +
                  0.001F * fitted->by_relief * min_f(land->relief, FITTED_RELIEF);
    each->lift = max_f(links * scale + min_f(reshaped, links), 0);
    each->stony = fan_foretell(each);
    float hills = links / (calm * min_f(0.25F * cell_metres(each->level), WIDEST_HILLSIDE));
    each->rugged = (fitted->slope + fitted->young_slope * land->young) * hills / (1 + 0.8F * hills);
}
